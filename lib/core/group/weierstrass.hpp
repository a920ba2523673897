// The group law of y² = x³ + ax + b, for a curve of odd order with a = 0 or −3. The formulas are complete: they are
// right for every pair of points, so nothing branches on special cases.
//
// C is a WeierstrassCurve. That cannot be a constraint here, because C is still incomplete where it names this as its
// Point.
#pragma once

#include "core/field/tower/quadratic.hpp"
#include "core/group/weierstrass_four_way.hpp"

namespace ellig {

template <class F>
struct Affine {
  F x, y;

  void negate_if(MaskOf<F> condition) { y = ellig::negate_if(condition, y); }
};

// y², for a point with this x.
template <class C, class F = typename C::F>
F right_side(const F& x) {
  static_assert(C::a == 0 || C::a == -3);
  static constexpr F three = F::constant(3);
  if constexpr (C::a == 0) {
    return square(x) * x + C::b;
  } else {
    return (square(x) - three) * x + C::b;
  }
}

// x = X/Z and y = Y/Z. The identity is (0 : 1 : 0).
template <class C>
struct WeierstrassPoint {
  using F = typename C::F;
  using L = typename F::L;
  using Spread = FourWayWeierstrass<C>;
  using Addend = WeierstrassPoint;
  using AffineAddend = Affine<F>;
  static constexpr bool affine_has_identity = false;

  F x, y, z;

  static WeierstrassPoint identity() { return {F{}, F::one(), F{}}; }
  static WeierstrassPoint from_affine(const Affine<F>& point) { return {point.x, point.y, F::one()}; }
  static WeierstrassPoint base() { return from_affine(C::base); }

  [[nodiscard]] const Addend& addend() const { return *this; }
  [[nodiscard]] Affine<F> affine_addend(const F& z_inverse) const { return {x * z_inverse, y * z_inverse}; }

  void negate_if(Mask<L> condition) { y = ellig::negate_if(condition, y); }
  friend WeierstrassPoint operator-(const WeierstrassPoint& p) { return {p.x, -p.y, p.z}; }

  [[gnu::noinline]] friend WeierstrassPoint operator+(const WeierstrassPoint& p, const WeierstrassPoint& q) {
    return from_products(p.x * q.x, p.y * q.y, p.z * q.z, sum_of_products(p.x, q.y, q.x, p.y),
                         sum_of_products(p.y, q.z, q.y, p.z), sum_of_products(p.x, q.z, q.x, p.z));
  }
  [[gnu::noinline]] friend WeierstrassPoint operator+(const WeierstrassPoint& p, const Affine<F>& q) {
    return from_products(p.x * q.x, p.y * q.y, p.z, sum_of_products(p.x, q.y, q.x, p.y), p.y + q.y * p.z,
                         p.x + q.x * p.z);
  }
  friend WeierstrassPoint operator-(const WeierstrassPoint& p, const WeierstrassPoint& q) { return p + -q; }

  void operator+=(const WeierstrassPoint& other) { *this = *this + other; }
  void operator+=(const Affine<F>& other) { *this = *this + other; }
  void add_unless(Mask<L> skip, const Affine<F>& other) { *this = select(skip, *this, *this + other); }

  void add_then_double(const WeierstrassPoint& other, size_t count) {
    *this += other;
    if (count > 0) double_repeatedly(count);
  }

  // (x, y) ↦ (βx, y), where β is a cube root of 1.
  [[nodiscard]] WeierstrassPoint endomorphism() const { return {x * C::beta, y, z}; }

  // Multiplies by 2^count. It converts to Jacobian coordinates, x = X/Z² and y = Y/Z³, where doubling is cheapest. That
  // is right for every point, except that the identity comes out as (0 : 0 : 0), which the last line repairs.
  [[gnu::noinline]] void double_repeatedly(size_t count) {
    F jx = x * z;
    F w = twice(y * square(z));  // 2Y
    for (size_t i = 0; i < count; ++i) {
      const auto lazy_m = slope_top(jx);
      const F ww = square(w);
      const F m = lazy_m;
      const F s = jx * ww;
      const F mm = square(m);
      const F next_z = z * w;
      const F gap = scale<3>(s) - mm;
      jx = mm - twice(s);
      const F product = m * gap;
      const F wwww = square(ww);
      z = next_z;
      w = twice(product) - wwww;
    }
    // Convert back. Since w is 2Y, the other two coordinates are doubled to match.
    const F two_z = twice(z);
    *this = {jx * two_z, select(is_zero(z), F::one(), w), square(z) * two_z};
  }

 private:
  // 3X² + aZ⁴, the numerator of the tangent's slope.
  [[nodiscard, gnu::always_inline]] auto slope_top(const F& jx) const {
    if constexpr (C::a == 0) {
      return scale<3>(square(jx));
    } else {
      const F zz = square(z);
      return scale<3>(jx - zz) * (jx + zz);
    }
  }

  // Renes, Costello and Batina, "Complete addition formulas for prime order elliptic curves", section 3.1. Here xx is
  // X₁X₂, xy is X₁Y₂ + X₂Y₁, and so on.
  [[gnu::always_inline]] static WeierstrassPoint from_products(const F& xx, const F& yy, const F& zz, const F& xy,
                                                               const F& yz, const F& xz) {
    const auto finish = [&](const auto& u, const F& v, const F& w) __attribute__((always_inline)) {
      const F sum = yy + u;
      const F gap = yy - u;
      return WeierstrassPoint{sum_of_products(xy, gap, -yz, v), sum_of_products(sum, gap, w, v),
                              sum_of_products(yz, sum, xy, w)};
    };
    // u = a·xz + 3b·zz, v = a·xx + 3b·xz − a²·zz and w = 3xx + a·zz.
    if constexpr (C::a == 0) {
      return finish(C::times_3b(zz), C::times_3b(xz), scale<3>(xx));
    } else {
      return finish(C::times_3b(zz) - scale<3>(xz), C::times_3b(xz) - scale<3>(xx + scale<3>(zz)), scale<3>(xx - zz));
    }
  }
};

template <class C>
Mask<typename C::F::L> is_identity(const WeierstrassPoint<C>& point) {
  return is_zero(point.z);
}

// The identity becomes (0, 0), which is not on the curve.
template <class C, Lanes L>
Batch<Affine<typename C::F>, L> to_affine(const Batch<WeierstrassPoint<C>, L>& points) {
  return affine_addends(points);
}

// The result of `lift`, which finds the point with a given x and sign of y, if there is one.
template <class F>
struct Lifted {
  MaskOf<F> exists;
  Affine<F> point;
};

template <class C, class Abscissa, class Sign, class F = typename C::F, class L = typename F::L>
Batch<Lifted<F>, L> lift(size_t size, const Abscissa& x_of, const Sign& is_y_odd) {
  const auto x = tabulate<L>(size, [&](size_t i) -> F { return x_of(i); });
  const auto y = square_roots<F>(size, [&](size_t i) { return right_side<C>(x[i]); });
  return tabulate<L>(size, [&](size_t i) {
    return Lifted<F>{y[i].exists, {x[i], with_sign(y[i].value, is_y_odd(i))}};
  });
}

}  // namespace ellig
