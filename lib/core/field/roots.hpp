// The operations of GF(p) that are built on its multiplication: powers, inverses, square roots and signs.
#pragma once

#include <bit>

#include "core/field/divsteps.hpp"
#include "core/field/inverses.hpp"
#include "core/field/pair.hpp"
#include "core/field/power.hpp"

namespace ellig {

// An element of any field of odd characteristic, a Pair of them, or one of a toy field in the tests.
template <class F>
concept Field = requires(F a) {
  { square(a) } -> std::same_as<F>;
};

template <class F>
concept PrimeField = Field<F> && requires {
  F::P::modulus;
};

template <Field F>
using MaskOf = Mask<typename F::L>;

template <PrimeField F>
inline constexpr bool is_3_mod_4 = F::P::modulus[0] % 4 == 3;

// p − value, for writing constants.
template <class Prime>
constexpr Uint256 negated_constant(const Uint256& value) {
  return subtract(Prime::modulus, value).value;
}

// The default lazy products, for fields that cannot leave out a product's final carry: they are ordinary products.
[[gnu::always_inline]] inline auto lazy_product(const auto& a, const auto& b) { return a * b; }
[[gnu::always_inline]] inline auto lazy_square(const auto& a) { return square(a); }

// Whether a is a square. Zero counts as one.
template <class F>
requires(PrimeField<decltype(square(F{}))>&& requires(F a) { to_words(a); }) auto is_square(const F& a) {
  using L = typename F::L;
  const Words<L> words = to_words(a);
  return ~has_negative_symbol<L>(words, F::P::modulus) | is_zero<L>(words);
}

template <Field F>
F negate_if(MaskOf<F> condition, const F& a) {
  return select(condition, F(-a), a);
}

// Returns a or −a, whichever has this sign. The sign of an element is the parity of its integer in [0, p).
template <Field F>
F with_sign(const F& a, MaskOf<F> odd) {
  return negate_if(is_odd(a) ^ odd, a);
}

// Returns the smaller of a and p − a. If a is the larger, 2a exceeds p, and subtracting the odd p makes it odd.
template <PrimeField F>
F absolute(const F& a) {
  return negate_if(is_odd(twice(a)), a);
}

// The exponentiation behind every root: a^((p − 3)/4) if p = 3 mod 4, and a^((p − 5)/8) if p = 5 mod 8.
template <PrimeField F>
F root_power(const F& a) {
  static_assert(is_3_mod_4<F> || F::P::modulus[0] % 8 == 5);
  return power<shifted_right(F::P::modulus, is_3_mod_4<F> ? 2 : 3)>(a);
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

// Returns 1/a, with 1/0 = 0.
template <PrimeField F>
[[gnu::noinline]] F invert(const F& a) {
  static constexpr F two_to_23 = F::constant(1 << 23);
  static constexpr F two_to_240 = F::constant({0, 0, 0, uint64_t{1} << 48});
  const auto [low, high, negated] = loose_inverse<typename F::L>(to_words(a), F::P::modulus);
  return negate_if(negated, F(F::from_words(low) + (F::from_words({high}) - two_to_23) * two_to_240));
}

// a^((p − 1)/4), a fourth root of unity unless a is 0.
template <PrimeField F>
F quartic_character(const F& a) {
  static_assert(!is_3_mod_4<F>);
  return square(root_power(a)) * a;
}

// 2^((p − 1)/4) for p = 5 mod 8: a square root of −1 that is not itself a square. Each such prime defines it.
template <PrimeField F>
inline constexpr F sqrt_minus_one = F::constant(F::P::sqrt_minus_one);

template <Field F>
struct Root {
  MaskOf<F> exists;
  F value;
};

// Returns a square root of n/d, given power = root_power(nd). If there is none, `value` is instead a root of −n/d (for
// p = 3 mod 4) or of sqrt_minus_one·n/d (for p = 5 mod 8). If d is 0, `value` is 0, and `exists` says whether n is 0.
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

// A square root of value(i) for each i, or else of −value(i), for p = 3 mod 4.
template <PrimeField F, class Function>
Batch<Root<F>, typename F::L> square_roots(size_t size, const Function& value) {
  static_assert(is_3_mod_4<F>);
  const auto values = tabulate<typename F::L>(size, [&](size_t i) -> F { return value(i); });
  const auto powers = root_powers<F>(size, [&](size_t i) { return values[i]; });
  return tabulate<typename F::L>(size, [&](size_t i) { return sqrt_ratio(values[i], F::one(), powers[i]); });
}

}  // namespace ellig
