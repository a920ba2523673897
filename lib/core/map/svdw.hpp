// The Shallue–van de Woestijne map onto y² = g(x) = x³ + b, as in section 6.6.1 of RFC 9380 with Z = 1, over GF(p) or
// GF(p²); and its preimages.
//
// x is the first of these candidates that is on the curve, and y has the sign of t:
//     x₁ = −½ − c₃t/(1 + c₁t²)     x₂ = −1 − x₁     x₃ = 1 + c₄((1 + c₁t²)/(1 − c₁t²))²
#pragma once

#include "core/group/weierstrass.hpp"

namespace ellig {

// C supplies c1 = g(1), c3 = √(−3c₁) with the sign 0, and c4 = −4c₁/3.
template <class C>
class Svdw {
 public:
  using F = typename C::F;
  using L = typename F::L;
  static constexpr size_t slots = 4;

  template <class Function>
  static Batch<Affine<F>, L> images(size_t size, const Function& t_of) {
    const auto t = tabulate<L>(size, t_of);
    const auto x = abscissas(t);
    const auto lifted = lift<C>(
        size, [&](size_t i) { return x[i].value; }, [&](size_t i) { return is_odd(t[i]); });
    return tabulate<L>(size, [&](size_t i) { return lifted[i].point; });
  }

  // The value whose square root `preimages` takes first for this slot: c₃² − 4c₁o² for slots 0 and 1, and (c₄r)² for
  // slots 2 and 3.
  static F discriminant(const F& x, const typename L::Word& slot) {
    return select(Mask<L>::from_low_bit(slot >> 1), F((x - F::one()) * C::c4),
                  F(square(C::c3) - C::c1 * square(twice(x) + F::one())));
  }

  // The preimage of each point in slot(i), which is read modulo 4.
  //
  // Slots 0 and 1 solve x₁(t) = x, which is c₁ot² + c₃t + o = 0 with o = x + ½. That covers x₂ as well, since
  // x₂(−t) = x₁(t). Slots 2 and 3 solve x₃(t) = x, which is t² = (r − 1)/c₁(r + 1) with r² = (x − 1)/c₄. Bit 0 of the
  // slot chooses between the two roots, and the sign of y chooses between t and −t. A solution is a preimage only if
  // the map really picks that candidate, so the map is run on it to check.
  template <class Slot>
  static Batch<Root<F>, L> preimages(const Batch<Affine<F>, L>& points, const Slot& slot) {
    const size_t size = points.size();
    const auto is_third = [&](size_t i) { return Mask<L>::from_low_bit(slot(i) >> 1); };
    const auto two_o = [&](size_t i) -> F { return twice(points[i].x) + F::one(); };
    const auto roots = square_roots<F>(size, [&](size_t i) { return discriminant(points[i].x, slot(i)); });
    const auto root = [&](size_t i) { return negate_if(Mask<L>::from_low_bit(slot(i)), roots[i].value); };
    const auto reciprocals =
        inverses<F>(size, [&](size_t i) { return C::c1 * select(is_third(i), F(root(i) + C::c4), two_o(i)); });
    const auto ratios = tabulate<L>(
        size, [&](size_t i) -> F { return (root(i) - select(is_third(i), C::c4, C::c3)) * reciprocals[i]; });
    const auto thirds = square_roots<F>(size, [&](size_t i) { return ratios[i]; });
    const auto t = tabulate<L>(size, [&](size_t i) {
      return with_sign(select(is_third(i), thirds[i].value, ratios[i]), is_odd(points[i].y));
    });

    const auto x = abscissas(t);
    return tabulate<L>(size, [&](size_t i) {
      const auto is_solution = roots[i].exists & (thirds[i].exists | ~is_third(i)) & ~is_zero(t[i]);
      const auto is_repeat = is_zero(roots[i].value) & Mask<L>::from_low_bit(slot(i));
      const auto is_taken = is_zero(x[i].value - points[i].x) & ~(x[i].is_third ^ is_third(i));
      return Root<F>{is_solution & ~is_repeat & is_taken, t[i]};
    });
  }

 private:
  struct Abscissa {
    F value;
    Mask<L> is_third;
  };

  static Batch<Abscissa, L> abscissas(const Batch<F, L>& t) {
    static constexpr F minus_half = F::constant(shifted_right(BaseOf<F>::P::modulus, 1));
    const auto w = tabulate<L>(t.size(), [&](size_t i) -> F { return C::c1 * square(t[i]); });
    const auto reciprocals = inverses<F>(t.size(), [&](size_t i) { return F::one() - square(w[i]); });
    return tabulate<L>(t.size(), [&](size_t i) {
      const F offset = C::c3 * t[i] * (F::one() - w[i]) * reciprocals[i];
      const F x1 = minus_half - offset;
      const F x2 = minus_half + offset;
      const F x3 = F::one() + C::c4 * square(square(F::one() + w[i]) * reciprocals[i]);
      const auto first = is_square(right_side<C>(x1));
      const auto second = is_square(right_side<C>(x2));
      return Abscissa{select(first, x1, select(second, x2, x3)), ~(first | second)};
    });
  }
};

}  // namespace ellig
