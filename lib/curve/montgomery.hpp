// The Montgomery form v² = u³ + Au² + u of an Edwards curve: the map between the two (RFC 7748, section 4.1), and
// the ladder. The curve C also supplies A, and `scale`, a square root of −(A + 2).
#pragma once

#include "curve/edwards.hpp"

namespace ellig {

template <class F>
struct Fraction {
  F top, bottom;
};

// x = scale·u/v and y = (u − 1)/(u + 1). The point (0, 0), of order 2, is (0, −1).
template <class C, class F = typename C::F>
EdwardsPoint<C> from_montgomery(const Fraction<F>& u, const F& v) {
  const F x_bottom = select(is_zero(v), F::one(), u.bottom * v);
  return EdwardsPoint<C>::from_fractions(C::scale * u.top, x_bottom, u.top - u.bottom, u.top + u.bottom);
}

template <class C>
Fraction<typename C::F> montgomery_u(const EdwardsPoint<C>& point) {
  return {point.z + point.y, point.z - point.y};
}

template <class C>
Fraction<typename C::F> montgomery_v(const EdwardsPoint<C>& point) {
  const auto u = montgomery_u(point);
  return {C::scale * u.top * point.z, u.bottom * point.x};
}

// v², for a point with this u.
template <class C, class F = typename C::F>
F montgomery_equation(const F& u) {
  return u * ((u + F::constant(C::A)) * u + F::one());
}

// The u of scalar·P from the u of P, by RFC 7748's ladder over bits 254 to 0. Every lane has the same scalar.
template <class C, class F = typename C::F>
Fraction<F> ladder(const Uint256& scalar, const F& u) {
  using L = typename F::L;
  const auto bit = [&](size_t i) { return Mask<L>::from_low_bit(broadcast<L>(scalar[i / 64] >> i % 64)); };

  // Each step doubles one of two neighbouring multiples and adds the two. The sum does not care which is which, so
  // in place of swapping them the step selects the one to double: the last sum, if the scalar's bit has changed.
  Fraction<F> doubled{F::one(), F{}};
  Fraction<F> sum{u, F::one()};
  auto previous = Mask<L>::none();
  for (size_t i = 255; i-- > 0;) {
    const auto changed = bit(i) ^ std::exchange(previous, bit(i));
    const auto a = doubled.top + doubled.bottom;
    const auto b = doubled.top - doubled.bottom;
    const auto c = sum.top + sum.bottom;
    const auto d = sum.top - sum.bottom;
    const auto chosen_a = select(changed, c, a);
    const auto chosen_b = select(changed, d, b);

    // In this order no product has to wait for the one before it.
    const F aa = square(chosen_a);
    const F bb = square(chosen_b);
    const F da = d * a;
    const auto e = aa - bb;
    const F cb = c * b;
    const F scaled_e = scale<(C::A - 2) / 4>(e);
    const auto minus = da - cb;
    const auto plus = da + cb;
    const F minus_squared = square(minus);
    const auto f = aa + scaled_e;
    rebuild(doubled, [&] { return Fraction<F>{aa * bb, e * f}; });
    rebuild(sum.bottom, [&] { return u * minus_squared; });
    rebuild(sum.top, [&] { return square(plus); });
  }
  return select(previous, sum, doubled);
}

}  // namespace ellig
