// Elligator 1 onto x² + y² = 1 + dx²y² over a field with p = 3 mod 4: theorems 1 and 3 of Bernstein, Hamburg, Krasnova
// and Lange's "Elligator", with the divisions cleared. χ is the quadratic character, and C supplies c, r and (c − 1)s.
#pragma once

#include "core/field/inverses.hpp"
#include "core/group/edwards.hpp"

namespace ellig {

template <class C>
struct Elligator1 {
  using F = typename C::F;
  using L = typename F::L;
  using Point = EdwardsPoint<C>;
  static_assert(F::P::modulus[0] % 8 == 7, "the sign of Y in `image` needs p = 7 mod 8");

  // The images of t(0), t(1), …
  template <class Function>
  static Batch<Point, L> map(size_t size, const Function& t) {
    const auto all = tabulate<L>(size, [&](size_t i) { return radicand(t(i)); });
    const auto powers = root_powers<F>(size, [&](size_t i) { return all[i].vww; });
    return tabulate<L>(size, [&](size_t i) { return image(t(i), all[i], powers[i]); });
  }

  // The inverse of the map: for each point, the t in [0, (p − 1)/2] that maps to it, if there is one.
  static Batch<Root<F>, L> unmap(const Batch<Point, L>& points) {
    const auto roots = square_roots<F>(points.size(), [&](size_t i) { return discriminant(points[i]); });
    const auto u = tabulate<L>(points.size(), [&](size_t i) { return unmap_to_u(points[i], roots[i]); });
    const auto reciprocals = inverses<F>(points.size(), [&](size_t i) { return u[i].m + u[i].n; });
    return tabulate<L>(points.size(), [&](size_t i) {
      return Root<F>{u[i].exists, absolute((u[i].m - u[i].n) * reciprocals[i])};  // t = (1 − u)/(1 + u)
    });
  }

  // This is wrong for the single point −map(0). Only the audit's statistics use it, and one point cannot affect them.
  static Mask<L> has_preimage(const Point& point) {
    return is_square(discriminant(point)) & ~is_zero(point.y + point.z);
  }

  // For the audit: whether the paper's inverse gives t rather than −t, if its last step, taking the smaller of the two,
  // is left out. The paper chooses the square root (X − 1/X)/2 of (1 + ηr)² − 1 that is itself a square.
  static Mask<L> is_textbook_root(const F& t) { return is_square(-twice(t * quartic(F::one() - t, F::one() + t))); }

 private:
  struct Preimage {
    Mask<L> exists;
    F n, m;  // u = n/m
  };

  struct Radicand {
    F w, vww;
  };

  static Radicand radicand(const F& t) {
    const F n = F::one() - t;  // u = n/m
    const F m = F::one() + t;
    const F v = n * m * quartic(n, m);  // m⁶ times the paper's v

    // Including w² in the exponentiation of v gives Y its factor χ(u² + 1/c²), without a second exponentiation.
    const F w = m * sum_of_squares(n, m);
    return {w, v * square(w)};
  }

  // e is root_power(vww), so 1/Y = e·w·m³.
  static Point image(const F& t, const Radicand& radicand, const F& e) {
    const auto& [w, vww] = radicand;
    const F m = F::one() + t;
    const F numerator = (F::one() - t) * square(e) * vww;  // X = χ(v)·u = numerator/m

    const F x = x_numerator(numerator, m) * e * w * m;
    const F linear = C::r * numerator * m;
    const F quadratic = square(m + numerator);
    const F y = linear - quadratic;
    const F z = linear + quadratic;
    return select(is_zero(vww), Point::identity(), Point{x * z, y, z, x * y});  // v is 0 at t = ±1
  }

  // m⁴(u⁴ + (r² − 2)u² + 1)
  static F quartic(const F& n, const F& m) { return square(square(n) - square(m)) + square(C::r * n * m); }

  // (cm)²(u² + 1/c²), never 0
  static F sum_of_squares(const F& n, const F& m) { return square(C::c * n) + square(m); }

  // m²(c − 1)s·X(1 + X), for X = n/m
  static F x_numerator(const F& n, const F& m) { return C::x_scale * n * (m + n); }

  // Returns b and m with 1 + ηr = b/m, where η = (y − 1)/2(y + 1).
  static std::array<F, 2> one_plus_eta_r(const Point& point) {
    const F m = twice(point.y + point.z);
    return {m + C::r * (point.y - point.z), m};
  }

  // m²((1 + ηr)² − 1)
  static F discriminant(const Point& point) {
    const auto [b, m] = one_plus_eta_r(point);
    return square(b) - square(m);
  }

  static Preimage unmap_to_u(const Point& point, const Root<F>& of_discriminant) {
    const auto [b, m] = one_plus_eta_r(point);
    const auto& [has_root, root] = of_discriminant;
    const F numerator = root - b;  // X = numerator/m; the other root gives 1/X, and so −t

    // u = χ(sign)·X. The sign is 0 at the identity alone, where t = 1.
    const F sign = x_numerator(numerator, m) * point.x * point.z * sum_of_squares(numerator, m);
    const F n = select(is_zero(sign), F{}, negate_if(~is_square(sign), numerator));
    return {has_root & ~is_zero(m) & ~is_zero(m + n), n, m};  // u = −1 only at −map(0)
  }
};

}  // namespace ellig
