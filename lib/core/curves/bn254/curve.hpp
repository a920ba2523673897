// BN254, the Barreto–Naehrig curve of Ethereum's EIP-196 and EIP-197. G1 is y² = x³ + 3 over GF(p), and G2 is the
// subgroup of the same order on its twist y² = x³ + 3/ξ over GF(p²), where ξ = 9 + i.
#pragma once

#include "core/field/montgomery/element.hpp"
#include "core/group/comb.hpp"
#include "core/group/endomorphism.hpp"
#include "core/group/weierstrass.hpp"

namespace ellig::bn254 {

// p = 36z⁴ + 36z³ + 24z² + 6z + 1, and the order is p − 6z².
inline constexpr uint64_t z = 4965661367192848881;

struct Prime {
  static constexpr Uint256 modulus = hex("30644e72e131a029b85045b68181585d97816a916871ca8d3c208c16d87cfd47");
};

struct Order {
  static constexpr Uint256 modulus = hex("30644e72e131a029b85045b68181585d2833e84879b9709143e1f593f0000001");
};

// The non-adjacent form of a public number, lowest digit first: each digit is 0 or ±1, and no two neighbours are both
// nonzero.
consteval std::array<int, 66> signed_bits(Uint256 number) {
  std::array<int, 66> digits{};
  for (int& digit : digits) {
    digit = number[0] % 2 == 0 ? 0 : 2 - static_cast<int>(number[0] % 4);
    number = shifted_right(digit < 0 ? add_multiple(number, {1}, 1).value : number, 1);
  }
  return digits;
}

inline constexpr std::array z_digits = signed_bits({z});
inline constexpr size_t z_length = 63;
static_assert(z_digits[z_length - 1] == 1 && z_digits[z_length] == 0);

extern const BaseCombs g1_combs, g2_combs;

template <Lanes L>
struct Group {
  using Order = bn254::Order;
  static constexpr int a = 0;
  static constexpr size_t scalar_bits = 254;
  static constexpr size_t window = 4;
  static constexpr size_t batch = L::batch * lane_count<L> / 2;  // halved to limit the use of the stack

  // The lattice for λ = 36z³ + 18z² + 6z + 1. In both groups, (x, y) ↦ (βx, y) multiplies by this λ.
  static constexpr Lattice lattice{.a1 = {2 * z + 1},
                                   .b1 = hex("6f4d8248eeb859fc8211bbeb7d4f1128"),
                                   .a2 = hex("6f4d8248eeb859fd0be4e1541221250b"),
                                   .b2 = {2 * z + 1}};
};

template <Lanes L>
struct G1 : Group<L> {
  using F = Residue<Prime, L>;
  using Point = WeierstrassPoint<G1>;
  static constexpr const BaseCombs& combs = g1_combs;

  static constexpr F b = F::constant(3);
  static constexpr Affine<F> base{F::constant(1), F::constant(2)};
  static constexpr F beta = F::constant(hex("59e26bcea0d48bacd4f263f1acdb5c4f5763473177fffffe"));

  // As map/svdw.hpp defines them.
  static constexpr F c1 = F::constant(4);
  static constexpr F c3 = F::constant(hex("16789af3a83522eb353c98fc6b36d713d5d8d1cc5dffffffa"));
  static constexpr F c4 = F::constant(hex("10216f7ba065e00de81ac1e7808072c9dd2b2385cd7b438469602eb24829a9bd"));

  static auto times_3b(const F& f) { return scale<9>(f); }
  static const Point& clear_cofactor(const Point& point) { return point; }
};

template <Lanes L>
struct G2 : Group<L> {
  using F = Fp2<Residue<Prime, L>>;
  using Point = WeierstrassPoint<G2>;
  static constexpr const BaseCombs& combs = g2_combs;

  static constexpr F b = F::constant(hex("2b149d40ceb8aaae81be18991be06ac3b5b4c5e559dbefa33267e6dc24a138e5"),
                                     hex("009713b03af0fed4cd2cafadeed8fdf4a74fa084e52d1852e4a2bd0685c315d2"));
  static constexpr Affine<F> base{F::constant(hex("1800deef121f1e76426a00665e5c4479674322d4f75edadd46debd5cd992f6ed"),
                                              hex("198e9393920d483a7260bfb731fb5d25f1aa493335a9e71297e485b7aef312c2")),
                                  F::constant(hex("12c85ea5db8c6deb4aab71808dcb408fe3d1e7690c43d37b4ce6cc0166fa7daa"),
                                              hex("090689d0585ff075ec9e99ad690c3395bc4b313370b38ef355acdadcd122975b"))};
  static constexpr auto beta =
      F::Base::constant(hex("30644e72e131a0295e6dd9e7e0acccb0c28f069fbb966e3de4bd44e5607cfd48"));

