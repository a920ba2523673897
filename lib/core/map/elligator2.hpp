// Elligator 2 onto v² = g(u) = u³ + Au² + u over a field with p = 5 mod 8, as in RFC 9380, section 6.7.1, with Z = 2.
#pragma once

#include "core/field/inverses.hpp"
#include "core/group/montgomery.hpp"

namespace ellig {

template <class C>
struct Elligator2 {
  using F = typename C::F;
  using L = typename F::L;
  using Point = EdwardsPoint<C>;

  // The images of t(0), t(1), …
  template <class Function>
  static Batch<Point, L> map(size_t size, const Function& t) {
    const auto all = tabulate<L>(size, [&](size_t i) { return candidates(t(i)); });
    const auto cubes = tabulate<L>(size, [&](size_t i) { return all[i].d * square(all[i].d); });
    const auto powers = root_powers<F>(size, [&](size_t i) { return all[i].g * cubes[i]; });
    return tabulate<L>(size, [&](size_t i) { return image(t(i), all[i], sqrt_ratio(all[i].g, cubes[i], powers[i])); });
  }

  // The u of t's image, which needs no square root.
  static Fraction<F> map_to_u(const F& t) {
    const auto [s, d, g] = candidates(t);
    return {u_numerator(is_square(g * d), s), d};
  }

  // The inverse of the map: the t in [0, (p − 1)/2] that maps to the point with each u, if there is one. odd(i) is the
  // parity of the point's v. Then t² is −(u + A)/2u if v is odd, and −u/2(u + A) if it is even.
  template <class Parity>
  static Batch<Root<F>, L> unmap(const Batch<Fraction<F>, L>& u, const Parity& odd) {
    const auto discriminants = tabulate<L>(u.size(), [&](size_t i) { return discriminant(u[i]); });
    const auto powers = root_powers<F>(u.size(), [&](size_t i) { return discriminants[i]; });
    return tabulate<L>(u.size(), [&](size_t i) {
      const F shifted = u[i].numerator + scale<C::A>(u[i].denominator);
      const auto [exists, root] = sqrt_ratio(F::one(), discriminants[i], powers[i]);
      return Root<F>{exists | is_zero(u[i].numerator), absolute(root * select(odd(i), shifted, u[i].numerator))};
    });
  }

  static Batch<Root<F>, L> unmap(const Batch<Point, L>& points) {
    const auto odd = odd_v(points);
    return unmap(tabulate<L>(points.size(), [&](size_t i) { return montgomery_u(points[i]); }),
                 [&](size_t i) { return odd[i]; });
  }

  static Mask<L> has_preimage(const Point& point) { return is_square(discriminant(montgomery_u(point))); }

  // Whether t is the root of t² that the usual formula for p = 5 mod 8 gives.
  static Mask<L> is_textbook_root(const F& t) {
    const F character = quartic_character(t);
    return is_zero(character - F::one()) | is_zero(character + sqrt_minus_one<F>);
  }

  static Batch<Mask<L>, L> odd_v(const Batch<Point, L>& points) {
    const auto v = tabulate<L>(points.size(), [&](size_t i) { return montgomery_v(points[i]); });
    const auto reciprocals = inverses<F>(points.size(), [&](size_t i) { return v[i].denominator; });
    return tabulate<L>(points.size(), [&](size_t i) { return is_odd(v[i].numerator * reciprocals[i]); });
  }

 private:
  // The two candidates are u₁ = −A/d and u₂ = s·u₁. The curve's equation gives g(u₁) = g/d³ and g(u₂) = s·g(u₁). Since
  // s = 2t² is not a square, exactly one of those is.
  struct Candidates {
    F s, d, g;
  };

  static Candidates candidates(const F& t) {
    const F s = twice(square(t));
    const F d = F::one() + s;  // never 0, because −1/2 is not a square
    return {s, d, scale<C::A>(scale<C::A>(scale<C::A>(s)) - square(d))};
  }

  static Point image(const F& t, const Candidates& u, const Root<F>& v1) {
    const auto& [first, root] = v1;
    // If g(u₁) is not a square, then root² = √−1·g(u₁). Since (1 − √−1)² = 2/√−1, this v has v² = 2t²·g(u₁) = g(u₂).
    const F v = select(first, root, root * t * (F::one() - sqrt_minus_one<F>));
    return from_montgomery<C>({u_numerator(first, u.s), u.d}, with_sign(v, first));  // u₁ has the odd v
  }

  static F u_numerator(Mask<L> first, const F& s) { return -scale<C::A>(select(first, F::one(), s)); }

  // −2u(u + A), up to a square factor. A point has a preimage exactly when this is a square. The usual exceptions need
  // no test: the identity gives −2, which is not a square, and u = −A is not on the curve.
  static F discriminant(const Fraction<F>& u) {
    return -twice(u.numerator * (u.numerator + scale<C::A>(u.denominator)));
  }
};

}  // namespace ellig
