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

template <class C>
inline constexpr uint64_t a24 = (C::A - 2) / 4;

// One step of the ladder. Q = x2/z2 and R = x3/z3 differ by the point x1, and are replaced by 2Q and Q + R, or with
// `swap` by 2R and Q + R. The sum is symmetric in Q and R, so only the input of the doubling is selected, and no full
// swap is needed. The statements are ordered so that no product depends on the one just before it.
template <class C, class F, class Lazy>
[[gnu::always_inline]] inline void ladder_step(MaskOf<F> swap, const F& x1, Lazy& x2, Lazy& z2, Lazy& x3, Lazy& z3) {
  const auto a = x2 + z2;
  const auto c = x3 + z3;
  const auto plus = select(swap, c, a);
  const auto b = x2 - z2;
  const auto d = x3 - z3;
  const auto minus = select(swap, d, b);
  const F aa = square(plus);
  const F bb = square(minus);
  const Lazy da = lazy_product(d, a);
  const auto e = aa - bb;
  const Lazy cb = lazy_product(c, b);
  const F scaled_e = scale<a24<C>>(e);
  const auto gap = da - cb;
  const auto sum = da + cb;
  const auto factor = aa + scaled_e;
  const F gap_squared = square(gap);
  rebuild(x2, [&] { return lazy_product(aa, bb); });
  rebuild(z2, [&] { return lazy_product(e, factor); });
  rebuild(z3, [&] { return lazy_product(x1, gap_squared); });
  rebuild(x3, [&] { return lazy_square(sum); });
}

template <class C, class F>
auto ladder_factors(const F& x1) {
  return side_by_side<typename FourWay<C>::F>(std::array{F{}, F::constant(a24<C>), F::one(), x1});
}

// The same step for one record, with x2, z2, x3 and z3 in four lanes.
template <HasFourLanes L, class Four, class Lazy>
[[gnu::always_inline]] inline Lazy four_way_ladder_step(Mask<L> swap, const Four& factors, const Lazy& state) {
  constexpr Form x2 = lane(0), z2 = lane(1), x3 = lane(2), z3 = lane(3);
  constexpr Form a = lane(0), b = lane(1), c = lane(2), d = lane(3);
  constexpr Form aa = lane(0), bb = lane(1), da = lane(2), cb = lane(3);
  const auto sides = linear<x2 + z2, x2 - z2, x3 + z3, x3 - z3>(select_all(swap, linear<x3, z3, x2, z2>(state), state));
  const Lazy products = lazy_product(linear<a, b, d, c>(sides), linear<a, b, a, b>(sides));
  const auto left = linear<aa, aa - bb, da + cb, da - cb>(products);
  return lazy_product(left, lazy_product(left, factors) + linear<bb, aa, 0, 0>(products));
}

// Calls step(swap) for each bit of k from the top, where `swap` says whether the bit differs from the previous one. k
// must be even, so that no swap is needed after the last step.
template <class F, class L = typename F::L, class Function>
[[gnu::always_inline]] inline void for_each_rung(const Words<L>& k, const Function& step) {
  auto previous = Mask<L>::none();
  for (size_t t = F::P::bits; t-- > 0;) {
    const auto k_t = Mask<L>::from_low_bit(k[t / 64] >> t % 64);
    step(std::exchange(previous, k_t) ^ k_t);
  }
}

// The u of k·P from the u of P, as in section 5 of RFC 7748.
template <class C, class F = typename C::F>
Fraction<F> ladder(const Words<typename F::L>& k, const F& x1) {
  if constexpr (HasFourLanes<typename F::L>) {
    using Four = typename FourWay<C>::F;
    const Four factors = ladder_factors<C>(x1);
    decltype(lazy_square(factors)) state = side_by_side<Four>(std::array{F::one(), F{}, x1, F::one()});
    for_each_rung<F>(k, [&](MaskOf<F> swap) { state = four_way_ladder_step(swap, factors, state); });
    const auto ends = apart<F, Four>(state);
    return {ends[0], ends[1]};
  } else {
    using Lazy = decltype(lazy_square(x1));
    std::array<Lazy, 4> state{F::one(), F{}, x1, F::one()};
    for_each_rung<F>(k, [&](MaskOf<F> swap) { ladder_step<C>(swap, x1, state[0], state[1], state[2], state[3]); });
    return {state[0], state[1]};
  }
}

}  // namespace ellig
