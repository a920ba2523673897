// The optimal ate pairing of Vercauteren, "Optimal Pairings", computed separately in each lane:
//     e(P, Q) = (f(6z + 2, Q) · l(T, ψQ) · l(T + ψQ, −ψ²Q))(P) ^ ((p¹² − 1)/ℓ),   where T = (6z + 2)Q.
// The twist's point (x, y) stands for (xw², yw³). A line function may be scaled by any nonzero element of GF(p²),
// because the final exponentiation removes such factors.
#pragma once

#include "core/curves/bn254/curve.hpp"
#include "core/field/tower/dodecic.hpp"

namespace ellig::bn254 {

template <Lanes L>
class Pairing {
  using Twist = G2<L>;
  using F = typename Twist::F;
  using Point = typename Twist::Point;

 public:
  using Value = Fp12<Twist>;

  // Points of G1 and G2 other than the identity.
  struct Pair {
    Affine<typename F::Base> p;
    Affine<F> q;
  };

  static Pair pair(const decltype(Pair::p)& p, const Affine<F>& q) { return {p, q}; }
  static Pair pair(const Affine<F>& q, const decltype(Pair::p)& p) { return {p, q}; }

  // Whether the pairings multiply to 1, given the product of their Miller functions.
  static Mask<L> is_one(const Value& miller) { return equals_one(final_exponentiation(miller)); }

  // The product of the Miller functions of all the pairs. One loop serves them all, so they share its squarings.
  [[gnu::noinline]] static Value miller_loop(std::span<const Pair> pairs) {
    static constexpr std::array digits = signed_bits(add_multiple({2}, {z}, 6).value);
    static_assert(digits.back() == 1);
    auto t = tabulate<L>(pairs.size(), [&](size_t k) { return Point::from_affine(pairs[k].q); });

    Value f = Value::one();
    for (size_t bit = digits.size() - 1; bit-- > 0;) {
      f = square(f);
      for (size_t k = 0; k < pairs.size(); ++k) {
        const auto& [p, q] = pairs[k];
        double_along_tangent(f, t[k], p);
        if (digits[bit] != 0) add_along_chord(f, t[k], {q.x, digits[bit] > 0 ? q.y : F(-q.y)}, p);
      }
    }
    for (size_t k = 0; k < pairs.size(); ++k) {
      const Point once = Twist::psi(Point::from_affine(pairs[k].q));  // Z stays 1
      const Point twice = -Twist::psi(once);
      add_along_chord(f, t[k], {once.x, once.y}, pairs[k].p);
      add_along_chord(f, t[k], {twice.x, twice.y}, pairs[k].p);
    }
    return f;
  }

  // Raising to (p⁶ − 1)(p² + 1) gives an element of the cyclotomic subgroup. The rest of the exponent, (p⁴ − p² + 1)/ℓ,
  // is written in base p with digits that are polynomials in z, as in Scott, Benger, Charlemagne, Dominguez Perez and
  // Kachisa, "On the Final Exponentiation for Calculating Pairings on Ordinary Elliptic Curves". The result is
  // y₀y₁²y₂⁶y₃¹²y₄¹⁸y₅³⁰y₆³⁶.
  static Value final_exponentiation(const Value& miller) {
    const Value unitary = conjugate(miller) * invert(miller);
    const Value f = frobenius(frobenius(unitary)) * unitary;
    const Value fz = power_of_z(f);
    const Value fzz = power_of_z(fz);
    const Value fzzz = power_of_z(fzz);

    const Value y0 = frobenius(f * frobenius(f * frobenius(f)));
    const Value y1 = conjugate(f);
    const Value y2 = frobenius(frobenius(fzz));
    const Value y3 = conjugate(frobenius(fz));
    const Value y4 = conjugate(fz * frobenius(fzz));
    const Value y5 = conjugate(fzz);
    const Value y6 = conjugate(fzzz * frobenius(fzzz));

    const Value a = cyclotomic_square(y6) * y4 * y5;
    const Value b = cyclotomic_square(cyclotomic_square(a * y3 * y5) * a * y2);
    return cyclotomic_square(b * y1) * b * y0;
  }

 private:
  // Doubles T, and multiplies f by the tangent at T, evaluated at P. The tangent is 2YZ·y − 3X²·xw + (Y² − 3bZ²)w³:
  // Costello, Lange and Naehrig, "Faster Pairing Computations on Curves with High-Degree Twists".
  [[gnu::noinline]] static void double_along_tangent(Value& f, Point& t, const decltype(Pair::p)& p) {
    const F yy = square(t.y);
    const F bzz = Twist::times_3b(square(t.z));
    const F yz = twice(t.y) * t.z;
    f = times_line(f, yz * p.y, -scale<3>(square(t.x)) * p.x, yy - bzz);
    t = {twice(t.x * t.y) * (yy - scale<3>(bzz)), square(yy + scale<3>(bzz)) - scale<12>(square(bzz)),
         scale<4>(yy) * yz};
  }

  // Adds Q to T, and multiplies f by the line through them, evaluated at P. Its slope is rise/run. T is never ±Q in the
  // Miller loop, so there is no special case.
  [[gnu::noinline]] static void add_along_chord(Value& f, Point& t, const Affine<F>& q, const decltype(Pair::p)& p) {
    const F rise = t.y - q.y * t.z;
    const F run = t.x - q.x * t.z;
    f = times_line(f, run * p.y, -rise * p.x, rise * q.x - run * q.y);
    const F run_squared = square(run);
    const F run_cubed = run * run_squared;
    const F g = t.x * run_squared;
    const F h = run_cubed + t.z * square(rise) - twice(g);
    t = {run * h, rise * (g - h) - run_cubed * t.y, t.z * run_cubed};
  }

  [[gnu::noinline]] static Value power_of_z(const Value& f) {
    const Value inverse = conjugate(f);
    Value power = f;
    for (size_t bit = z_length - 1; bit-- > 0;) {
      power = cyclotomic_square(power);
      if (z_digits[bit] != 0) power = power * (z_digits[bit] > 0 ? f : inverse);
    }
    return power;
  }
};

}  // namespace ellig::bn254
