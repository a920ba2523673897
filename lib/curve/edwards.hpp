// The group law of a·x² + y² = 1 + d·x²y², a = ±1, in the extended coordinates of Hisil, Wong, Carter and Dawson,
// "Twisted Edwards Curves Revisited". With a square and d not, the formulas have no exceptions.
//
// A curve C supplies the field F, the constants a and d, its base point, its cofactor, and its points of low order.
#pragma once

#include <tuple>

#include "field/roots.hpp"

namespace ellig {

// x = X/Z, y = Y/Z, xy = T/Z
template <class C>
struct EdwardsPoint {
  using F = typename C::F;
  using L = typename F::L;

  // A point made ready to be added: (y + x, y − x, 2dxy) if a = −1, and (x, y, dxy) if a = 1.
  struct AffineAddend {
    F p, q, r;
  };
  struct Addend {
    AffineAddend scaled;
    F z;
  };

  F x, y, z, t;

  static EdwardsPoint identity() { return {F{}, F::one(), F::one(), F{}}; }
  static EdwardsPoint from_affine(const F& x, const F& y) { return {x, y, F::one(), x * y}; }
  static EdwardsPoint from_fractions(const F& x_top, const F& x_bottom, const F& y_top, const F& y_bottom) {
    return {x_top * y_bottom, y_top * x_bottom, x_bottom * y_bottom, x_top * y_top};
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

  friend AffineAddend negate_if(Mask<L> condition, const AffineAddend& a) {
    if constexpr (C::a == -1) {
      return {select(condition, a.q, a.p), select(condition, a.p, a.q), negate_if(condition, a.r)};
    } else {
      return {negate_if(condition, a.p), a.q, negate_if(condition, a.r)};
    }
  }
  friend Addend negate_if(Mask<L> condition, const Addend& a) { return {negate_if(condition, a.scaled), a.z}; }
  friend EdwardsPoint negate_if(Mask<L> condition, const EdwardsPoint& a) {
    return {negate_if(condition, a.x), a.y, a.z, negate_if(condition, a.t)};
  }
  friend EdwardsPoint operator-(const EdwardsPoint& a) { return {-a.x, a.y, a.z, -a.t}; }

  friend EdwardsPoint operator+(const EdwardsPoint& a, const AffineAddend& b) { return a.plus(b, a.z); }
  friend EdwardsPoint operator+(const EdwardsPoint& a, const Addend& b) { return a.plus(b.scaled, a.z * b.z); }
  friend EdwardsPoint operator+(const EdwardsPoint& a, const EdwardsPoint& b) { return a + b.addend(); }

  // 2^count times the point, for a count of at least 1. Doubling never reads T, so only the last one writes it.
  [[nodiscard, gnu::noinline]] EdwardsPoint doubled(size_t count) const {
    F last_x = x;
    F last_y = y;
    F last_z = z;
    while (true) {
      const F xx = square(last_x);
      const F yy = square(last_y);
      const auto both = yy + xx;
      const auto gap = yy - xx;
      const F e = square(last_x + last_y) - both;
      const auto& g = std::get < C::a == 1 ? 0 : 1 > (std::tie(both, gap));  // Y² + aX²
      const auto& h = std::get < C::a == 1 ? 1 : 0 > (std::tie(both, gap));  // Y² − aX²
      const auto f = twice(square(last_z)) - g;
      if (--count == 0) return {e * f, g * h, f * g, e * h};
      last_x = e * f;
      last_y = g * h;
      last_z = f * g;
    }
  }

 private:
  // zz is the product of the two points' Z.
  [[nodiscard, gnu::noinline]] EdwardsPoint plus(const AffineAddend& b, const F& zz) const {
    const auto finish = [c = t * b.r](const auto& e, const auto& h, const auto& zs) {
      const auto f = zs - c;
      const auto g = zs + c;
      return EdwardsPoint{e * f, g * h, f * g, e * h};
    };
    if constexpr (C::a == -1) {
      const F sums = (y + x) * b.p;
      const F gaps = (y - x) * b.q;
      return finish(sums - gaps, sums + gaps, twice(zz));
    } else {
      const F xs = x * b.p;
      const F ys = y * b.q;
      return finish((x + y) * (b.p + b.q) - (xs + ys), ys - xs, zz);
    }
  }
};

template <class C>
Mask<typename C::F::L> is_identity(const EdwardsPoint<C>& point) {
  return is_zero(point.y - point.z);
}

// The order divides 4 just if xy = 0, and is 8 just if doubling makes y zero.
template <class C>
Mask<typename C::F::L> has_low_order(const EdwardsPoint<C>& point) {
  if constexpr (C::cofactor == 8) {
    static_assert(C::a == -1);
    return is_zero(point.t * (square(point.x) + square(point.y)));
  } else {
    return is_zero(point.t);
  }
}

// point + k·T, where T generates the points of low order, and k is read modulo their number.
template <class C>
EdwardsPoint<C> add_low_order(const EdwardsPoint<C>& point, typename C::F::L::Word k) {
  using F = typename C::F;
  using L = typename F::L;
  const Words<L> x = choose<L>(C::low_order_x, k);
  const Words<L> y = choose<L>(C::low_order_y, k);
  return point + EdwardsPoint<C>::from_affine(F::from_words(x), F::from_words(y)).addend().scaled;
}

}  // namespace ellig
