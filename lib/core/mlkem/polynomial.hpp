// The ring R_q, its image T_q under the NTT, and products there: section 4.3 of FIPS 203.
#pragma once

#include "core/mlkem/modular.hpp"

namespace ellig::mlkem {

// 256 coefficients, not necessarily reduced modulo q. Each function states the bounds on its inputs and its results.
template <CoefficientLanes L>
using Elements = std::array<typename L::Coefficients, n / L::width>;

template <class L>
struct Polynomial : Elements<L> {};

template <class L>
struct Transformed : Elements<L> {};

template <template <class> class Ring, CoefficientLanes L>
void operator+=(Ring<L>& f, const Ring<L>& g) {
  for (size_t i = 0; i < f.size(); ++i) f[i] = f[i] + g[i];
}

template <template <class> class Ring, CoefficientLanes L>
void operator-=(Ring<L>& f, const Ring<L>& g) {
  for (size_t i = 0; i < f.size(); ++i) f[i] = f[i] - g[i];
}

// Reduces any coefficients into [0, q).
template <CoefficientLanes L>
Elements<L> canonical_polynomial(const Elements<L>& f) {
  Elements<L> reduced;
  for (size_t i = 0; i < f.size(); ++i) reduced[i] = canonical<L>(f[i]);
  return reduced;
}

// 17 to the power BitRev₇(i).
inline constexpr std::array<int, 128> zetas = []() {
  std::array<int, 128> powers{};
  for (size_t i = 0, reversed = 0; i < powers.size(); ++i, reversed = 0) {
    for (size_t bit = 0; bit < 7; ++bit) reversed |= (i >> bit & 1) << (6 - bit);
    powers[i] = power(17, reversed);
  }
  return powers;
}();

// Algorithms 9 and 10 have seven layers of butterflies, on 128 pairs of coefficients. Layer l joins the pairs whose
// indices differ in bit 6 − l, and its block is the l bits above that one. Here, as in Pease's FFT, a zip after each
// layer rotates the indices by a bit. So every layer joins the two halves of the polynomial, the block is the lowest l
// bits of a pair's place, and seven layers bring the pairs back to their order.
inline constexpr size_t layers = 7;

constexpr size_t block_of(size_t layer, size_t coefficient) { return coefficient / 2 % (size_t{1} << layer); }

inline constexpr Factors<layers * n / 2> forward_zetas([](size_t i) {
  const size_t layer = i / (n / 2);
  return zetas[(size_t{1} << layer) + block_of(layer, i)];
});

inline constexpr Factors<layers * n / 2> inverse_zetas([](size_t i) {
  const size_t layer = i / (n / 2);
  return zetas[(size_t{2} << layer) - 1 - block_of(layer, i)];
});

// Algorithm 9. The input is within ±q, and the result within ±7q, since each layer adds at most 3q/4 + 1.
template <CoefficientLanes L>
[[gnu::noinline]] Transformed<L> ntt(const Polynomial<L>& polynomial) {
  constexpr size_t half = n / L::width / 2;
  Elements<L> f = polynomial;
  for (size_t layer = 0; layer < layers; ++layer) {
    const Elements<L> before = f;
    UNROLLED_FOR (size_t i = 0; i < half; ++i) {
      const auto t = multiply<L>(before[half + i], forward_zetas, (layer * half + i) * L::width);
      const auto [first, second] = L::zip(before[i] + t, before[i] - t);
      f[2 * i] = first;
      f[2 * i + 1] = second;
    }
  }
  return {f};
}

// Algorithm 10. The input and the result are within ±q. Each layer doubles the bound on the sums, so they are reduced
// after every third layer, when it reaches ±8q.
template <CoefficientLanes L>
[[gnu::noinline]] Polynomial<L> inverse_ntt(const Transformed<L>& transformed) {
  constexpr size_t half = n / L::width / 2;
  Elements<L> f = transformed;
  for (size_t layer = layers; layer-- > 0;) {
    const Elements<L> before = f;
    UNROLLED_FOR (size_t i = 0; i < half; ++i) {
      const auto [a, b] = L::unzip(before[2 * i], before[2 * i + 1]);
      f[i] = a + b;
      f[half + i] = multiply<L>(b - a, inverse_zetas, (layer * half + i) * L::width);
    }
    if (layer != 4 && layer != 1) continue;
    UNROLLED_FOR (size_t i = 0; i < half; ++i) f[i] = reduce<L>(f[i]);
  }
  static constexpr Factors<L::width> one_128th([](size_t) { return power(128, q - 2); });
  Polynomial<L> scaled;
  UNROLLED_FOR (size_t i = 0; i < f.size(); ++i) scaled[i] = multiply<L>(f[i], one_128th);
  return scaled;
}

// Algorithm 12 takes (a₀, a₁) and (b₀, b₁) to (a₀b₀ + a₁b₁γ, a₀b₁ + a₁b₀). A Multiplier holds the part of that work
// that depends only on b, since each b is used in several products. Both members are multiplied by R, which the
// Montgomery reduction in `dot` removes.
template <CoefficientLanes L>
struct Multiplier {
  Elements<L> for_even;  // (b₀, b₁γ)
  Elements<L> for_odd;   // (b₁, b₀)
};

// The coefficients of b may have any size.
template <CoefficientLanes L>
[[gnu::noinline]] Multiplier<L> multiplier(const Transformed<L>& b) {
  static constexpr Factors<L::width> r([](size_t) { return r_modulo_q; });
  static constexpr Factors<n> r_gammas([](size_t i) {
    const int gamma = 17 * power(zetas[i / 2], 2) % q;
    return i % 2 == 0 ? r_modulo_q : gamma * r_modulo_q % q;
  });
  Multiplier<L> ready;
  for (size_t i = 0; i < b.size(); ++i) {
    ready.for_even[i] = multiply<L>(b[i], r_gammas, i * L::width);
    ready.for_odd[i] = L::swap_pairs(multiply<L>(b[i], r));
  }
  return ready;
}

// The sum of K products, each by algorithm 11. The coefficients of a are within ±2^12, and the result is within ±q.
template <CoefficientLanes L, size_t K>
[[gnu::noinline]] Transformed<L> dot(const std::array<Transformed<L>, K>& a, const std::array<Multiplier<L>, K>& b) {
  static_assert(K <= 4);
  Transformed<L> sum;
  for (size_t i = 0; i < sum.size(); ++i) {
    auto even = L::multiply_pairs(a[0][i], b[0].for_even[i]);
    auto odd = L::multiply_pairs(a[0][i], b[0].for_odd[i]);
    UNROLLED_FOR (size_t j = 1; j < K; ++j) {
      even = even + L::multiply_pairs(a[j][i], b[j].for_even[i]);
      odd = odd + L::multiply_pairs(a[j][i], b[j].for_odd[i]);
    }
    const auto [low, high] = L::halves(even, odd);
    sum[i] = divide_by_r<L>(high, L::multiply_low(low, L::repeat(q_inverse)));
  }
  return sum;
}

}  // namespace ellig::mlkem
