// The Shallue–van de Woestijne map onto GLS254, and its preimages: algorithms 4 and 5 of Aranha, Fouque, Qian,
// Tibouchi and Zapalowicz, "Binary Elligator Squared", with the slope w in the place of λ.
//
// With c = t² + t + a, the point's x is the first of t₁c, t₂c, t₃c at which g(x) = x + a + b/x has trace 0; its slope
// is the root of w² + w = g(x) that has t's lowest bit.
#pragma once

#include "curve/gls254_affine.hpp"

namespace ellig {

// A point of the whole curve: the group element that it projects to, and whether it is that element plus N.
template <BinaryLanes L>
struct CosetPoint {
  SlopePoint<L> element;
  Mask<L> plus_n;
};

// (t₁, t₂, t₃) = (z, 1 + z, z + z²)/(1 + z + z²). So t₁ + t₂ = 1/(1 + z + z²), and Σ 1/tⱼ = 0.
struct SvdwConstants {
  static constexpr Uint256 t1 = hex("36db6db6db6db6db5b6db6db6db6db6d");
  static constexpr Uint256 t1_plus_t2 = hex("5b6db6db6db6db6dedb6db6db6db6db6");
  static constexpr Uint256 t1_inverse = hex("40000000000000004000000000000003");
  static constexpr Uint256 t2_inverse = hex("7fffffffffffffff8000000000000002");
};

template <BinaryLanes L, class Constants = SvdwConstants>
class Svdw {
  using F = Gf254<L>;
  using Subfield = Gf127<L>;

 public:
  template <class Function>
  static Batch<CosetPoint<L>, L> map(size_t size, const Function& t_of) {
    const auto t = tabulate<L>(size, t_of);
    const auto c = tabulate<L>(size, [&](size_t i) { return square(t[i]) + t[i] + F::u(); });  // never 0: Tr c = 1
    const auto c_inverses = inverses<F>(size, [&](size_t i) { return c[i]; });
    const auto xs = tabulate<L>(size, [&](size_t i) { return choose_x(c[i], c_inverses[i]); });
    const auto slopes = quadratic_roots<L>(
        size, [&](size_t i) { return xs[i].x + F::u() + xs[i].partner; }, [&](size_t i) { return low_bit(t[i]); });

    // Adding N takes (x, w) to (b/x, w + 1). The form with Tr x = 0 stands for the element.
    return tabulate<L>(size, [&](size_t i) {
      const Mask<L> in_subgroup = trace(xs[i].x);
      const SlopePoint<L> element{select(in_subgroup, xs[i].partner, xs[i].x),
                                  {plus_bit(slopes[i].f0, in_subgroup), slopes[i].f1}};
      return CosetPoint<L>{element, ~in_subgroup};
    });
  }

  // A point has at most two preimages, which fill slots 0 and 1 in order. This is the one in the given slot.
  struct Preimage {
    Mask<L> exists;
    F t;
  };

  // A point whose x is 0 stands for N or the point at infinity, and has none.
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

  static constexpr Subfield t1 = Subfield::constant(Constants::t1);
  static constexpr Subfield t1_plus_t2 = Subfield::constant(Constants::t1_plus_t2);
  static constexpr Subfield t1_inverse = Subfield::constant(Constants::t1_inverse);
  static constexpr Subfield t2_inverse = Subfield::constant(Constants::t2_inverse);

  // Whether x is on the curve: Tr g(x) = 0, given Tr a = 1. Only the u-components bear on a trace.
  static Mask<L> on_curve(const Subfield& x, const Subfield& partner) { return low_bit(x + partner); }

  static Abscissa choose_x(const F& c, const F& c_inverse) {
    const F scaled = t1_plus_t2 * c;
    const F b_over_c = times_b(c_inverse);
    const Abscissa first{times_z<1>(scaled), t1_inverse * b_over_c};
    const Abscissa second{first.x + scaled, t2_inverse * b_over_c};
    const Abscissa third{times_z<1>(second.x), first.partner + second.partner};
    return select(on_curve(first.x.f1, first.partner.f1), first,
                  select(on_curve(second.x.f1, second.partner.f1), second, third));
  }

  // The c = x/tⱼ of the preimage in a slot, in the place of its t. There is a t if Tr c = 1, and for j > 1 the map
  // must also have passed over t₁c.
  static Preimage choose_c(const Abscissa& point, Mask<L> slot) {
    const F c1 = t1_inverse * point.x;
    const F c2 = t2_inverse * point.x;
    const F c3 = c1 + c2;

    // b/(t₁c) is (b/x)·tⱼ/t₁, where t₂/t₁ = 1 + 1/z = 1/t₁ + z and t₃/t₁ = 1 + z.
    const Subfield partner = point.partner.f1;
    const Subfield shifted = times_z<1>(partner);
    const Mask<L> first = trace(c1);
    const Mask<L> second = trace(c2) & ~on_curve(t1 * c2.f1, t1_inverse * partner + shifted);
    const Mask<L> third = trace(c3) & ~on_curve(t1 * c3.f1, partner + shifted);

    const Mask<L> takes_first = first & ~slot;
    const Mask<L> takes_second = second & ~(slot ^ first);
    const Mask<L> takes_third = third & ~(slot ^ (first | second));
    return {takes_first | takes_second | takes_third, select(takes_first, c1, select(takes_second, c2, c3))};
  }
};

}  // namespace ellig
