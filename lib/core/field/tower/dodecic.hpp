// GF(p⁶) = GF(p²)[v]/(v³ − ξ) and GF(p¹²) = GF(p⁶)[w]/(w² − v), where pairings take their values.
//
// T supplies the field F = GF(p²), times_xi(f), and frobenius_constants: ξ^(k(p − 1)/6) for k from 1 to 5.
#pragma once

#include "core/field/tower/quadratic.hpp"

namespace ellig {

// c0 + c1·v + c2·v²
template <class T>
struct Fp6 {
  using F = typename T::F;

  F c0, c1, c2;

  [[gnu::noinline]] friend Fp6 operator+(const Fp6& a, const Fp6& b) { return {a.c0 + b.c0, a.c1 + b.c1, a.c2 + b.c2}; }
  [[gnu::noinline]] friend Fp6 operator-(const Fp6& a, const Fp6& b) { return {a.c0 - b.c0, a.c1 - b.c1, a.c2 - b.c2}; }
  [[gnu::noinline]] friend Fp6 times_v(const Fp6& a) { return {T::times_xi(a.c2), a.c0, a.c1}; }
  friend Fp6 operator*(const Fp6& a, const F& k) { return {a.c0 * k, a.c1 * k, a.c2 * k}; }

  // Karatsuba's six products.
  [[gnu::noinline]] friend Fp6 operator*(const Fp6& a, const Fp6& b) {
    const F p0 = a.c0 * b.c0;
    const F p1 = a.c1 * b.c1;
    const F p2 = a.c2 * b.c2;
    return {p0 + T::times_xi((a.c1 + a.c2) * (b.c1 + b.c2) - p1 - p2),
            (a.c0 + a.c1) * (b.c0 + b.c1) - p0 - p1 + T::times_xi(p2), (a.c0 + a.c2) * (b.c0 + b.c2) - p0 - p2 + p1};
  }

  // a·(b0 + b1·v)
  [[gnu::noinline]] friend Fp6 times_linear(const Fp6& a, const F& b0, const F& b1) {
    const F p0 = a.c0 * b0;
    const F p1 = a.c1 * b1;
    return {p0 + T::times_xi(a.c2 * b1), (a.c0 + a.c1) * (b0 + b1) - p0 - p1, a.c2 * b0 + p1};
  }

  // 1/a is the adjugate of a divided by its norm, which lies in GF(p²).
  friend Fp6 invert(const Fp6& a) {
    const Fp6 adjugate{square(a.c0) - T::times_xi(a.c1 * a.c2), T::times_xi(square(a.c2)) - a.c0 * a.c1,
                       square(a.c1) - a.c0 * a.c2};
    return adjugate * invert((a * adjugate).c0);
  }
};

// even + odd·w
template <class T>
struct Fp12 {
  using F = typename T::F;

  Fp6<T> even, odd;

  static Fp12 one() { return {{F::one(), F{}, F{}}, {}}; }

  // a^(p⁶), which is 1/a if a has norm 1.
  friend Fp12 conjugate(const Fp12& a) { return {a.even, Fp6<T>{} - a.odd}; }

  [[gnu::noinline]] friend Fp12 operator*(const Fp12& a, const Fp12& b) {
    return karatsuba(a.even * b.even, a.odd * b.odd, (a.even + a.odd) * (b.even + b.odd));
  }

  // Returns a·(l0 + l1·w + l3·w³). The line functions of a pairing have only these three coefficients.
  [[gnu::noinline]] friend Fp12 times_line(const Fp12& a, const F& l0, const F& l1, const F& l3) {
    return karatsuba(a.even * l0, times_linear(a.odd, l1, l3), times_linear(a.even + a.odd, F(l0 + l1), l3));
  }

  [[gnu::noinline]] friend Fp12 square(const Fp12& a) {
    const Fp6<T> cross = a.even * a.odd;
    return {(a.even + a.odd) * (a.even + times_v(a.odd)) - cross - times_v(cross), cross + cross};
  }

  friend Fp12 invert(const Fp12& a) {
    const Fp6<T> scale = invert(a.even * a.even - times_v(a.odd * a.odd));
    return conjugate(Fp12{a.even * scale, a.odd * scale});
  }

  // Returns aᵖ: the coefficient of each wᵏ is conjugated and multiplied by ξ^(k(p − 1)/6).
  [[gnu::noinline]] friend Fp12 frobenius(const Fp12& a) {
    const auto term = [](const F& c, size_t k) { return conjugate(c) * T::frobenius_constants[k - 1]; };
    return {{conjugate(a.even.c0), term(a.even.c1, 2), term(a.even.c2, 4)},
            {term(a.odd.c0, 1), term(a.odd.c1, 3), term(a.odd.c2, 5)}};
  }

  // The square of an element whose order divides p⁴ − p² + 1: Granger and Scott, "Faster Squaring in the Cyclotomic
  // Subgroup of Sixth Degree Extensions". Over GF(p⁴) = GF(p²)[w³], it takes A + Bw + Cw² to
  // (3A² − 2Ā) + (3w³C² + 2B̄)w + (3B² − 2C̄)w².
  [[gnu::noinline]] friend Fp12 cyclotomic_square(const Fp12& x) {
    const auto [a0, a1] = quartic_square(x.even.c0, x.odd.c1);
    const auto [b0, b1] = quartic_square(x.odd.c0, x.even.c2);
    const auto [c0, c1] = quartic_square(x.even.c1, x.odd.c2);
    return {
        {scale<3>(a0) - twice(x.even.c0), scale<3>(b0) - twice(x.even.c1), scale<3>(c0) - twice(x.even.c2)},
        {scale<3>(T::times_xi(c1)) + twice(x.odd.c0), scale<3>(a1) + twice(x.odd.c1), scale<3>(b1) + twice(x.odd.c2)}};
  }

  friend auto equals_one(const Fp12& a) {
    return is_zero(a.even.c0 - F::one()) & is_zero(a.even.c1) & is_zero(a.even.c2) & is_zero(a.odd.c0) &
           is_zero(a.odd.c1) & is_zero(a.odd.c2);
  }

 private:
  static Fp12 karatsuba(const Fp6<T>& evens, const Fp6<T>& odds, const Fp6<T>& sums) {
    return {evens + times_v(odds), sums - evens - odds};
  }

  // (a + b·w³)²
  [[gnu::noinline]] static std::array<F, 2> quartic_square(const F& a, const F& b) {
    const F aa = square(a);
    const F bb = square(b);
    return {aa + T::times_xi(bb), square(a + b) - aa - bb};
  }
};

}  // namespace ellig
