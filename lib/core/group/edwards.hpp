// The group law of a·x² + y² = 1 + d·x²y², a = ±1, in the extended coordinates of Hisil, Wong, Carter and Dawson,
// "Twisted Edwards Curves Revisited". With a square and d not, the formulas have no exceptions.
//
// C is an EdwardsCurve. That cannot be a constraint here, because C is still incomplete where it names this as its
// Point.
#pragma once

#include <tuple>

#include "core/group/edwards_four_way.hpp"

namespace ellig {

// x = X/Z, y = Y/Z, xy = T/Z
template <class C>
struct EdwardsPoint {
  using F = typename C::F;
  using L = typename F::L;
  using Spread = FourWayEdwards<C>;

  // A point in the form that is cheapest to add: (y + x, y − x, 2dxy) if a = −1, and (x, y, dxy) if a = 1.
  struct AffineAddend {
    F p, q, r;

    void negate_if(Mask<L> condition) {
      if constexpr (C::a == -1) {
        swap_if(condition, p, q);
      } else {
        assign_if(condition, p, -p);
      }
      assign_if(condition, r, -r);
    }
  };
  struct Addend {
    AffineAddend scaled;
    F z;

    void negate_if(Mask<L> condition) { scaled.negate_if(condition); }
  };

  static constexpr bool affine_has_identity = true;

  F x, y, z, t;

  static EdwardsPoint identity() { return {F{}, F::one(), F::one(), F{}}; }
  static EdwardsPoint from_affine(const F& x, const F& y) { return {x, y, F::one(), x * y}; }
  static EdwardsPoint from_fractions(const F& x_numerator, const F& x_denominator, const F& y_numerator,
                                     const F& y_denominator) {
    return {x_numerator * y_denominator, y_numerator * x_denominator, x_denominator * y_denominator,
            x_numerator * y_numerator};
  }
  static EdwardsPoint base() { return from_affine(F::constant(C::base[0]), F::constant(C::base[1])); }

  [[nodiscard]] Addend addend() const {
    if constexpr (C::a == -1) {
      return {{y + x, y - x, twice(t) * C::d}, z};
    } else {
      return {{x, y, t * C::d}, z};
    }
  }

  [[nodiscard]] AffineAddend affine_addend(const F& z_inverse) const {
    return EdwardsPoint{x * z_inverse, y * z_inverse, F::one(), t * z_inverse}.addend().scaled;
  }

  friend EdwardsPoint operator-(const EdwardsPoint& a) { return {-a.x, a.y, a.z, -a.t}; }

  void operator+=(const AffineAddend& b) { add(b, z, true); }
  void operator+=(const Addend& b) { add_then_double(b, 0); }

  void add_then_double(const Addend& b, size_t count) {
    add(b.scaled, z * b.z, count == 0);
    double_repeatedly(count);
  }

  friend EdwardsPoint operator+(EdwardsPoint a, const EdwardsPoint& b) {
    a += b.addend();
    return a;
  }
  friend EdwardsPoint operator-(const EdwardsPoint& a, const EdwardsPoint& b) { return a + -b; }

  // Multiplies by 2^count. Doubling never reads T, so only the last one writes it.
  [[gnu::noinline]] void double_repeatedly(size_t count) {
    for (; count > 0; --count) {
      const auto sum = x + y;
      const auto yy = lazy_square(y);
      const auto xx = lazy_square(x);
      const auto zz = lazy_square(z);
      const auto both = yy + xx;
      const auto gap = yy - xx;
      const auto& g = std::get < C::a == 1 ? 0 : 1 > (std::tie(both, gap));  // Y² + aX²
      const auto& h = std::get < C::a == 1 ? 1 : 0 > (std::tie(both, gap));  // Y² − aX²
      const auto sum_squared = lazy_square(sum);
      const auto f = twice(zz) - g;
      complete(F(sum_squared - both), f, g, h, count == 1);
    }
  }

 private:
  // The last step of both addition and doubling, whose result is x = e/g and y = h/f.
  [[gnu::always_inline]] void complete(const auto& e, const auto& f, const auto& g, const auto& h, bool with_t) {
    rebuild(z, [&] { return f * g; });
    rebuild(y, [&] { return g * h; });
    rebuild(x, [&] { return e * f; });
    if (with_t) rebuild(t, [&] { return e * h; });
  }

  // zz is the product of the two points' Z.
  [[gnu::noinline]] void add(const AffineAddend& b, const F& zz, bool with_t) {
    if constexpr (C::a == -1) {
      const auto sum = y + x;
      const auto gap = y - x;
      const auto c = lazy_product(t, b.r);
      const auto sums = lazy_product(sum, b.p);
      const auto f = twice(zz) - c;
      const auto g = twice(zz) + c;
      const auto gaps = lazy_product(gap, b.q);
      complete(sums - gaps, f, g, sums + gaps, with_t);
    } else {
      const auto xs = lazy_product(x, b.p);
      const auto ys = lazy_product(y, b.q);
      const auto c = lazy_product(t, b.r);
      const auto cross = lazy_product(x + y, b.p + b.q);
      complete(cross - (xs + ys), zz - c, zz + c, ys - xs, with_t);
    }
  }
};

template <class C>
Mask<typename C::F::L> is_identity(const EdwardsPoint<C>& point) {
  return is_zero(point.y - point.z);
}

// A point's order divides 4 exactly when xy = 0. It is 8 exactly when the point's double has y = 0, that is, when
// x² + y² = 0.
template <class C>
Mask<typename C::F::L> has_low_order(const EdwardsPoint<C>& point) {
  if constexpr (C::cofactor == 8) {
    static_assert(C::a == -1);
    return is_zero(point.t * (square(point.x) + square(point.y)));
  } else {
    return is_zero(point.t);
  }
}

template <class C>
EdwardsPoint<C> times_cofactor(EdwardsPoint<C> point) {
  point.double_repeatedly(std::bit_width(C::cofactor) - 1);
  return point;
}

// point + k·T, where T generates the points of low order, and k is read modulo their number.
template <class C>
EdwardsPoint<C> add_low_order(EdwardsPoint<C> point, typename C::F::L::Word k) {
  using F = typename C::F;
  using L = typename F::L;
  const Words<L> x = choose<L>(C::low_order_x, k);
  const Words<L> y = choose<L>(C::low_order_y, k);
  point += EdwardsPoint<C>::from_affine(F::from_words(x), F::from_words(y)).addend().scaled;
  return point;
}

}  // namespace ellig
