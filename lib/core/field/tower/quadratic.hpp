// GF(p²) = GF(p)[i], with i² = −1, for p = 3 mod 4. The coefficients may be unreduced sums of the base field, so sums
// here are not reduced either.
#pragma once

#include "core/field/roots.hpp"

namespace ellig {

template <class Coefficient>
concept HasSquare = requires(Coefficient a) {
  square(a);
};

template <HasSquare Coefficient>
struct Fp2 {
  using Base = decltype(square(Coefficient{}));
  using L = typename Base::L;

  Coefficient re, im;

  static constexpr Fp2 constant(const Uint256& real, const Uint256& imaginary = {}) {
    return {Base::constant(real), Base::constant(imaginary)};
  }
  static constexpr Fp2 constant(uint64_t value) { return constant(Uint256{value}); }
  static Fp2 one() { return {Base::one(), Base{}}; }

  // Reduces both coefficients. The value does not change, so this is implicit.
  [[gnu::always_inline]] operator Fp2<Base>() const requires(!std::same_as<Coefficient, Base>) { return {re, im}; }
};

template <class Coefficient>
Fp2(Coefficient, Coefficient) -> Fp2<Coefficient>;

// The helpers below let the same code work on GF(p) and on GF(p²).

template <class F>
inline constexpr size_t degree = 1;
template <class B>
inline constexpr size_t degree<Fp2<B>> = 2;

template <class F>
auto coefficients(const F& a) {
  if constexpr (degree<F> == 2) {
    return std::array{a.re, a.im};
  } else {
    return std::array{a};
  }
}

template <class F>
using BaseOf = typename decltype(coefficients(F{}))::value_type;

template <class F, class Function>
F from_coefficients(const Function& coefficient) {
  if constexpr (degree<F> == 2) {
    return {coefficient(0), coefficient(1)};
  } else {
    return coefficient(0);
  }
}

template <class A, class B>
[[gnu::always_inline]] inline auto operator+(const Fp2<A>& a, const Fp2<B>& b) {
  return Fp2{a.re + b.re, a.im + b.im};
}

template <class A, class B>
[[gnu::always_inline]] inline auto operator-(const Fp2<A>& a, const Fp2<B>& b) {
  return Fp2{a.re - b.re, a.im - b.im};
}

template <class A>
[[gnu::always_inline]] inline auto operator-(const Fp2<A>& a) {
  return Fp2{-a.re, -a.im};
}

template <class A>
[[gnu::always_inline]] inline auto twice(const Fp2<A>& a) {
  return a + a;
}

template <uint64_t Factor, class A>
[[gnu::always_inline]] inline auto scale(const Fp2<A>& a) {
  return Fp2{scale<Factor>(a.re), scale<Factor>(a.im)};
}

// The Frobenius map.
template <class B>
Fp2<B> conjugate(const Fp2<B>& a) {
  return {a.re, -a.im};
}

// Karatsuba's method would take three products and three reductions. Four products that share two reductions cost no
// more.
template <class B>
[[gnu::noinline]] Fp2<B> complex_product(const Fp2<B>& a, const Fp2<B>& b) {
  return {sum_of_products(a.re, b.re, -a.im, b.im), sum_of_products(a.re, b.im, a.im, b.re)};
}

template <class B>
[[gnu::noinline]] Fp2<B> complex_square(const Fp2<B>& a) {
  return {(a.re + a.im) * (a.re - a.im), twice(a.re) * a.im};
}

template <class A, class B>
[[gnu::always_inline]] inline auto operator*(const Fp2<A>& a, const Fp2<B>& b) {
  return complex_product<typename Fp2<A>::Base>(a, b);
}

template <class A>
[[gnu::always_inline]] inline auto square(const Fp2<A>& a) {
  return complex_square<typename Fp2<A>::Base>(a);
}

template <class A>
auto operator*(const Fp2<A>& a, const typename Fp2<A>::Base& k) {
  return Fp2{a.re * k, a.im * k};
}

template <class A, class B, class C, class D>
[[gnu::always_inline]] inline auto sum_of_products(const Fp2<A>& a, const Fp2<B>& b, const Fp2<C>& c, const Fp2<D>& d) {
  return a * b + c * d;
}

template <class A>
auto norm(const Fp2<A>& a) {
  return sum_of_products(a.re, a.re, a.im, a.im);
}

template <class B>
Fp2<B> invert(const Fp2<B>& a) {
  return conjugate(a) * invert(norm(a));
}

template <class A>
auto is_zero(const Fp2<A>& a) {
  return is_zero(a.re) & is_zero(a.im);
}

// RFC 9380's sgn0.
template <class A>
auto is_odd(const Fp2<A>& a) {
  return is_odd(a.re) | (is_zero(a.re) & is_odd(a.im));
}

template <class A>
auto is_square(const Fp2<A>& a) {
  return is_square(norm(a));
}

// Returns a square root of value(i) for each i, using two exponentiations in GF(p). Let n be a square root of the norm,
// and δ = (re + n)/2. If δ has a root r, the result is r + i·im/2r. Otherwise −δ has a root r, and the result is
// im/2r + i·r.
template <class F, class Function>
requires(degree<F> == 2) Batch < Root<F>,
typename F::L > square_roots(size_t size, const Function& value) {
  using B = typename F::Base;
  using L = typename F::L;
  static constexpr B one_half = B::constant(shifted_right(add_multiple(B::P::modulus, {1}, 1).value, 1));
  const auto values = tabulate<L>(size, [&](size_t i) -> F { return value(i); });
  const auto norm_roots = square_roots<B>(size, [&](size_t i) { return norm(values[i]); });
  const auto deltas = tabulate<L>(size, [&](size_t i) -> B {
    return select(is_zero(values[i].im), values[i].re, (values[i].re + norm_roots[i].value) * one_half);
  });
  const auto powers = root_powers<B>(size, [&](size_t i) { return deltas[i]; });
  return tabulate<L>(size, [&](size_t i) {
    const auto [is_real, r] = sqrt_ratio(deltas[i], B::one(), powers[i]);
    const B other = values[i].im * powers[i] * one_half;  // the power is ±1/r
    return Root<F>{norm_roots[i].exists, select(is_real, F{r, other}, F{-other, r})};
  });
}

}  // namespace ellig
