// What follows from multiplication in GF(p), p = 2^bits − c: powers, inverses, square roots and signs.
#pragma once

#include <bit>

#include "field/batch.hpp"
#include "field/legendre.hpp"
#include "field/power.hpp"
#include "field/prime.hpp"

namespace ellig {

// Fp of weight 1, a Pair of them, or a toy field in the tests.
template <class F>
concept PrimeField = requires(F a) {
  F::P::c;
  { square(a) } -> std::same_as<F>;
};

template <PrimeField F>
using MaskOf = Mask<typename F::L>;

template <PrimeField F>
inline constexpr bool is_3_mod_4 = F::P::c % 4 == 1;  // otherwise p = 5 mod 8

template <PrimeField F>
F negate_if(MaskOf<F> condition, const F& a) {
  return select(condition, -a, a);
}

// The smaller of a and p − a. Doubling makes the larger wrap around p, which is odd.
template <PrimeField F>
F absolute(const F& a) {
  return negate_if(is_odd(twice(a)), a);
}

// a^(2^Bits − Deficit): a long run of ones, then a few other bits.
template <size_t Bits, uint64_t Deficit, PrimeField F>
[[gnu::noinline]] F power(const F& a) {
  constexpr size_t tail_bits = std::bit_width(Deficit - 1);
  constexpr uint64_t tail = (uint64_t{1} << tail_bits) - Deficit;
  F result = power_of_ones<Bits - tail_bits>(a);
  for (size_t bit = tail_bits; bit-- > 0;) {
    result = square(result);
    if ((tail >> bit & 1) != 0) result = result * a;
  }
  return result;
}

// The exponentiation behind all the rest: a^((p − 3)/4) if p = 3 mod 4, and a^((p − 5)/8) if p = 5 mod 8.
template <PrimeField F>
F root_power(const F& a) {
  if constexpr (is_3_mod_4<F>) {
    return power<F::P::bits - 2, (F::P::c + 3) / 4>(a);
  } else {
    return power<F::P::bits - 3, (F::P::c + 5) / 8>(a);
  }
}

// root_power(value(i)) for each i, two at a time.
template <PrimeField F, class Function>
Batch<F, typename F::L> root_powers(size_t size, const Function& value) {
  auto result = tabulate<typename F::L>(size, [&](size_t i) -> F { return value(i); });
  for (size_t i = 0; i + 1 < size; i += 2) {
    const auto [powers] = root_power(Pair<F>{{result[i], result[i + 1]}});
    result[i] = powers[0];
    result[i + 1] = powers[1];
  }
  if (size % 2 == 1) result[size - 1] = root_power(result[size - 1]);
  return result;
}

// a^(p − 2), so 1/0 = 0.
template <PrimeField F>
F invert(const F& a) {
  if constexpr (is_3_mod_4<F>) {
    return square(root_power(a), 2) * a;
  } else {
    return square(root_power(a), 3) * square(a) * a;
  }
}

// a^((p − 1)/4), a fourth root of unity unless a is 0.
template <PrimeField F>
F quartic_character(const F& a) {
  static_assert(!is_3_mod_4<F>);
  return square(root_power(a)) * a;
}

// 2^((p − 1)/4) for p = 5 mod 8: a square root of −1, itself no square. Each such prime defines it.
template <PrimeField F>
inline constexpr F sqrt_minus_one = F::constant(F::P::sqrt_minus_one);

template <PrimeField F>
struct Root {
  MaskOf<F> exists;
  F value;
};

// A square root of n/d, from root_power(nd). If there is none, `value` is a root of −n/d (p = 3 mod 4) or of
// sqrt_minus_one · n/d (p = 5 mod 8). If d is 0, so is `value`, and it exists just if n is 0.
template <PrimeField F>
[[gnu::noinline]] Root<F> sqrt_ratio(const F& n, const F& d, const F& power) {
  const F root = n * power;
  const F check = d * square(root);  // n times a fourth root of unity
  const auto right = is_zero(check - n);
  if constexpr (is_3_mod_4<F>) {
    return {right, root};
  } else {
    const auto negated = is_zero(check + n);
    const auto rotated = is_zero(check + n * sqrt_minus_one<F>);
    return {right | negated, select(negated | rotated, root * sqrt_minus_one<F>, root)};
  }
}

template <PrimeField F>
Root<F> sqrt_ratio(const F& n, const F& d) {
  return sqrt_ratio(n, d, root_power(n * d));
}

}  // namespace ellig
