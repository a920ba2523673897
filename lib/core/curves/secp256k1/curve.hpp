// secp256k1, y² = x³ + 7, from SEC 2.
#pragma once

#include "core/field/montgomery/element.hpp"
#include "core/group/comb.hpp"
#include "core/group/endomorphism.hpp"
#include "core/group/weierstrass.hpp"

namespace ellig::secp256k1 {

struct Prime {
  static constexpr Uint256 modulus = hex("fffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2f");
};

struct Order {
  static constexpr Uint256 modulus = hex("fffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141");
};

extern const BaseCombs combs;

template <Lanes L>
struct Curve {
  using F = Residue<Prime, L>;
  using Point = WeierstrassPoint<Curve>;
  using Order = secp256k1::Order;
  static constexpr size_t scalar_bits = 256;
  static constexpr size_t window = 4;
  static constexpr size_t batch = L::batch * lane_count<L>;
  static constexpr const BaseCombs& combs = secp256k1::combs;

  static constexpr int a = 0;
  static constexpr int small_b = 7;
  static constexpr F b = F::constant(small_b);
  static constexpr Affine<F> base{F::constant(hex("79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798")),
                                  F::constant(hex("483ada7726a3c4655da4fbfc0e1108a8fd17b448a68554199c47d08ffb10d4b8"))};
  static constexpr F root_of_minus_three =
      F::constant(hex("0a2d2ba93507f1df233770c2a797962cc61f6d15da14ecd47d8d27ae1cd5f852"));

  // (x, y) ↦ (βx, y) multiplies by λ = 0x5363ad4cc05c30e0a5261c028812645a122e22ea20816678df02967c1b23bd72.
  static constexpr F beta = F::constant(hex("7ae96a2b657c07106e64479eac3434e99cf0497512f58995c1396c28719501ee"));
  static constexpr Lattice lattice{.a1 = hex("3086d221a7d46bcde86c90e49284eb15"),
                                   .b1 = hex("e4437ed6010e88286f547fa90abfe4c3"),
                                   .a2 = hex("114ca50f7a8e2f3f657c1108d9d44cfd8"),
                                   .b2 = hex("3086d221a7d46bcde86c90e49284eb15")};

  static auto times_3b(const F& f) { return scale<3 * small_b>(f); }
  static const Point& clear_cofactor(const Point& point) { return point; }
};

}  // namespace ellig::secp256k1
