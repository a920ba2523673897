// Curve25519 (RFC 7748). Points are held in its Edwards form (RFC 8032).
#pragma once

#include "core/curves/curve25519/coset.hpp"
#include "core/field/pseudo_mersenne/element.hpp"
#include "core/group/comb.hpp"

namespace ellig::curve25519 {

struct Prime : PseudoMersennePrime<255, 19> {
  static constexpr Uint256 sqrt_minus_one = hex("2b8324804fc1df0b2b4d00993dfbd7a72f431806ad2fe478c4ee1b274a0ea0b0");
};

struct Order {
  static constexpr Uint256 modulus = hex("1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed");
};

extern const BaseCombs combs;

template <Lanes L>
struct Curve {
  using F = Fp<Prime, L>;
  using Point = EdwardsPoint<Curve>;
  using Order = curve25519::Order;
  static constexpr size_t scalar_bits = 255;  // clamped secrets are not reduced
  static constexpr size_t batch = L::batch * lane_count<L>;
  static constexpr const BaseCombs& combs = curve25519::combs;

  static constexpr int a = -1;
  static constexpr F d = F::constant(hex("52036cee2b6ffe738cc740797779e89800700a4d4141d8ab75eb4dca135978a3"));
  static constexpr uint64_t A = 486662;
  static constexpr F scale = F::constant(hex("0f26edf460a006bbd27b08dc03fc4f7ec5a1d3d14b7d1a82cc6e04aaff457e06"));
  static constexpr std::array base{hex("216936d3cd6e53fec0a4e231fdd6dc5c692cc7609525a7b2c9562d608f25d51a"),
                                   hex("6666666666666666666666666666666666666666666666666666666666666658")};

  // The multiples of T = (x8, y8), a point of order 8.
  static constexpr Uint256 x8 = hex("602a465ff9c6b5d716cc66cdc721b544a3e6c38fec1a1dc7215eb9b93aba2ea3");
  static constexpr Uint256 y8 = hex("7a03ac9277fdc74ec6cc392cfa53202a0f67100d760b3cba4fd84d3d706a17c7");
  static constexpr Uint256 x4 = Prime::sqrt_minus_one;
  static constexpr auto minus = negated_constant<Prime>;
  static constexpr size_t cofactor = 8;
  static constexpr std::array<Uint256, cofactor> low_order_x{{{0}, x8, x4, x8, {0}, minus(x8), minus(x4), minus(x8)}};
  static constexpr std::array<Uint256, cofactor> low_order_y{{{1}, y8, {0}, minus(y8), minus({1}), minus(y8), {0}, y8}};

  // As coset.hpp defines them.
  static constexpr F beta = F::constant(hex("6be4f497f9a9c2afc21fa77ad7f4a6ef635a11c7284a9363e9a248ef9c884415"));
  static constexpr F delta = F::constant(hex("1ccd746e23de43914bafb94282135ed2c5f7c08f4b4b8923500aa8bdc255bb33"));

  static auto cosets(const Batch<Point, L>& points) { return CosetOfEight<Curve>::cosets(points); }
  static Point clear_cofactor(const Point& point) { return times_cofactor(point); }
};

}  // namespace ellig::curve25519