  // As map/svdw.hpp defines them.
  static constexpr F c1 = F::constant(hex("2b149d40ceb8aaae81be18991be06ac3b5b4c5e559dbefa33267e6dc24a138e6"),
                                      hex("009713b03af0fed4cd2cafadeed8fdf4a74fa084e52d1852e4a2bd0685c315d2"));
  static constexpr F c3 = F::constant(hex("29fd332ab7260112b801fa95b21af64e2e6da55f90a3e510fcbe57377b5ca1ec"),
                                      hex("303d1eff1426764bf8408aee24ba0b865e76f77b1267a846b1e9154d01565034"));
  static constexpr F c4 = F::constant(hex("17365bbe63b1d2078632fe0eb2ac5a41b4e6a9c08b98676721010b008d4eaf99"),
                                      hex("0f57ffe5fc79e19cd689d7aa4209cad8fe164d7f4694786b388732a995d03755"));

  // As field/tower/dodecic.hpp defines them.
  static constexpr std::array frobenius_constants{
      F::constant(hex("1284b71c2865a7dfe8b99fdd76e68b605c521e08292f2176d60b35dadcc9e470"),
                  hex("246996f3b4fae7e6a6327cfe12150b8e747992778eeec7e5ca5cf05f80f362ac")),
      F::constant(hex("2fb347984f7911f74c0bec3cf559b143b78cc310c2c3330c99e39557176f553d"),
                  hex("16c9e55061ebae204ba4cc8bd75a079432ae2a1d0b7c9dce1665d51c640fcba2")),
      F::constant(hex("063cf305489af5dcdc5ec698b6e2f9b9dbaae0eda9c95998dc54014671a0135a"),
                  hex("07c03cbcac41049a0704b5a7ec796f2b21807dc98fa25bd282d37f632623b0e3")),
      F::constant(hex("05b54f5e64eea80180f3c0b75a181e84d33365f7be94ec72848a1f55921ea762"),
                  hex("2c145edbe7fd8aee9f3a80b03b0b1c923685d2ea1bdec763c13b4711cd2b8126")),
      F::constant(hex("0183c1e74f798649e93a3661a4353ff4425c459b55aa1bd32ea2c810eab7692f"),
                  hex("12acf2ca76fd0675a27fb246c7729f7db080cb99678e2ac024c6b8ee6e0c2c4b"))};

  template <class Coefficient>
  [[gnu::always_inline]] static auto times_xi(const Fp2<Coefficient>& f) {
    return Fp2{scale<9>(f.re) - f.im, scale<9>(f.im) + f.re};
  }
  static auto times_3b(const F& f) { return scale<3>(b * f); }

  // The endomorphism ψ: the Frobenius map, carried over to the twist. On G2 it multiplies by p.
  [[gnu::noinline]] static Point psi(const Point& point) {
    return {conjugate(point.x) * frobenius_constants[1], conjugate(point.y) * frobenius_constants[2],
            conjugate(point.z)};
  }

  // (z + 3zψ + zψ² + ψ³)P: Fuentes-Castañeda, Knapp and Rodríguez-Henríquez, "Faster Hashing to G2".
  static Point clear_cofactor(const Point& point) {
    const Point zp = times_z(point);
    return zp + psi(zp + zp + zp + psi(zp + psi(point)));
  }

  // Returns the component of each point that lies in G2. clear_cofactor removes the other component, but also
  // multiplies this one by z + 3zp + zp² + p³. The scalar is the inverse of that factor modulo the order.
  static Batch<Point, L> project(const Batch<Point, L>& points) {
    Bytes32 scalar;
    store_natural(scalar.data(), hex("30644e72e131a0295e6dd9e7e0acccb0c28f069fbb966e3f8236b51f1ef338ef"));
    auto cleared = tabulate<L>(points.size(), [&](size_t i) { return clear_cofactor(points[i]); });
    multiply_each<G2>(cleared, repeated(scalar, points.size() * lane_count<L>));
    return cleared;
  }

  // P is in G2 exactly when (z + 1 + zψ + zψ² − 2zψ³)P = 0: Dai, Lin, Zhao and Zhou, "Fast Subgroup Membership Testings
  // for G1, G2 and GT on Pairing-friendly Curves".
  static Mask<L> in_subgroup(const Point& point) {
    const Point zp = times_z(point);
    return is_identity(point + zp + psi(zp + psi(zp - psi(zp + zp))));
  }

 private:
  [[gnu::noinline]] static Point times_z(const Point& point) {
    Point multiple = point;
    for (size_t done = z_length - 1, bit = done; bit-- > 0;) {
      if (z_digits[bit] == 0) continue;  // z is odd, so no doublings are left over at the end
      multiple.double_repeatedly(std::exchange(done, bit) - bit);
      multiple += z_digits[bit] > 0 ? point : -point;
    }
    return multiple;
  }
};

}  // namespace ellig::bn254
