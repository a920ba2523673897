// Arithmetic modulo q in 16 bits, without a division. R is 2^16.
#pragma once

#include "core/mlkem/lanes.hpp"
#include "core/mlkem/parameters.hpp"

namespace ellig::mlkem {

inline constexpr auto q_inverse = static_cast<int16_t>(0 - negated_inverse(q));  // modulo R
inline constexpr int r_modulo_q = (1 << 16) % q;

constexpr int power(int base, size_t exponent) {
  int result = 1;
  for (; exponent > 0; exponent /= 2, base = base * base % q) result = exponent % 2 == 1 ? result * base % q : result;
  return result;
}

// Public constants c, prepared for Montgomery multiplication. `scaled` is c·R modulo q, within ±q/2, and `over_q` is
// that value times 1/q modulo R.
template <size_t Count>
struct Factors {
  template <class Function>
  consteval explicit Factors(const Function& constant) {
    for (size_t i = 0; i < Count; ++i) {
      scaled[i] = static_cast<int16_t>((constant(i) * r_modulo_q + q / 2) % q - q / 2);
      over_q[i] = static_cast<int16_t>(scaled[i] * q_inverse);
    }
  }

  alignas(64) std::array<int16_t, Count> scaled{};
  alignas(64) std::array<int16_t, Count> over_q{};
};

// Montgomery reduction. Given the high half of a 32-bit x, and x/q modulo R, returns x/R modulo q. Its magnitude is at
// most |x|/R + q/2 + 1.
template <CoefficientLanes L, class C = typename L::Coefficients>
[[gnu::always_inline]] inline C divide_by_r(const C& high, const C& over_q) {
  return high - L::multiply_high(over_q, L::repeat(q));
}

// Returns a·c modulo q, using the constants from index `first` on. The result is within ±(3q/4 + 1), for any a.
template <CoefficientLanes L, size_t Count, class C = typename L::Coefficients>
[[gnu::always_inline]] inline C multiply(const C& a, const Factors<Count>& c, size_t first = 0) {
  return divide_by_r<L>(L::multiply_high(a, L::load(&c.scaled[first])), L::multiply_low(a, L::load(&c.over_q[first])));
}

// Barrett reduction of any a into [0, q]. The result is q only if a is a negative multiple of q.
template <CoefficientLanes L, class C = typename L::Coefficients>
[[gnu::always_inline]] inline C reduce(const C& a) {
  constexpr int16_t reciprocal = (1 << 26) / q + 1;
  return L::subtract_product(a, L::multiply_high(a, L::repeat(reciprocal)) >> 10, L::repeat(q));
}

// All ones where a is negative.
template <CoefficientLanes L, class C = typename L::Coefficients>
[[gnu::always_inline]] inline C negative(const C& a) {
  return L::hide(a >> 15);
}

// From [0, 2·modulus) to [0, modulus).
template <CoefficientLanes L, class C = typename L::Coefficients>
[[gnu::always_inline]] inline C reduce_once(const C& a, const C& modulus) {
  const C less = a - modulus;
  return less + (negative<L>(less) & modulus);
}

// a modulo q, in [0, q), for any a.
template <CoefficientLanes L, class C = typename L::Coefficients>
[[gnu::always_inline]] inline C canonical(const C& a) {
  return reduce_once<L>(reduce<L>(a), L::repeat(q));
}

}  // namespace ellig::mlkem
