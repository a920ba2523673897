// The Shallue–van de Woestijne map onto GLS254, and its preimages: algorithms 4 and 5 of Aranha, Fouque, Qian,
// Tibouchi and Zapalowicz, "Binary Elligator Squared", with the slope w in the place of λ.
//
// With c = t² + t + a, the point's x is the first of t₁c, t₂c, t₃c at which g(x) = x + a + b/x has trace 0; its slope
// is the root of w² + w = g(x) that has t's lowest bit.
#pragma once

#include "core/curves/gls254/slopes.hpp"

namespace ellig::gls254 {

// Any point of the curve, as the element of the prime-order group that it projects to, and whether N is added to that.
template <BinaryLanes L>
struct CosetPoint {
  SlopePoint<L> element;
  Mask<L> plus_n;
};

// The map's constants are (t₁, t₂, t₃) = (z, 1 + z, z + z²)/(1 + z + z²). Multiplying or dividing by any of them takes
// only a few shifts and a product by one of these inverses.
struct SvdwConstants {
  static constexpr Uint256 over_z = hex("40000000000000004000000000000000");
  static constexpr Uint256 over_z_z2 = hex("3fffffffffffffffc000000000000000");    // 1/(z + z²)
  static constexpr Uint256 over_1_z_z2 = hex("5b6db6db6db6db6dedb6db6db6db6db6");  // 1/(1 + z + z²)
};

template <BinaryLanes L, class Constants = SvdwConstants>
class Svdw {
  using F = Gf254<L>;
  using Subfield = Gf127<L>;

 public:
  template <class Function>
  static Batch<CosetPoint<L>, L> map(size_t size, const Function& t_of) {
    const auto t = tabulate<L>(size, t_of);
    const auto scaled_c = tabulate<L>(size, [&](size_t i) { return over_1_z_z2 * (square(t[i]) + t[i] + F::u()); });
    const auto third_inverses =
        inverses<F>(size, [&](size_t i) { return candidates(scaled_c[i])[2]; });  // Tr c = 1, so c ≠ 0
    const auto xs = tabulate<L>(size, [&](size_t i) { return choose_x(candidates(scaled_c[i]), third_inverses[i]); });
    const auto slopes = quadratic_roots<L>(
        size, [&](size_t i) { return xs[i].x + F::u() + xs[i].partner; }, [&](size_t i) { return low_bit(t[i]); });

    // Adding N takes (x, w) to (b/x, w + 1). Of those two points, the one with Tr x = 0 represents the group element.
    return tabulate<L>(size, [&](size_t i) {
      const Mask<L> in_subgroup = trace(xs[i].x);
      const SlopePoint<L> element{select(in_subgroup, xs[i].partner, xs[i].x),
                                  {plus_bit(slopes[i].f0, in_subgroup), slopes[i].f1}};
      return CosetPoint<L>{element, ~in_subgroup};
    });
  }

  // A point has at most two preimages. The first is in slot 0 and the second in slot 1, and this is the content of one
  // slot.
  struct Preimage {
    Mask<L> exists;
    F t;
  };

  // An element with x = 0 stands for N or for the point at infinity, and has no preimage.
  static Batch<Preimage, L> preimages(const Batch<CosetPoint<L>, L>& points, const Batch<Mask<L>, L>& slots) {
    const size_t size = points.size();
    const auto x_inverses = inverses<F>(size, [&](size_t i) { return points[i].element.x; });
    auto found = tabulate<L>(size, [&](size_t i) {
      const Abscissa held{points[i].element.x, times_b(x_inverses[i])};
      return choose_c(select(points[i].plus_n, held, Abscissa{held.partner, held.x}), slots[i]);
    });
    const auto roots = quadratic_roots<L>(
        size, [&](size_t i) { return found[i].t + F::u(); },
        [&](size_t i) { return low_bit(points[i].element.w) ^ ~points[i].plus_n; });
    for (size_t i = 0; i < size; ++i) found[i].t = roots[i];
    return found;
  }

 private:
  struct Abscissa {
    F x, partner;  // x and b/x
  };

  static constexpr Subfield over_z = Subfield::constant(Constants::over_z);
  static constexpr Subfield over_z_z2 = Subfield::constant(Constants::over_z_z2);
  static constexpr Subfield over_1_z_z2 = Subfield::constant(Constants::over_1_z_z2);

  // Whether x belongs to a point of the curve, which means Tr g(x) = 0. Since Tr a = 1, that is Tr(x + b/x) = 1. A
  // trace depends only on the coefficient of u, so the arguments are just those coefficients of x and b/x.
  static Mask<L> on_curve(const Subfield& x, const Subfield& partner) { return low_bit(x + partner); }

  // t₁c, t₂c and t₃c, from c/(1 + z + z²).
  [[gnu::always_inline]] static std::array<F, 3> candidates(const F& scaled_c) {
    const F first = times_z<1>(scaled_c);
    return {first, first + scaled_c, first + times_z<1>(first)};
  }

  [[gnu::always_inline]] static Abscissa choose_x(const std::array<F, 3>& x, const F& third_inverse) {
    const Abscissa third{x[2], times_b(third_inverse)};
    const Abscissa second{x[1], times_z<1>(third.partner)};
    const Abscissa first{x[0], second.partner + third.partner};
    return select(on_curve(first.x.f1, first.partner.f1), first,
                  select(on_curve(second.x.f1, second.partner.f1), second, third));
  }

  // Finds the c = x/tⱼ of the preimage in this slot, and returns it in the member `t`, for the caller to solve for t. A
  // candidate c has a t only if Tr c = 1. For j > 1 the map must also have rejected its first candidate, t₁c.
  static Preimage choose_c(const Abscissa& point, Mask<L> slot) {
    const F quotient = over_z_z2 * point.x;
    const F c3 = point.x + quotient;
    const F c2 = times_z<1>(c3);
    const F c1 = c2 + c3;

    // t₁c₃ = x/(1 + z) and t₁c₂ = z·t₁c₃.
    const Subfield passed = times_z<1>(quotient.f1);
    const Subfield its_partner = point.partner.f1 + times_z<1>(point.partner.f1);
    const Mask<L> first = trace(c1);
    const Mask<L> second = trace(c2) & ~on_curve(times_z<1>(passed), over_z * its_partner);
    const Mask<L> third = trace(c3) & ~on_curve(passed, its_partner);

    const Mask<L> takes_first = first & ~slot;
    const Mask<L> takes_second = second & ~(slot ^ first);
    const Mask<L> takes_third = third & ~(slot ^ (first | second));
    return {takes_first | takes_second | takes_third, select(takes_first, c1, select(takes_second, c2, c3))};
  }
};

}  // namespace ellig::gls254
