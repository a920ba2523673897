// The divsteps of Bernstein and Yang, "Fast constant-time gcd computation and modular inversion".
//
// A divstep takes (δ, f, g), with f odd, to
//     (1 − δ, g, (g − f)/2)            if δ > 0 and g is odd,
//     (1 + δ, f, (g + (g mod 2)f)/2)   otherwise.
// From δ = ½ and 0 ≤ g ≤ f < 2^256, 590 steps reach g = 0: Bernstein and others, "Accelerating and verifying
// constant-time modular inversion". Random inputs need far fewer, so only tests/proofs/divsteps.py guards that number.
#pragma once

#include "core/lanes/lanes.hpp"

namespace ellig {

// L supplies multiply_signed(a, b), for operands that fit 32 bits with their sign.
template <Lanes L>
class Divsteps {
  using Word = typename L::Word;

 public:
  static constexpr size_t limb_bits = 30;
  static constexpr uint64_t limb_mask = (uint64_t{1} << limb_bits) - 1;
  static constexpr size_t limbs = 9;
  using Number = std::array<Word, limbs>;  // the highest limb in use is signed
  using Pair = std::array<Number, 2>;
  using Matrix = std::array<std::array<Word, 2>, 2>;

  // The result of a run of steps. The steps depend only on the low bits of f and g, so they are taken on stand-ins of
  // one Word each. The upper bits of each stand-in collect its row of the run's matrix.
  struct Run {
    Word f, g;
    Word pairs, singles;  // the XOR of f ∧ f′ over the steps, and of f′, where a step takes f to f′

    // The entries are scaled, so that the division by 2^steps drops a whole limb.
    [[nodiscard, gnu::always_inline]] Matrix matrix() const { return {row(f), row(g)}; }
  };

  // Takes (f, g) from (p, a) to (±1, 0), unless a is 0. After each run it calls observe(run, was, is), where the last
  // two are Words with the sign of f before and after that run.
  template <class Observer>
  [[gnu::always_inline]] static void walk(const Words<L>& a, const Uint256& p, const Observer& observe) {
    Pair fg{to_limbs(broadcast<L>(p)), to_limbs(a)};
    Word zeta = ~Word{};  // −δ − ½
    size_t top = limbs - 1;
    for (size_t runs_left = (590 + steps - 1) / steps; runs_left > 0; --runs_left) {
      // With n steps left, |f| and |g| are at most 2^n, because they are entries of the adjugate of those steps'
      // matrix. So the top limb can be merged into the one below.
      if (runs_left * steps <= top * limb_bits) {
        --top;
        for (Number& number : fg) number[top] += number[top + 1] << limb_bits;
      }
      const Run run = take_steps(fg[0][0] & low_bits, fg[1][0] & low_bits, zeta);
      const Word before = fg[0][top];
      apply(run.matrix(), fg, top, [](size_t, size_t, const Word& sum) { return sum; });
      observe(run, before, fg[0][top]);
    }
  }

  // Replaces the pair by matrix·pair/2^limb_bits. adjust(k, i, sum) may add to limb i of product k, and the division
  // must then be exact.
  template <class Adjust>
  [[gnu::always_inline]] static void apply(const Matrix& matrix, Pair& pair, size_t top, const Adjust& adjust) {
    // Each carry is held plus `bias`, so that it is positive and an unsigned shift will do.
    constexpr uint64_t bias = uint64_t{1} << 32;
    std::array carries{broadcast<L>(bias), broadcast<L>(bias)};
    UNROLLED_FOR (size_t i = 0; i < limbs; ++i) {
      if (i > top) break;
      const std::array old{pair[0][i], pair[1][i]};
      UNROLLED_FOR (size_t k = 0; k < 2; ++k) {
        const Word products = L::multiply_signed(matrix[k][0], old[0]) + L::multiply_signed(matrix[k][1], old[1]);
        const Word sum = L::opaque(adjust(k, i, products) + ((bias << limb_bits) - bias)) + carries[k];
        if (i > 0) pair[k][i - 1] = sum & limb_mask;
        carries[k] = sum >> limb_bits;
      }
    }
    UNROLLED_FOR (size_t k = 0; k < 2; ++k) pair[k][top] = carries[k] - bias;
  }

  static Number to_limbs(const Words<L>& words) {
    Number number;
    UNROLLED_FOR (size_t i = 0; i < limbs; ++i) number[i] = bit_field(words, limb_bits * i, limb_bits);
    return number;
  }

