// P-256, y² = x³ − 3x + b, from NIST SP 800-186.
#pragma once

#include "core/field/montgomery/element.hpp"
#include "core/group/comb.hpp"
#include "core/group/weierstrass.hpp"

namespace ellig::p256 {

struct Prime {
  static constexpr Uint256 modulus = hex("ffffffff00000001000000000000000000000000ffffffffffffffffffffffff");
};

struct Order {
  static constexpr Uint256 modulus = hex("ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551");
};

extern const BaseCombs combs;

template <Lanes L>
struct Curve {
  using F = Residue<Prime, L>;
  using Point = WeierstrassPoint<Curve>;
  using Order = p256::Order;
  static constexpr size_t scalar_bits = 256;
  static constexpr size_t window = 5;
  static constexpr size_t batch = L::batch * lane_count<L>;
  static constexpr const BaseCombs& combs = p256::combs;

  static constexpr int a = -3;
  static constexpr F b = F::constant(hex("5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604b"));
  static constexpr Affine<F> base{F::constant(hex("6b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296")),
                                  F::constant(hex("4fe342e2fe1a7f9b8ee7eb4a7c0f9e162bce33576b315ececbb6406837bf51f5"))};

  // As map/swu.hpp defines them.
  static constexpr F A = F::constant(negated_constant<Prime>({3}));
  static constexpr F B = b;
  static constexpr F Z = F::constant(negated_constant<Prime>({10}));
  static constexpr F root = F::constant(hex("da538e3be1d89b99c978fc675180aab27b8d1ff84c55d5b62ccd3427e433c47f"));

  static auto times_3b(const F& f) { return scale<3>(b * f); }
  static const Point& clear_cofactor(const Point& point) { return point; }
};

}  // namespace ellig::p256
