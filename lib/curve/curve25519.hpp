// Curve25519 (RFC 7748), computed on in its Edwards form (RFC 8032).
#pragma once

#include "curve/montgomery.hpp"
#include "field/batch.hpp"

namespace ellig {

template <Lanes L>
struct Curve25519 {
  using F = Fp<Prime25519, L>;
  using Point = EdwardsPoint<Curve25519>;
  static constexpr size_t scalar_bits = 255;  // clamped secrets are not reduced

  static constexpr int a = -1;
  static constexpr F d = F::constant(hex("52036cee2b6ffe738cc740797779e89800700a4d4141d8ab75eb4dca135978a3"));
  static constexpr uint64_t A = 486662;
  static constexpr F scale = F::constant(hex("0f26edf460a006bbd27b08dc03fc4f7ec5a1d3d14b7d1a82cc6e04aaff457e06"));
  static constexpr std::array base{hex("216936d3cd6e53fec0a4e231fdd6dc5c692cc7609525a7b2c9562d608f25d51a"),
                                   hex("6666666666666666666666666666666666666666666666666666666666666658")};

  // The multiples of T = (x8, y8), a point of order 8.
  static constexpr Uint256 x8 = hex("602a465ff9c6b5d716cc66cdc721b544a3e6c38fec1a1dc7215eb9b93aba2ea3");
  static constexpr Uint256 y8 = hex("7a03ac9277fdc74ec6cc392cfa53202a0f67100d760b3cba4fd84d3d706a17c7");
  static constexpr Uint256 x4 = Prime25519::sqrt_minus_one;
  static constexpr auto minus = negated_constant<Prime25519>;
  static constexpr size_t cofactor = 8;
  static constexpr std::array<Uint256, cofactor> low_order_x{{{0}, x8, x4, x8, {0}, minus(x8), minus(x4), minus(x8)}};
  static constexpr std::array<Uint256, cofactor> low_order_y{{{1}, y8, {0}, minus(y8), minus({1}), minus(y8), {0}, y8}};

  // For each point P + kT, with P of order ℓ, the number k. It costs one exponentiation and one Legendre symbol,
  // a tenth as much as ℓ(P + kT).
  static Batch<typename L::Word, L> cosets(const Batch<Point, L>& points) {
    const auto values = tabulate<L>(points.size(), [&](size_t i) { return miller_function(points[i]); });
    const auto powers = root_powers<F>(points.size(), [&](size_t i) { return values[i].f; });
    return tabulate<L>(points.size(), [&](size_t i) { return coset(points[i], values[i], powers[i]); });
  }

 private:
  // In Montgomery form 2T is (1, β), where β² = A + 2.
  static constexpr F beta = F::constant(hex("6be4f497f9a9c2afc21fa77ad7f4a6ef635a11c7284a9363e9a248ef9c884415"));

  // For each k mod 4, the line H = α(v + β) + γ(u − 1).
  static constexpr std::array<Uint256, 4> alpha{
      {hex("2d1ba28cf480895f4ba2dc75d7adee088d546448d8258f6e27897f0355b98235"),
       {0},
       hex("31ad1d74aa59a7ad700d20793cb4ae52bed2fc4b6ba8d5f5ab6b8d551a48ca4f"),
       {0}}};
  static constexpr std::array gamma{hex("0b0ea6ddc3c086bfb0d01c0557644fb61c512199c38d7098c99edfe5fc98ad52"),
                                    hex("1ccd746e23de43914bafb94282135ed2c5f7c08f4b4b8923500aa8bdc255bb33"),
                                    hex("5294b22c9ccb8f0871a7f4f59527cae22eb32755ed249067a94e9303d171d93b"),
                                    hex("588ae64a6dadfd22895d91c7ef9b9b67fb6e021abafe13b9ccc6ce53bb0c9851")};

  // f = (v − βu)²/u has divisor 4(2T) − 4(O), so its quartic character is a Tate pairing: √−1 to the power k.
  struct MillerValue {
    F w, v, f;  // a denominator, then wv and w⁴f
  };

  static MillerValue miller_function(const Point& point) {
    const auto [n, m] = montgomery_u(point);
    const F w = m * point.x;
    const F scaled_z = scale * point.z;
    return {w, scaled_z * n, n * m * square(w * (scaled_z - beta * point.x))};
  }

  // `power` is root_power(f). Beside the character it gives ρ with ρ² = √−1^k·f, which lifts the point to a fourfold
  // cover of the curve, where the last bit of k is a quadratic character: that of
  //     H/(u − 1) + L/ρ.
  // L = v − β − (β − 1)(u − 1) joins the two halves Q, Q′ of 2T that lie in GF(p²). H is the trace of λ times the
  // tangent at Q, with λ scaled so that the sum is the square of a sum of two conjugates, and chosen so that it has no
  // rational zero outside the points of low order.
  static typename L::Word coset(const Point& point, const MillerValue& miller, const F& power) {
    const auto& [w, v, f] = miller;
    const F u_minus_one = twice(point.x * point.y);  // times w
    const F rho = power * f;
    const auto character = to_words(rho * power);
    const auto is = [&](const Uint256& value) { return equal<L>(character, broadcast<L>(value)); };
    const auto k = is(x4).bit() | is(minus({1})).keep(broadcast<L>(2)) | is(minus(x4)).keep(broadcast<L>(3));

    const F h = F::from_words(choose<L>(alpha, k)) * (v + beta * w) + F::from_words(choose<L>(gamma, k)) * u_minus_one;
    const F l = v + u_minus_one - beta * (w + u_minus_one);
    return k | (~is_square((point.z - point.y) * point.y * (h * rho + l * w * u_minus_one))).keep(broadcast<L>(4));
  }
};

}  // namespace ellig