 private:
  static constexpr size_t steps = 18;  // in a run
  static constexpr uint64_t low_bits = (uint64_t{1} << (steps + 2)) - 1;
  static constexpr size_t first_entry = 21;
  static constexpr size_t second_entry = 41;

  static Word shift_signed(Word word, int bits) { return Word(typename L::SignedWord(word) >> bits); }

  // AVX2 has no signed shift, and this is shorter than what compilers put in its place.
  static Word halve(Word word) {
    return lane_count<L> != 4 ? shift_signed(word, 1) : word >> 1 | (word & uint64_t{1} << 63);
  }

  [[gnu::always_inline]] static Run take_steps(Word f, Word g, Word& zeta) {
    f += uint64_t{1} << (first_entry + steps);
    g += uint64_t{1} << (second_entry + steps);
    Word pairs{};
    Word singles{};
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
    return {f, g, pairs, singles};
  }

  [[gnu::always_inline]] static std::array<Word, 2> row(Word packed) {
    constexpr uint64_t half = uint64_t{1} << (second_entry - first_entry - 1);
    const Word rounded = packed + ((uint64_t{1} << (first_entry - 1)) + (half << first_entry));
    return {((rounded >> first_entry & (2 * half - 1)) - half) << (limb_bits - steps),
            shift_signed(rounded, second_entry) << (limb_bits - steps)};
  }
};

// Whether (a / p) = −1, for 0 < a < p, and for under half the cost of Euler's criterion. It follows the symbol through
// the steps as in Hamburg, "Computing the Jacobi symbol using Bernstein–Yang". By quadratic reciprocity, a step from f
// to f′ changes the sign of (g / |f|) once if bit 1 of f ∧ f′ differs from bit 2 of f′, and once more if f > 0 > f′.
template <Lanes L>
[[gnu::noinline]] Mask<L> has_negative_symbol(const Words<L>& a, const Uint256& p) {
  typename L::Word flips{};  // in the top bit
  Divsteps<L>::walk(
      a, p, [&](const auto& run, const auto& was, const auto& is) __attribute__((always_inline)) {
        flips ^= (run.pairs << 62) ^ (run.singles << 61) ^ run.pairs ^ run.singles;

        // That line counted how often the stand-in for f turned negative, but the rule is about f itself. The two
        // change sign alternately, f first, so their signs at the ends of the run give the correction.
        flips ^= (was ^ is) & (is ^ run.f);
      });
  return Mask<L>::from_top_bit(flips);
}

// The integer low + 2^240·(high − 2^23), or its negative if `negated` is set.
template <Lanes L>
struct LooseInverse {
  Words<L> low;
  typename L::Word high;
  Mask<L> negated;
};

// Returns an unreduced integer that is 1/a modulo p, or 0 if a is 0. It keeps a pair with (d, e)·a ≡ (f, g), and adds
// to each the multiple of p that makes a run's division exact. So a run enlarges them by at most p.
template <Lanes L>
[[gnu::noinline]] LooseInverse<L> loose_inverse(const Words<L>& a, const Uint256& p) {
  using Steps = Divsteps<L>;
  using Word = typename L::Word;
  const auto modulus = Steps::to_limbs(broadcast<L>(p));
  const Word factor = broadcast<L>(negated_inverse(p[0]) & Steps::limb_mask);
  typename Steps::Pair de{{{}, {broadcast<L>(1)}}};
  Word sign{};
  Steps::walk(
      a, p, [&](const auto& run, const Word& /*was*/, const Word& is) __attribute__((always_inline)) {
        std::array<Word, 2> multiples{};
        Steps::apply(
            run.matrix(), de,
            Steps::limbs - 1, [&](size_t k, size_t i, const Word& sum) __attribute__((always_inline)) {
              if (i == 0) multiples[k] = L::multiply_signed(sum & Steps::limb_mask, factor) & Steps::limb_mask;
              return sum + L::multiply_signed(multiples[k], modulus[i]);
            });
        sign = is;
      });

  Words<L> low{};
  UNROLLED_FOR (size_t i = 0; i + 1 < Steps::limbs; ++i)
    put_bits(low, i * Steps::limb_bits, Steps::limb_bits, de[0][i]);
  return {low, de[0].back() + (1 << 23), Mask<L>::from_top_bit(sign)};
}

}  // namespace ellig
