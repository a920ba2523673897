// Whether an element of GF(p) is a square, in constant time and for under half the cost of Euler's criterion: by the
// divsteps of Bernstein and Yang, "Fast constant-time gcd computation and modular inversion", following the symbol
// through them as in Hamburg, "Computing the Jacobi symbol using Bernstein–Yang".
//
// A divstep takes (δ, f, g), with f odd, to
//     (1 − δ, g, (g − f)/2)            if δ > 0 and g is odd,
//     (1 + δ, f, (g + (g mod 2)f)/2)   otherwise.
// From δ = ½ and 0 ≤ g ≤ f < 2^256, 590 steps reach g = 0 (Wuille's bound, proved in Coq by O'Connor). By quadratic
// reciprocity, a step from f to f′ changes the sign of (g / |f|) once if bit 1 of f ∧ f′ differs from bit 2 of f′,
// and once more if f > 0 > f′.
#pragma once

#include "core/lanes/lanes.hpp"

namespace ellig {

// L supplies multiply_signed(a, b), for operands that fit 32 bits with their sign.
template <Lanes L>
class Legendre {
  using Word = typename L::Word;

 public:
  // Whether (a / p) = −1, for 0 < a < p.
  [[gnu::noinline]] static Mask<L> is_negative(const Words<L>& a, const Uint256& p) {
    Number f = to_limbs(broadcast<L>(p));
    Number g = to_limbs(a);
    Word zeta = ~Word{};  // −δ − ½
    Word flips{};         // in the top bit
    size_t top = f.size() - 1;
    for (size_t runs_left = (590 + steps - 1) / steps; runs_left > 0; --runs_left) {
      // n steps before they end at (±1, 0), f and g are entries of those steps' adjugate matrix, and so at most 2^n.
      if (runs_left * steps <= top * limb_bits) {
        --top;
        f[top] += f[top + 1] << limb_bits;
        g[top] += g[top + 1] << limb_bits;
      }
      const Run run = divsteps(f[0] & low_bits, g[0] & low_bits, zeta);
      const Word was = f[top];
      apply(run, f, g, top);

      // The run counted the falls of its stand-in for f. Both are linear forms in a vector that turns one way, so
      // they change sign in turn, f first; their signs at the two ends give the difference.
      const Word is = f[top];
      flips ^= run.flips ^ ((was ^ is) & (is ^ run.f));
    }
    return Mask<L>::from_top_bit(flips);
  }

 private:
  static constexpr size_t steps = 18;  // in a run
  static constexpr size_t limb_bits = 30;
  static constexpr uint64_t limb_mask = (uint64_t{1} << limb_bits) - 1;
  using Number = std::array<Word, 9>;  // the top limb in use has the sign

  // A run needs only the low bits of f and g. Above them, each Word carries its row of the run's matrix.
  static constexpr uint64_t low_bits = (uint64_t{1} << (steps + 2)) - 1;
  static constexpr size_t first_entry = 21;
  static constexpr size_t second_entry = 41;
  struct Run {
    Word f, g, flips;
  };

  static Word shift_signed(Word word, int bits) { return Word(typename L::SignedWord(word) >> bits); }

  // AVX2 has no signed shift, and this is shorter than what compilers put in its place.
  static Word halve(Word word) {
    return lane_count<L> != 4 ? shift_signed(word, 1) : word >> 1 | (word & uint64_t{1} << 63);
  }

  static Number to_limbs(const Words<L>& words) {
    Number limbs;
    UNROLLED_FOR (size_t i = 0; i < limbs.size(); ++i) limbs[i] = bit_field(words, limb_bits * i, limb_bits);
    return limbs;
  }

  [[gnu::always_inline]] static Run divsteps(Word f, Word g, Word& zeta) {
    f += uint64_t{1} << (first_entry + steps);
    g += uint64_t{1} << (second_entry + steps);
    Word pairs{};    // the XOR of f ∧ f′ over the steps
    Word singles{};  // and of f′
    auto odd = Mask<L>::from_low_bit(g);
    UNROLLED_FOR (size_t i = 0; i < steps; ++i) {
      const auto positive = Mask<L>::from_top_bit(zeta);
      const auto swap = positive & odd;
      const Word next = swap.pick(g, f);
      const Word sum = swap.increment(g) + odd.keep(positive.invert(f));
      odd = Mask<L>::from_top_bit(sum << 62);  // so that the next step need not wait for the halving
      g = halve(sum);
      zeta = swap.invert(zeta) - 1;
      pairs = L::opaque(pairs ^ (f & next));
      singles = L::opaque(singles ^ next);
      f = next;
    }
    return {f, g, (pairs << 62) ^ (singles << 61) ^ pairs ^ singles};
  }

  // The entries are scaled, so that the division by 2^steps drops a whole limb.
  [[gnu::always_inline]] static std::array<Word, 2> row(Word packed) {
    constexpr uint64_t half = uint64_t{1} << (second_entry - first_entry - 1);
    const Word rounded = packed + ((uint64_t{1} << (first_entry - 1)) + (half << first_entry));
    return {((rounded >> first_entry & (2 * half - 1)) - half) << (limb_bits - steps),
            shift_signed(rounded, second_entry) << (limb_bits - steps)};
  }

  // (f, g) becomes matrix·(f, g)/2^steps, which is exact.
  [[gnu::always_inline]] static void apply(const Run& run, Number& f, Number& g, size_t top) {
    const std::array matrix{row(run.f), row(run.g)};
    const std::array<Number*, 2> outputs{&f, &g};

    // Each carry is held plus `bias`, so that it is positive and an unsigned shift will do.
    constexpr uint64_t bias = uint64_t{1} << 32;
    std::array carries{broadcast<L>(bias), broadcast<L>(bias)};
    UNROLLED_FOR (size_t i = 0; i < f.size(); ++i) {
      if (i > top) break;
      const Word f_limb = f[i];
      const Word g_limb = g[i];
      UNROLLED_FOR (size_t k = 0; k < 2; ++k) {
        const Word products = L::multiply_signed(matrix[k][0], f_limb) + L::multiply_signed(matrix[k][1], g_limb);
        const Word sum = L::opaque(products + ((bias << limb_bits) - bias)) + carries[k];
        if (i > 0) (*outputs[k])[i - 1] = sum & limb_mask;
        carries[k] = sum >> limb_bits;
      }
    }
    f[top] = carries[0] - bias;
    g[top] = carries[1] - bias;
  }
};

}  // namespace ellig
