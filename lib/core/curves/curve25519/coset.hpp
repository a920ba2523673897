// Finds k from the point P + kT, where P has order ℓ and T has order 8. That takes one exponentiation and one Legendre
// symbol, a tenth of the cost of computing ℓ(P + kT), and needs p = 13 mod 16. The method is our own. This comment
// derives it, and tests/proofs/coset.py proves the code by a separate argument.
//
// In the Montgomery form, 2T = (1, β) with β² = A + 2, and 4T = (0, 0). Below, i = √−1, and ζ is a root of i in GF(p²),
// so ζᵖ = −ζ. Functions are evaluated at P + kT = (u, v). A pairing of order 4 or 8 is 1 at P, so it sees only k.
//
// 1. The two low bits. v − βu is the tangent at 2T, with divisor 2(2T) + (4T) − 3(O), and u has 2(4T) − 2(O). So
//    f = (v − βu)²/u has 4(2T) − 4(O), and its quartic character is a Tate pairing: f^((p − 1)/4) = iᵏ. That gives
//    j = k mod 4. With r = f^((p − 5)/8) and ρ = rf, the character is rρ, and ρ² = iʲf.
// 2. A second point of order 8. Besides T and 5T, 2T has two conjugate halves S and S̄ in GF(p²). They differ by
//    4T = 4S, so S̄ = 5S = pS. The tangent at either meets the curve again at −2T = (1, −β). A line through that point
//    is a tangent if its slope m has (m ∓ 1)² = β(β ± 2), and the conjugate ones are m = −1 ± δ/ζ, where
//    δ² = iβ(β − 2). As S + S̄ = −2T, the line through them passes through 2T: it is L = v − β − (β − 1)(u − 1).
// 3. Its pairing. With t the tangent at S, a = t/(u − 1) has divisor 2(S) − (2T) − (O). Its norm a^(p + 1) then has
//    2(S) + 2(S̄) − 2(2T) − 2(O), and is L²/f. Now e = a^((p + 1)/2)·ρ/L is the Miller function of pS, an ate pairing,
//    and e² = (L²/f)·ρ²/L² = iᵏ. So e = ζᵏ, for one of the two signs of δ.
// 4. A symbol in the place of that power. If b in GF(p²) has norm n², with n in GF(p), then (b + n)² = b·(Tr b + 2n)
//    and (b + n)^(p − 1) = n/b. So the first, raised to (p − 1)/2, gives χ(Tr b + 2n) = b^((p + 1)/2)/n. Take b = ζʲa.
//    The norm of ζ is 1/i, so n = L/ρ. As (p + 1)/2 = 7 mod 8, the symbol is e/ζʲ = ζ^(k − j): it is −1 just if k ≥ 4.
//
// Half the trace of ζʲt is H = v + β + (u − 1) for j = 0, δ(u − 1) for j = 1, and i times those for j = 2 and 3.
// The symbol is 0 only where b is in GF(p). For even j that needs u = 1. For odd j it is on the line v + β + u − 1 = 0,
// which has no other rational point than −2T if 4 − 2β − β² is a square, as it is here.
#pragma once

#include "core/group/montgomery.hpp"

namespace ellig {

// C supplies beta and delta. The result for a point of low order is arbitrary.
template <class C>
class CosetOfEight {
  using F = typename C::F;
  using L = typename F::L;
  using Point = EdwardsPoint<C>;
  static_assert(F::P::modulus[0] % 16 == 13);

 public:
  static Batch<typename L::Word, L> cosets(const Batch<Point, L>& points) {
    const auto values = tabulate<L>(points.size(), [&](size_t i) { return miller_function(points[i]); });
    const auto powers = root_powers<F>(points.size(), [&](size_t i) { return values[i].f; });
    return tabulate<L>(points.size(), [&](size_t i) { return coset(points[i], values[i], powers[i]); });
  }

 private:
  struct MillerValue {
    F w, v, f;  // a common denominator w, and the v and f of the comment above, times w and w⁴
  };

  static MillerValue miller_function(const Point& point) {
    const auto [n, m] = montgomery_u(point);
    const F w = m * point.x;
    const F scaled_z = C::scale * point.z;
    return {w, scaled_z * n, n * m * square(w * (scaled_z - C::beta * point.x))};
  }

  // `power` is root_power(f). Scaling f by w⁴ scales ρ by χ(w)·w². A sign on ρ negates the symbol, because
  // (Tr b)² − 4n² is no square, and the factor w³ that the sum gains undoes that.
  static typename L::Word coset(const Point& point, const MillerValue& miller, const F& power) {
    const auto& [w, v, f] = miller;
    const F u_minus_one = twice(point.x * point.y);  // times w
    const F rho = power * f;
    const F character = rho * power;
    const auto is_odd = is_zero(square(character) + F::one());
    const auto is_high = is_zero(character + select(is_odd, sqrt_minus_one<F>, F::one()));

    const F beta_w = C::beta * w;
    const F h = select(is_odd, C::delta * u_minus_one, F(v + beta_w + u_minus_one)) *
                select(is_high, sqrt_minus_one<F>, F::one());
    const F l = v + u_minus_one - beta_w - C::beta * u_minus_one;

    // The argument is 2(H/(u − 1) + L/ρ) times a square, because both ρ and 2(u − 1)·(z − y)y are squares.
    const auto is_upper = ~is_square((point.z - point.y) * point.y * (h * rho + l * w * u_minus_one));
    return is_odd.bit() | is_high.keep(broadcast<L>(2)) | is_upper.keep(broadcast<L>(4));
  }
};

}  // namespace ellig
