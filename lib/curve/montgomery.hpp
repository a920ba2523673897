// The Montgomery form v² = u³ + Au² + u of an Edwards curve: the map between the two (RFC 7748, section 4.1), and
// the ladder. The curve C also supplies A, and `scale`, a square root of −(A + 2).
#pragma once

#include <functional>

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

// The u of scalar·P from the u of P, by RFC 7748's ladder. Every lane has the same scalar, which is clamped: only
// its bits 254 to 3 are read.
template <class C, class F = typename C::F>
Fraction<F> ladder(const Uint256& scalar, const F& u) {
  using L = typename F::L;
  const auto bit = [&](size_t i) { return Mask<L>::from_low_bit(broadcast<L>(scalar[i / 64] >> i % 64)); };
  const auto choice = [](const auto&... operands) { return select(operands...); };

  // Two neighbouring multiples, each as X + Z and X − Z. The names are the RFC's.
  F a = F::one();
  F b = F::one();
  auto c = u + F::one();
  auto d = u - F::one();

  // A double is X = aa·bb and Z = e(aa + a24·e), with e = aa − bb. X ± Z need squares alone.
  const auto store_double = [&](const F& aa, const F& bb, const F& ee) __attribute__((always_inline)) {
    constexpr int a24 = (C::A - 2) / 4;
    rebuild(a, [&] { return square_plus<a24>(aa, ee); });
    rebuild(b, [&] { return square_plus<-a24 - 1>(bb, ee); });
  };

  // A step doubles one multiple and adds the two. The sum does not care which is which, so in place of swapping them
  // the step selects the one to double: the last sum, if the bit changed.
  auto previous = Mask<L>::none();
  for (size_t i = 254; i >= 3; --i) {
    const auto changed = bit(i) ^ std::exchange(previous, bit(i));

    // In this order no product has to wait for the one before it.
    const F da = d * a;
    const F aa = square_of(choice, changed, c, a);
    const F cb = c * b;
    const F bb = square_of(choice, changed, d, b);
    const F gap_squared = square_of(std::minus{}, da, cb);
    const F ee = square_of(std::minus{}, aa, bb);
    const F x = square_of(std::plus{}, da, cb);
    const F z = u * gap_squared;
    store_double(aa, bb, ee);
    rebuild(c, [&] { return x + z; });
    rebuild(d, [&] { return x - z; });
  }

  for (size_t i = 0; i < 3; ++i) {  // the zero bits need no sums
    const auto changed = std::exchange(previous, Mask<L>::none());
    const F aa = square_of(choice, changed, c, a);
    const F bb = square_of(choice, changed, d, b);
    store_double(aa, bb, square_of(std::minus{}, aa, bb));
  }
  return {a + b, a - b};
}

}  // namespace ellig
