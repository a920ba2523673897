// Schoolbook multiplication of limbs, for multipliers that return a full product: 64 × 64 → 128 bits, or 32 × 32 → 64.
#pragma once

#include "core/field/pseudo_mersenne/radix.hpp"

namespace ellig {

// Unit is a back end's lanes, with these members for its multiplier:
//   Wide                      the type of a product, with + and >>
//   operand_bits              32 or 64
//   multiply(a, b)            the product of the low operand_bits of a and of b
//   multiply_stored(a, b)     the same, reading b from memory
//   accumulate(sum, product)  their sum
//   narrow(wide)              the low 64 bits
// multiply_stored exists because the registers have room for only one operand's limbs. A compiler that tries to keep
// both operands there ends up spilling both.
template <class Unit, class R>
class Schoolbook {
  using Word = typename Unit::Word;
  using Wide = typename Unit::Wide;
  using Limbs = std::array<Word, R::limbs>;
  static constexpr size_t n = R::limbs;

 public:
  using Radix = R;

  // Whether operands of these weights can be multiplied without overflow. Every multiplication in a formula evaluates
  // this at compile time, which is how the bounds on limbs are proved.
  static constexpr bool fits(unsigned weight_a, unsigned weight_b) {
    constexpr Uint128 operand_limit = Uint128{1} << Unit::operand_bits;
    constexpr Uint128 column_limit = Unit::operand_bits == 32 ? Uint128{255} << 56 : Uint128{1} << 127;
    for (size_t k = 0; k < n; ++k) {
      Uint128 column = 0;
      for (size_t i = 0; i < n; ++i) {
        const size_t j = (k + n - i) % n;
        const Uint128 a = R::bound(i, weight_a);
        const Uint128 b = Uint128{R::bound(j, weight_b)} * (i > k ? R::fold : 1);
        if (a >= operand_limit || b >= operand_limit) return false;
        column += a * b << excess(i, j);
      }
      const Uint128 carried = (column >> R::width(k)) * (k == n - 1 ? R::fold : 1);
      if (column >= column_limit || carried >= Uint128{1} << 63) return false;
    }
    return true;
  }

  [[gnu::noinline]] static Limbs multiply(const Limbs& a, const Limbs& b) { return product<false>(a, b); }
  [[gnu::always_inline]] static Limbs square(const Limbs& a) { return product<true>(a, a); }

  // For a factor below 2^20.
  static Limbs scale(const Limbs& b, Word factor) {
    return carry_columns([&](size_t k) { return Unit::multiply(b[k], factor); });
  }

  // Another way to square, which keeps every column in a register and carries only at the end. It is faster when the
  // CPU has independent work to overlap with those carries, as in the squaring of a Pair.
  [[gnu::always_inline]] static Limbs square_by_rows(const Limbs& a) requires std::same_as<Wide, Word> {
    Limbs folded;
    UNROLLED_FOR (size_t j = (n + 1) / 2; j < n; ++j) folded[j] = times_fold(a[j]);
    Limbs columns;
    UNROLLED_FOR (size_t i = 0; i < n; ++i) {
      Word left = a[i];
      UNROLLED_FOR (size_t round = 0; round < 3; ++round, left += left) {
        UNROLLED_FOR (size_t j = i; j < n; ++j) {
          if (doublings<true>(i, j) != round) continue;
          const Word term = Unit::multiply_stored(left, i + j < n ? a[j] : folded[j]);
          columns[(i + j) % n] = i == 0 ? term : Unit::accumulate(columns[(i + j) % n], term);
        }
      }
    }
    UNROLLED_FOR (size_t k = 0; k <= (n + 1) / 2; ++k) {  // two interleaved carry chains, which overlap at their ends
      carry_limb<R>(columns, k);
      carry_limb<R>(columns, (k + n / 2) % n);
    }
    return columns;
  }

 protected:
  static Word times_fold(Word limb) {
    return Unit::operand_bits == 64 ? limb * R::fold : Unit::narrow(Unit::multiply(limb, broadcast<Unit>(R::fold)));
  }

 private:
  // Limb widths are uneven, so a[i]·b[j] may start one bit above the limb that it is added to. Returns that offset, 0
  // or 1.
  static constexpr size_t excess(size_t i, size_t j) { return R::position(i) + R::position(j) - R::position(i + j); }

  // How often the term a[i]·b[j] is doubled: once for its excess, and in a square once more if it also stands for
  // a[j]·b[i].
  template <bool Squaring>
  static constexpr size_t doublings(size_t i, size_t j) {
    return excess(i, j) + (Squaring && i < j ? 1 : 0);
  }

  // Column k is the sum of a[i]·b[j] for i + j = k, plus `fold` times the sum for i + j = k + n. The terms that need
  // the most doublings are added first, and the running sum is doubled between rounds (Horner's rule), so no registers
  // are needed for doubled limbs.
  template <bool Squaring>
  [[gnu::always_inline]] static Limbs product(const Limbs& a, const Limbs& b) {
    const Limbs left = a;
    Limbs folded;
    UNROLLED_FOR (size_t j = Squaring ? (n + 1) / 2 : 1; j < n; ++j) folded[j] = times_fold(b[j]);

    return carry_columns([&](size_t k) __attribute__((always_inline)) {
      Wide sum{};
      bool empty = true;  // known at compile time, like every condition here
      UNROLLED_FOR (size_t round = 0; round < 3; ++round) {
        if (!empty) sum = sum + sum;
        UNROLLED_FOR (size_t i = 0; i < n; ++i) {
          const size_t j = (k + n - i) % n;
          if ((Squaring && i > j) || doublings<Squaring>(i, j) != 2 - round) continue;
          const Wide term = Squaring && i <= k ? Unit::multiply(left[i], left[j])
                                               : Unit::multiply_stored(left[i], i > k ? folded[j] : b[j]);
          sum = empty ? term : Unit::accumulate(sum, term);
          empty = false;
        }
      }
      return sum;
    });
  }

  // Computes the columns in turn, and carries each into the next. It starts near the middle and wraps round, so that
  // the slow step, the multiplication by `fold`, is not at the end, where the next product would have to wait for it.
  template <class Function>
  [[gnu::always_inline]] static Limbs carry_columns(const Function& column) {
    constexpr size_t first = n == 9 ? 3 : n / 2;  // the quickest, as measured
    Limbs result;
    Word carried{};
    UNROLLED_FOR (size_t step = 0; step < n; ++step) {
      const size_t k = (first + step) % n;
      const Wide sum = column(k) + (k == 0 ? times<R::fold>(carried) : carried);
      result[k] = Unit::narrow(sum) & R::mask(k);
      carried = Unit::narrow(sum >> R::width(k));
    }
    result[first] += carried;
    carry_limb<R>(result, first);
    return result;
  }
};

}  // namespace ellig
