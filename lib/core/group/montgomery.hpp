// The Montgomery form v² = u³ + Au² + u of an Edwards curve: the map between the two (RFC 7748, section 4.1), and
// the ladder. The curve C also supplies A, and `scale`, a square root of −(A + 2).
#pragma once

#include "core/group/codec.hpp"
#include "core/group/edwards.hpp"

namespace ellig {

// x = scale·u/v and y = (u − 1)/(u + 1). The point (0, 0), of order 2, is (0, −1).
template <class C, class F = typename C::F>
EdwardsPoint<C> from_montgomery(const Fraction<F>& u, const F& v) {
  const F x_denominator = select(is_zero(v), F::one(), u.denominator * v);
  return EdwardsPoint<C>::from_fractions(C::scale * u.numerator, x_denominator, u.numerator - u.denominator,
                                         u.numerator + u.denominator);
}

template <class C>
Fraction<typename C::F> montgomery_u(const EdwardsPoint<C>& point) {
  return {point.z + point.y, point.z - point.y};
}

template <class C>
Fraction<typename C::F> montgomery_v(const EdwardsPoint<C>& point) {
  const auto u = montgomery_u(point);
  return {C::scale * u.numerator * point.z, u.denominator * point.x};
}

// v², for a point with this u.
template <class C, class F = typename C::F>
F montgomery_equation(const F& u) {
  return u * ((u + F::constant(C::A)) * u + F::one());
}

// Takes Q = x2/z2 and R = x3/z3, which differ by the point x1, to 2Q and Q + R; or, with `swap`, to 2R and Q + R. No
// line reads the result of the one just before it.
template <class C, class F, class Lazy>
[[gnu::always_inline]] inline void ladder_step(MaskOf<F> swap, const F& x1, Lazy& x2, Lazy& z2, Lazy& x3, Lazy& z3) {
  constexpr uint64_t a24 = (C::A - 2) / 4;
  swap_if(swap, x2, x3);
  swap_if(swap, z2, z3);
  const auto a = x2 + z2;
  const auto b = x2 - z2;
  const auto c = x3 + z3;
  const auto d = x3 - z3;
  const F aa = square(a);
  const F bb = square(b);
  const Lazy da = lazy_product(d, a);
  const auto e = aa - bb;
  const Lazy cb = lazy_product(c, b);
  const F scaled_e = scale<a24>(e);
  const auto gap = da - cb;
  const auto sum = da + cb;
  const auto factor = aa + scaled_e;
  const F gap_squared = square(gap);
  rebuild(x2, [&] { return lazy_product(aa, bb); });
  rebuild(z2, [&] { return lazy_product(e, factor); });
  rebuild(z3, [&] { return lazy_product(x1, gap_squared); });
  rebuild(x3, [&] { return lazy_square(sum); });
}

// The u of k·P from the u of P, as in section 5 of RFC 7748. k is even.
template <class C, class F = typename C::F>
Fraction<F> ladder(const Words<typename F::L>& k, const F& x1) {
  using L = typename F::L;
  using Lazy = decltype(lazy_square(x1));
  Lazy x2 = F::one();
  Lazy z2{};
  Lazy x3 = x1;
  Lazy z3 = F::one();
  auto previous = Mask<L>::none();

  for (size_t t = F::P::bits; t-- > 0;) {
    const auto k_t = Mask<L>::from_low_bit(k[t / 64] >> t % 64);
    ladder_step<C>(std::exchange(previous, k_t) ^ k_t, x1, x2, z2, x3, z3);
  }
  return {x2, z2};
}

}  // namespace ellig
