// Curve1174, x² + y² = 1 − 1174x²y², from Bernstein, Hamburg, Krasnova and Lange, "Elligator: Elliptic-curve points
// indistinguishable from uniform random strings".
#pragma once

#include "core/field/pseudo_mersenne/element.hpp"
#include "core/group/comb.hpp"
#include "core/group/edwards.hpp"

namespace ellig::curve1174 {

struct Prime : PseudoMersennePrime<251, 9> {};

struct Order {
  static constexpr Uint256 modulus = hex("01fffffffffffffffffffffffffffffff77965c4dfd307348944d45fd166c971");
};

extern const BaseCombs combs;

template <Lanes L>
struct Curve {
  using F = Fp<Prime, L>;
  using Point = EdwardsPoint<Curve>;
  using Order = curve1174::Order;
  static constexpr size_t scalar_bits = 249;
  static constexpr size_t window = 4;
  static constexpr size_t batch = L::batch * lane_count<L>;
  static constexpr const BaseCombs& combs = curve1174::combs;
  static constexpr auto minus = negated_constant<Prime>;

  static constexpr int a = 1;
  static constexpr F d = F::constant(minus({1174}));
  static constexpr std::array base{hex("037fbb0cea308c479343aee7c029a190c021d96a492ecd6516123f27bce29eda"),
                                   hex("06b72f82d47fb7cc6656841169840e0c4fe2dee2af3f976ba4ccb1bf9b46360e")};

  // Elligator 1's parameters: (c − 1)s, c = 2/s² and r = c + 1/c, where s is the paper's,
  // 1806494121122717992522804053500797229648438766985538871240722010849934886421.
  static constexpr F x_scale = F::constant(hex("067897dc1c0ccc95f80ac25cfb7dba3f085e0a97c32385ba7dc4079961d335b1"));
  static constexpr F c = F::constant(hex("04d1a3398ed42ceeb451d20824ca9cb49b69ef546bd7e6546aef19af1f9e49e1"));
  static constexpr F r = F::constant(hex("006006fbda7649c433816b286006fbda7649c433816b286006fbda7649c43383"));

  // The multiples of T = (1, 0), a point of order 4.
  static constexpr size_t cofactor = 4;
  static constexpr std::array<Uint256, cofactor> low_order_x{{{0}, {1}, {0}, minus({1})}};
  static constexpr std::array<Uint256, cofactor> low_order_y{{{1}, {0}, minus({1}), {0}}};

  static Point clear_cofactor(const Point& point) { return times_cofactor(point); }

  // For each point P + kT, where P has order ℓ, returns k. It uses a Tate pairing of order 4, which costs one
  // exponentiation instead of a multiplication by ℓ.
  static Batch<typename L::Word, L> cosets(const Batch<Point, L>& points) {
    const auto values = tabulate<L>(points.size(), [&](size_t i) { return miller_function(points[i]); });
    const auto norm_inverses =
        inverses<F>(points.size(), [&](size_t i) { return square(values[i].real) + square(values[i].imaginary); });
    return tabulate<L>(points.size(), [&](size_t i) { return coset(values[i], norm_inverses[i]); });
  }

 private:
  struct Complex {  // in GF(p²) = GF(p)[i]
    F real, imaginary;
  };

  // The Miller function of a point of order 4 whose double is not defined over GF(p). Up to a constant and a factor in
  // GF(p), it is x(1 − dy²) plus a quadratic in y. It is not zero at any point over GF(p), so there are no special
  // cases.
  static Complex miller_function(const Point& point) {
    static constexpr std::array real{
        F::constant(hex("06895943fac329cc2790ab6f27149c813fe95ccb58b018da5bf29bd69a797c0e")),
        F::constant(hex("03abc58c07564bc79aa0d3e13c3584166e039329a39b4d6eb2b789bd990bfd65")),
        F::constant(hex("002c2a05b94c91d83b6d4d85ff0dad82f790e5e282f05932c9b310fbbaa369d0"))};
    static constexpr std::array imaginary{
        F::constant(hex("028e6b44bebc6cdc83fa0f471a603384f4d720e518450364a40849ae93fe3d83")),
        F::constant(hex("00c1787bc0619b57cd74203ebf4abaef394ce8b00a75371f27dee226c801be36")),
        F::constant(hex("00eb9a83003304d0701d6d30426722833d2f97cdee04c30c3647d48973d44fca"))};
    const F zz = square(point.z);
    const F yz = point.y * point.z;
    const F yy = square(point.y);
    const auto quadratic = [&](const std::array<F, 3>& k) { return point.z * (k[0] * zz + k[1] * yz + k[2] * yy); };
    return {quadratic(real) + point.x * (zz - d * yy), quadratic(imaginary)};
  }

  // Let g = f/conj(f), which has norm 1. The pairing is g^((p + 1)/4) = i^j for some j. Only the trace t of each power
  // is computed: squaring an element of norm 1 takes t to t² − 2, for one squaring in GF(p).
  static typename L::Word coset(const Complex& f, const F& norm_inverse) {
    static constexpr F minus_two = F::constant(minus({2}));
    const F scale = twice(norm_inverse);
    F trace = (square(f.real) - square(f.imaginary)) * scale;
    const F real = square(trace) + minus_two;  // of 2g²
    const F imaginary = twice(f.real * f.imaginary) * scale * trace;
    for (size_t i = 0; i < 249; ++i) trace = square(trace) + minus_two;

    // Since 2^249 = (p + 1)/4 + 2, the trace is now 2·Re(i^j·g²), and comparing it with the parts of 2g² finds j. The
    // coset is 2 − j modulo 4.
    return is_zero(trace - real).keep(broadcast<L>(2)) | is_zero(trace + imaginary).bit() |
           is_zero(trace - imaginary).keep(broadcast<L>(3));
  }
};

}  // namespace ellig::curve1174
