// GF(2^254) for a call with one record, on a CPU that does two carryless products in one instruction (VPCLMULQDQ). Both
// coefficients of an element share one 256-bit register, which halves the instructions of most operations. This file
// has only the operations for which that pays: those of the group law, and products by constant matrices.
#pragma once

#include <cstring>

#include "core/field/binary/gf254.hpp"

namespace ellig {

// L::Double is a unit with Words of 256 bits. L::join and L::part convert between those and L's own Words.
// L::arrange<Low, High>(word) names the two halves of its result: each is half 0 or 1 of the word, or L::zeros.
template <class L>
concept HasDoubleWords = Lanes<L> && requires {
  typename L::Double;
};

template <class L>
struct Joined {
  using Pair = Gf127<Packed<typename L::Double>>;

  Pair pair;  // (f0, f1), for f0 + u·f1

  static constexpr Joined constant(const Uint256& bits) {
    return {{typename Pair::Word{bits[0], bits[1], bits[2], bits[3]}}};
  }
  static constexpr Joined one() { return constant({1}); }

  [[nodiscard]] Gf254<L> whole() const { return {{L::template part<0>(pair.both)}, {L::template part<1>(pair.both)}}; }

  template <int Low, int High>
  [[nodiscard]] Pair arranged() const {
    return {L::template arrange<Low, High>(pair.both)};
  }

  friend Joined operator+(const Joined& a, const Joined& b) { return {a.pair + b.pair}; }
};

template <class L>
Joined<L> joined(const Gf254<L>& a) {
  return {{L::join(a.f0.both, a.f1.both)}};
}

template <class L>
Joined<L> keep(Mask<L> condition, const Joined<L>& a) {
  const auto bits = condition.keep(broadcast<L>(UINT64_MAX));
  return {{a.pair.both & L::join(bits, bits)}};
}

// (f0 + f1, f1)
template <class L>
Joined<L> conjugate(const Joined<L>& a) {
  return {a.pair + a.template arranged<1, L::zeros>()};
}

// (f1, f0 + f1)
template <class L>
Joined<L> times_u(const Joined<L>& a) {
  return {a.template arranged<1, 1>() + a.template arranged<L::zeros, 0>()};
}

// (f0 + f1, f0)
template <class L>
Joined<L> times_u_squared(const Joined<L>& a) {
  return {a.template arranged<0, 0>() + a.template arranged<1, L::zeros>()};
}

template <size_t Shift, class L>
[[gnu::always_inline]] inline Joined<L> times_z(const Joined<L>& a) {
  return {times_z<Shift>(a.pair)};
}

template <class L>
[[gnu::always_inline]] inline Joined<L> square(const Joined<L>& a) {
  return {square(conjugate(a).pair)};
}

// ab = a0·b + a1·ub
template <class L>
[[gnu::always_inline]] inline auto wide_product(const Joined<L>& a, const Joined<L>& b) {
  return wide_product(a.template arranged<0, 0>(), b.pair) + wide_product(a.template arranged<1, 1>(), times_u(b).pair);
}

template <class L>
[[gnu::always_inline]] inline Joined<L> operator*(const Joined<L>& a, const Joined<L>& b) {
  return {reduce(wide_product(a, b))};
}

template <class L>
[[gnu::always_inline]] inline Joined<L> sum_of_products(const Joined<L>& a, const Joined<L>& b, const Joined<L>& c,
                                                        const Joined<L>& d) {
  return {reduce(wide_product(a, b) + wide_product(c, d))};
}

// Even a single product repays the conversions.
template <HasDoubleWords L>
[[gnu::always_inline]] inline Gf254<L> operator*(const Gf254<L>& a, const Gf254<L>& b) {
  return (joined(a) * joined(b)).whole();
}

// The image_under of gf127.hpp, with one word of the input in each half of a register.
template <HasDoubleWords L>
[[gnu::noinline]] Gf127<L> image_under(const BitMatrix& matrix, const Gf127<L>& a) {
  const auto row = [&](size_t i) {
    typename L::Word both;
    std::memcpy(&both, &matrix[2 * i], sizeof both);
    return both;
  };
  const auto [low, high] = a.words();
  auto bits = L::join(low, high);
  Joined<L> sums{};
  UNROLLED_FOR (size_t i = 64; i > 0; --i, bits += bits)
    sums.pair.both ^= Mask<typename L::Double>::from_top_bit(bits).keep(L::join(row(i - 1), row(i + 63)));
  return sums.whole().f0 + sums.whole().f1;
}

}  // namespace ellig
