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
  static constexpr std::array<std::array<Uint256, 2>, 8> low_order{{{Uint256{0}, {1}},
                                                                    {x8, y8},
                                                                    {x4, {0}},
                                                                    {x8, minus(y8)},
                                                                    {Uint256{0}, minus({1})},
                                                                    {minus(x8), minus(y8)},
                                                                    {minus(x4), {0}},
                                                                    {minus(x8), y8}}};

  // For each point P + kT, with P of order ℓ, the number k. Two exponentiations, where ℓ(P + kT) would cost ten.
  static Batch<typename L::Word, L> cosets(const Batch<Point, L>& points) {
    return tabulate<L>(points.size(), [&](size_t i) { return coset(points[i]); });
  }

 private:
  // T's Montgomery u; scale·√(that/√−1); and the odd √(A + 2).
  static constexpr F u8 = F::constant(hex("00b8495f16056286fdb1329ceb8d09da6ac49ff1fae35616aeb8413b7c7aebe0"));
  static constexpr F chord = F::constant(hex("0e57070c309d6e8ddf2dbc93241bfdc4f0726447a43feca65093ac9fc1158afd"));
  static constexpr F root_a2 = F::constant(hex("6be4f497f9a9c2afc21fa77ad7f4a6ef635a11c7284a9363e9a248ef9c884415"));

  static typename L::Word coset(const Point& point) {
    // u is a square just on the even cosets. From an odd one move to point + T: the chord through the two points
    // turns the failed root into a root of the new u. Either way √u = s/w.
    const auto u = montgomery_u(point);
    const auto [even, root] = sqrt_ratio(u.top, u.bottom);
    const F x_of_t = F::constant(x8);
    const F s = select(even, root, chord * root * (point.x - x_of_t * point.z) * u.bottom);
    const F w = select(even, F::one(), point.x * x_of_t * (u.top - u8 * u.bottom));
    const Point moved = add_low_order(point, (~even).bit());

    // (s/w, v·w/s) is a half of the point on the 2-isogenous quartic r² = q⁴ + Aq² + 1. There `top` and `bottom`
    // each have one fourfold zero, and their ratio gives a Tate pairing of order 4 that ignores the sign of s.
    const F sw = s * w;
    const F ww = square(w);
    const auto twice_ss = twice(square(s));
    const F r = scale * moved.z * sw;
    const F top = root_a2 * r - moved.x * (twice_ss + ellig::scale<A - 2>(sw) + twice(ww));
    const F bottom = twice(r) + moved.x * (twice_ss + ellig::scale<A>(ww));
    const auto pairing = to_words(quartic_character(top * bottom * square(bottom)));

    // The pairing is √−1 to the power j, on cosets 2j + 1 and 2j + 2.
    const auto is = [&](const Uint256& value) { return equal<L>(pairing, broadcast<L>(value)); };
    const auto j = is(x4).bit() | is(minus({1})).keep(broadcast<L>(2)) | is(minus(x4)).keep(broadcast<L>(3));
    return (j + j + 1 + even.bit()) & 7;
  }
};

}  // namespace ellig
