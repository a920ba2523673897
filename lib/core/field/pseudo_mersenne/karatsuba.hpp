// Karatsuba's method: three products of five limbs instead of one of ten. It saves multiplications and the additions
// that accumulate them, so it pays even where the two cost the same.
#pragma once

#include "core/field/pseudo_mersenne/schoolbook.hpp"

namespace ellig {

// The limbs have 26 and 25 bits in turn. Write a = a₀ + 2^26·a₁, where a₀ and a₁ are the even and the odd limbs, as
// polynomials in y = 2^51 modulo y⁵ − fold. Then
//     ab = a₀b₀ + 2y·a₁b₁ + 2^26·((a₀ + a₁)(b₀ + b₁) − a₀b₀ − a₁b₁).
// A column of the middle product may wrap round 2^64. That is harmless: after the subtraction it equals a column of
// Schoolbook's, which `fits` has shown to be in range.
template <class Unit, class R>
class Karatsuba : public Schoolbook<Unit, R> {
  using Base = Schoolbook<Unit, R>;
  using Word = typename Unit::Word;
  using Limbs = std::array<Word, 10>;
  static_assert(R::limbs == 10 && R::position(10) == 5 * R::position(2) && R::width(0) == R::width(1) + 1);

 public:
  // Like `fits`, and also whether the limbs of a₀ + a₁ and of fold·(b₀ + b₁) fit in the multiplier's operands.
  static constexpr bool fits_halved(unsigned weight_a, unsigned weight_b) {
    const auto sum = [](unsigned weight) { return R::bound(0, weight) + R::bound(1, weight); };
    return Base::fits(weight_a, weight_b) && (sum(weight_a) | R::fold * sum(weight_b)) >> Unit::operand_bits == 0;
  }

  [[gnu::noinline]] static Limbs multiply_halved(const Limbs& a, const Limbs& b) {
    Limbs folded;
    UNROLLED_FOR (size_t j = 2; j < 10; ++j) folded[j] = Base::times_fold(b[j]);
    const auto middle = product_of_sums(a, b, folded);

    // Column k of a₀b₀ or of a₁b₁.
    const Limbs left = a;
    const auto column = [&](size_t parity, size_t k) __attribute__((always_inline)) {
      Word sum{};
      UNROLLED_FOR (size_t i = 0; i < 5; ++i) {
        const size_t j = 2 * ((k + 5 - i) % 5) + parity;
        const Word term = Unit::multiply_stored(left[2 * i + parity], i > k ? folded[j] : b[j]);
        sum = i == 0 ? term : Unit::accumulate(sum, term);
      }
      return sum;
    };

    constexpr size_t first = 2;  // start in the middle, for the reason given at Schoolbook::carry_columns
    Limbs result;
    Word carried{};
    UNROLLED_FOR (size_t step = 0; step < 5; ++step) {
      const size_t k = (first + step) % 5;
      const Word evens = column(0, k);
      const Word low = evens + (k == 0 ? times<R::fold>(carried) : carried);
      const Word odds = column(1, k);
      const Word high = middle[k] - evens - odds + (low >> R::width(0));
      result[2 * k] = low & R::mask(0);
      result[2 * k + 1] = high & R::mask(1);
      carried = odds + odds + (high >> R::width(1));
    }
    result[2 * first] += carried;  // this can be as large as a column, so it is carried through two limbs
    carry_limb<R>(result, 2 * first);
    carry_limb<R>(result, 2 * first + 1);
    return result;
  }

 private:
  // The columns of (a₀ + a₁)(b₀ + b₁). The barrier forces them into memory, which frees the registers for the limbs of
  // a.
  [[gnu::always_inline]] static std::array<Word, 5> product_of_sums(const Limbs& a, const Limbs& b,
                                                                    const Limbs& folded) {
    const auto sum = [](const Limbs& limbs, size_t i) { return limbs[2 * i] + limbs[2 * i + 1]; };
    std::array<Word, 5> columns;
    UNROLLED_FOR (size_t i = 0; i < 5; ++i) {
      UNROLLED_FOR (size_t j = 0; j < 5; ++j) {
        const Word term = Unit::multiply(sum(a, i), sum(i + j < 5 ? b : folded, j));
        columns[(i + j) % 5] = i == 0 ? term : Unit::accumulate(columns[(i + j) % 5], term);
      }
    }
    ELLIG_HIDE("+m", columns);
    return columns;
  }
};

}  // namespace ellig
