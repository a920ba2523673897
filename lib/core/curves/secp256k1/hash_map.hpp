// The map for hash-to-curve (RFC 9380, section 8.7). Simplified SWU needs a ≠ 0, so this maps to an isogenous curve
// first, and then applies the isogeny.
#pragma once

#include "core/curves/secp256k1/curve.hpp"
#include "core/map/swu.hpp"

namespace ellig::secp256k1 {

template <Lanes L>
struct HashMap {
  using F = typename Curve<L>::F;
  using Point = typename Curve<L>::Point;

  static constexpr F A = F::constant(hex("3f8731abdd661adca08a5558f0f5d272e953d363cb6f0e5d405447c01a444533"));
  static constexpr F B = F::constant(1771);
  static constexpr F Z = F::constant(negated_constant<Prime>({11}));
  static constexpr F root = F::constant(hex("31fdf302724013e57ad13fb38f842afeec184f00a74789dd286729c8303c4a59"));

  template <class Function>
  static Batch<Point, L> map(size_t size, const Function& t) {
    const auto images = Swu<HashMap>::images(size, t);
    return tabulate<L>(size, [&](size_t i) { return isogeny(images[i]); });
  }

 private:
  // The isogeny of the RFC's appendix E.1, by Vélu's formulas. The points that it sends to the identity have x = k.
  // With d = x − k, the image is ((x + v/d + u/d²)/9, y(1 − v/d² − 2u/d³)/27). In projective coordinates, d = 0 needs
  // no special case.
  static Point isogeny(const Affine<F>& point) {
    static constexpr F k = F::constant(hex("89291c84de3e11f1041da6957255eed5fc964a4df050df221d6ad4ce6ab9c5a5"));
    const F v = twice(scale<3>(square(k)) + A);
    const F u = scale<4>((square(k) + A) * k + B);
    const F d = point.x - k;
    const F ddd = square(d) * d;
    const F vd = v * d;
    return {scale<3>(point.x * ddd + (vd + u) * d), point.y * (ddd - vd - twice(u)), scale<27>(ddd)};
  }
};

}  // namespace ellig::secp256k1
