// GLS254, y² + xy = x³ + ax² + bx with a = u and b = 1 + z^54, after Pornin, "Faster Complete Formulas for the GLS254
// Binary Curve". The curve has order 2ℓ, and N = (0, 0) has order 2. An element P of the group of order ℓ is held
// as the curve point P + N, whose x has trace 0; the formulas then have no exceptions.
#pragma once

#include "core/field/binary/gf254_joined.hpp"
#include "core/group/comb.hpp"
#include "core/group/endomorphism.hpp"

namespace ellig::gls254 {

template <class F>
[[gnu::always_inline]] inline F times_sqrt_b(const F& f) {
  return f + times_z<27>(f);
}

template <class F>
[[gnu::always_inline]] inline F times_b(const F& f) {
  return f + times_z<54>(f);
}

// x = √b·X/Z, s = y + x² + ax + b = √b·S/Z², and T = XZ.
template <BinaryLanes Backend, class Field = Gf254<Backend>>
struct ExtendedPoint {
  using L = Backend;
  using F = Field;
  using Addend = ExtendedPoint;
  using Spread = ExtendedPoint<L, Joined<L>>;  // for one record, where the back end has such wide registers

  struct AffineAddend {  // Z = 1
    F x, s;

    void negate_if(Mask<L> condition) { s = s + keep(condition, x); }
  };

  static constexpr F sqrt_b = F::constant({1 | 1 << 27});
  static constexpr F b = F::constant({1 | uint64_t{1} << 54});

  static constexpr bool affine_has_identity = true;

  F x, s, z, t;

  static ExtendedPoint identity() { return {F{}, sqrt_b, F::one(), F{}}; }
  static ExtendedPoint base() {
    constexpr F base_x = F::constant(hex("14c6f62cb2e3915e3932450ff66dd010657cb9f79ae29894b6412f20326b8675"));
    constexpr F base_s = F::constant(hex("4f69a66a2381ca6d206e4c1e9e07345a763522ada04300f15fadca04023dc896"));
    return {base_x, base_s, F::one(), base_x};
  }

  // A template, so that a back end without Joined elements never instantiates Spread.
  template <std::same_as<Spread> To>
  explicit operator To() const {
    return {joined(x), joined(s), joined(z), joined(t)};
  }
  [[nodiscard]] ExtendedPoint<L> whole() const { return {x.whole(), s.whole(), z.whole(), t.whole()}; }

  [[nodiscard]] const Addend& addend() const { return *this; }
  [[nodiscard]] AffineAddend affine_addend(const F& z_inverse) const { return {x * z_inverse, s * square(z_inverse)}; }

  void negate_if(Mask<L> condition) { s = s + keep(condition, t); }
  friend ExtendedPoint operator-(const ExtendedPoint& a) { return {a.x, a.s + a.t, a.z, a.t}; }

  void operator+=(const AffineAddend& other) { add(other.x, other.s, other.x, z); }
  void operator+=(const ExtendedPoint& other) { add(other.x, other.s, other.t, z * other.z); }

  void add_then_double(const ExtendedPoint& other, size_t count) {
    *this += other;
    if (count > 0) double_repeatedly(count);
  }

  // The endomorphism ζ, which multiplies by λ. The paper calls that factor μ (section 2.4).
  [[nodiscard]] ExtendedPoint endomorphism() const {
    return {conjugate(x), conjugate(s) + times_u_squared(conjugate(t)), conjugate(z), conjugate(t)};
  }

  // Multiplies by 2^count, for a count of at least 1, by way of the short Weierstrass form (appendix A.3).
  [[gnu::noinline]] void double_repeatedly(size_t count) {
    F wx = times_sqrt_b(x);
    F wt = times_sqrt_b(t);
    F wz = z;
    F wy = times_sqrt_b(s) + square(wx) + times_u(wt);
    for (size_t i = 0; i < count; ++i) {
      const F d = square(wx + times_sqrt_b(wz));
      const F product = wy * (wy + d + wt);
      wz = square(wt);
      wx = square(d);
      wt = wx * wz;
      wy = square(product + times_u(wz) + times_b(wz)) + times_u_squared(wt);
    }
    *this = {times_sqrt_b(wz), times_sqrt_b(wy + times_u_squared(wt) + square(wx)), wx, times_sqrt_b(wt)};
  }

 private:
  // Appendix A.1. zz is the product of the two points' Z.
  [[gnu::noinline]] void add(const F& x2, const F& s2, const F& t2, const F& zz) {
    const F xx = x * x2;
    const F ss = s * s2;
    const F d = (s + t) * (s2 + t2);
    const F e = times_u_squared(t * t2);
    const F f = square(xx);
    const F g = square(zz);
    const F x3 = d + ss;
    const F z3 = times_sqrt_b(f + g);
    *this = {x3, times_sqrt_b(sum_of_products(g, ss + e, f, d + e)), z3, x3 * z3};
  }
};

struct Order {
  static constexpr Uint256 modulus = hex("200000000000000000000000000000003f1a47dedc1a1dad3cbde37cf43a8cf5");
};

extern const BaseCombs combs;

template <BinaryLanes L>
struct Curve {
  using F = Gf254<L>;
  using Point = ExtendedPoint<L>;
  using Order = gls254::Order;
  static constexpr size_t scalar_bits = 254;
  static constexpr size_t window = 4;
  static constexpr size_t batch = L::batch * lane_count<L> / 2;  // a hidden key's two halves share a batch
  static constexpr const BaseCombs& combs = gls254::combs;

  // λ = e/f is a square root of −1, where e² + f² = ℓ.
  static constexpr Uint256 lambda = hex("17e6d0d00f54bc939f58bdda363fe4991eefadf1fae163fc1b8487fc89a1f614");
  static constexpr Uint256 e = hex("3fffffffffffffff639973cf3fa56696");
  static constexpr Uint256 f = hex("40000000000000009c668c30c05a9969");
  static constexpr Lattice lattice{.a1 = e, .b1 = f, .a2 = f, .b2 = e};
};

}  // namespace ellig::gls254
