// BIP 324's XSwiftEC onto the x of y² = g(x) = x³ + b, and its inverse: Chávez-Saab, Rodríguez-Henríquez and Tibouchi,
// "SwiftEC". The field has p = 3 mod 4.
#pragma once

#include "core/group/weierstrass.hpp"

namespace ellig {

// C supplies root_of_minus_three, the one that is itself a square.
template <class C>
class Swift {
 public:
  using F = typename C::F;
  using L = typename F::L;

  // Returns the x for each (u, t). With X = (g(u) − t²)/2t and Y = (X + t)/(√−3·u), it is the first of u + 4Y²,
  // (−X/Y − u)/2 and (X/Y − u)/2 that is on the curve. Either one or all three of them are, so two Legendre symbols
  // decide.
  template <class First, class Second>
  static Batch<F, L> abscissas(size_t size, const First& u_of, const Second& t_of) {
    const auto all = tabulate<L>(size, [&](size_t i) { return parameters(u_of(i), t_of(i)); });
    const auto reciprocals = inverses<F>(size, [&](size_t i) { return all[i].sum * all[i].denominator; });
    return tabulate<L>(size, [&](size_t i) {
      const auto& [u, gap, sum, denominator] = all[i];
      const F ratio = gap * C::root_of_minus_three * u * denominator * reciprocals[i];  // X/Y
      const F x1 = u + square(square(sum) * reciprocals[i]);
      const F x2 = (ratio + u) * minus_half;
      const F x3 = x2 + ratio;
      return select(is_square(right_side<C>(x1)), x1, select(is_square(right_side<C>(x2)), x2, x3));
    });
  }

  // The BIP's inverse has eight cases. Bit 1 of the case divides them into two families of four, and for a given x and
  // u, a family is either full (each case gives a t) or empty. Bits 0 and 2 choose among the four values of t. The
  // family is full exactly when both of the elements returned here are squares.
  static std::array<F, 2> conditions(const F& x, const F& u, Mask<L> second_family) {
    const F gu = right_side<C>(u);
    const F s = x - u;
    return {select(second_family, s, F(-gu * (square(u) + (u + x) * x))),
            select(second_family, F(-s * (scale<4>(gu) + scale<3>(square(u)) * s)), F(-right_side<C>(F(-x - u))))};
  }

  // Returns the t of the BIP's case slot(i), if it has one. Each x must be on the curve, and each u nonzero.
  template <class Abscissa, class First, class Slot>
  static Batch<Root<F>, L> preimages(size_t size, const Abscissa& x_of, const First& u_of, const Slot& slot) {
    const auto bit = [&](size_t i, size_t which) { return Mask<L>::from_low_bit(slot(i) >> which); };
    const auto x = tabulate<L>(size, x_of);
    const auto u = tabulate<L>(size, u_of);
    const auto reciprocals = inverses<F>(
        size, [&](size_t i) { return select(bit(i, 1), F(x[i] - u[i]), F(square(u[i]) + (u[i] + x[i]) * x[i])); });
    const auto w = square_roots<F>(
        size, [&](size_t i) { return select(bit(i, 1), F(x[i] - u[i]), F(-right_side<C>(u[i]) * reciprocals[i])); });
    const auto r = square_roots<F>(size, [&](size_t i) { return conditions(x[i], u[i], bit(i, 1))[1]; });
    return tabulate<L>(size, [&](size_t i) {
      const F v = select(bit(i, 1), F((u[i] - r[i].value * reciprocals[i]) * minus_half), x[i]);
      const F t = w[i].value * (v - u[i] * (F::one() + negate_if(~bit(i, 0), C::root_of_minus_three)) * minus_half);
      const auto is_repeat = bit(i, 1) & bit(i, 0) & is_zero(r[i].value);
      return Root<F>{w[i].exists & r[i].exists & ~is_repeat & ~is_zero(t), negate_if(~(bit(i, 0) ^ bit(i, 2)), t)};
    });
  }

 private:
  static constexpr F minus_half = F::constant(shifted_right(F::P::modulus, 1));

  // X = gap/2t and 2Y = sum/denominator.
  struct Parameters {
    F u, gap, sum, denominator;
  };

  static Parameters parameters(F u, F t) {
    u = select(is_zero(u), F::one(), u);
    t = select(is_zero(t), F::one(), t);
    const F gu = right_side<C>(u);
    t = select(is_zero(gu + square(t)), F(twice(t)), t);
    const F tt = square(t);
    return {u, gu - tt, gu + tt, C::root_of_minus_three * u * t};
  }
};

}  // namespace ellig
