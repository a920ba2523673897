// The simplified Shallue–van de Woestijne–Ulas map onto y² = g(x) = x³ + Ax + B, as in section 6.6.2 of RFC 9380, over
// a field with p = 3 mod 4; and its preimages.
//
// With s = Zt², the candidates for x are x₁(s) = −(B/A)(1 + 1/(s² + s)) and x₂(s) = s·x₁(s) = x₁(1/s). Since
// g(x₂) = s³·g(x₁) and s is not a square, exactly one of them is on the curve. y gets the sign of t.
#pragma once

#include "core/group/weierstrass.hpp"

namespace ellig {

// K supplies the field F, and the constants A, B, Z and root = √−Z.
template <class K>
struct Swu {
  using F = typename K::F;
  using L = typename F::L;
  static constexpr size_t slots = 4;

  template <class Function>
  static Batch<Affine<F>, L> images(size_t size, const Function& t_of) {
    const auto t = tabulate<L>(size, t_of);
    const auto s = tabulate<L>(size, [&](size_t i) -> F { return K::Z * square(t[i]); });
    const auto sums = tabulate<L>(size, [&](size_t i) -> F { return square(s[i]) + s[i]; });

    // Where s² + s is 0, x₁ is B/ZA.
    const auto reciprocals =
        inverses<F>(size, [&](size_t i) { return K::A * select(is_zero(sums[i]), K::Z, F(-sums[i])); });
    const auto x1 = tabulate<L>(size, [&](size_t i) -> F { return K::B * (sums[i] + F::one()) * reciprocals[i]; });
    const auto roots = square_roots<F>(size, [&](size_t i) { return (square(x1[i]) + K::A) * x1[i] + K::B; });
    return tabulate<L>(size, [&](size_t i) {
      const auto& [is_first, root] = roots[i];  // otherwise root² = −g(x₁)
      const F y = select(is_first, root, root * K::root * s[i] * t[i]);
      return Affine<F>{select(is_first, x1[i], s[i] * x1[i]), with_sign(y, is_odd(t[i]))};
    });
  }

  // B²(k² − 4k), the discriminant of the quadratic that `preimages` solves.
  static F discriminant(const F& x, const typename L::Word& /*slot*/) {
    const F kb = K::B + K::A * x;
    return kb * (kb - scale<4>(K::B));
  }

  // The preimage of each point in slot(i), which is read modulo 4.
  //
  // x₁(s) = x exactly when ks² + ks + 1 = 0, where k = 1 + Ax/B. Bit 0 of the slot chooses one of the two roots s. Bit
  // 1 chooses between s, which gives x as x₁, and ks, which is the inverse of the other root and so gives x as x₂.
  template <class Slot>
  static Batch<Root<F>, L> preimages(const Batch<Affine<F>, L>& points, const Slot& slot) {
    const size_t size = points.size();
    const auto kb = tabulate<L>(size, [&](size_t i) -> F { return K::B + K::A * points[i].x; });  // kB
    const auto roots = square_roots<F>(size, [&](size_t i) { return discriminant(points[i].x, slot(i)); });
    const auto reciprocals = inverses<F>(
        size, [&](size_t i) { return twice(K::Z) * select(Mask<L>::from_low_bit(slot(i) >> 1), K::B, kb[i]); });
    auto t = square_roots<F>(size, [&](size_t i) {
      return (negate_if(Mask<L>::from_low_bit(slot(i)), roots[i].value) - kb[i]) * reciprocals[i];
    });
    for (size_t i = 0; i < size; ++i) {
      const auto is_repeat = is_zero(roots[i].value) & Mask<L>::from_low_bit(slot(i));
      t[i] = {roots[i].exists & t[i].exists & ~is_repeat & ~is_zero(t[i].value),
              with_sign(t[i].value, is_odd(points[i].y))};
    }
    return t;
  }
};

}  // namespace ellig
