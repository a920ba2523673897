// Montgomery multiplication of 52-bit limbs with AVX-512 IFMA, whose instructions add either the low or the high half
// of a product to a sum.
#pragma once

#include "core/field/montgomery/modulus.hpp"

namespace ellig {

// Unit is a back end's lanes, with add_low_product(sum, a, b) and add_high_product(sum, a, b).
template <class Unit, class Prime>
class MontgomeryIfma {
  using Word = typename Unit::Word;
  using Limbs = std::array<Word, 5>;
  using Columns = std::array<Word, 10>;

 public:
  using M = Modulus<Prime, 52, true>;

  // Returns the sum of the products, divided by R. Each step of the reduction depends on the one before, so the rows of
  // the product are placed between the steps to keep the CPU busy.
  template <std::same_as<Factors<Limbs>>... Terms>
  [[gnu::noinline]] static Limbs multiply(Terms... terms) {
    Columns sums{};
    UNROLLED_FOR (size_t i = 0; i < 5; ++i) {
      UNROLLED_FOR (size_t j = 0; j < 5; ++j) (add(sums, i + j, terms.a[i], terms.b[j]), ...);
      clear_column(sums, i);
    }
    return upper_half(sums);
  }

  [[gnu::always_inline]] static Limbs square(const Limbs& a) {
    Columns sums{};
    UNROLLED_FOR (size_t i = 0; i < 5; ++i) {
      UNROLLED_FOR (size_t j = i + 1; j < 5; ++j) add(sums, i + j, a[i], a[j]);
    }
    UNROLLED_FOR (Word& sum : sums) sum += sum;
    UNROLLED_FOR (size_t i = 0; i < 5; ++i) {
      add(sums, 2 * i, a[i], a[i]);
      clear_column(sums, i);
    }
    return upper_half(sums);
  }

  // a/R, which is at most p.
  static Limbs over_r(const Limbs& a) {
    Columns sums = slice<10>(a);
    UNROLLED_FOR (size_t i = 0; i < 5; ++i) clear_column(sums, i);
    return upper_half(sums);
  }

  // The low word of a product by a constant, for a first factor of a few bits.
  static Word times_constant(Word small, uint64_t constant) { return small * constant; }

 private:
  [[gnu::always_inline]] static void add(Columns& sums, size_t column, const Word& a, const Word& b) {
    sums[column] = Unit::add_low_product(sums[column], a, b);
    sums[column + 1] = Unit::add_high_product(sums[column + 1], a, b);
  }

  // The shift is signed, because a negative digit of p can make a column negative.
  [[gnu::always_inline]] static Word carry_of(const Word& column) {
    return Word(typename Unit::SignedWord(column) >> 52);
  }

  // Adds m·p, for the m that makes the low 52 bits of column i zero. IFMA reads only the low 52 bits of m, so m needs
  // no mask. The low half of m times the lowest digit is never computed: all that it does is round the column to a
  // multiple of 2^52, up if that digit is positive and down if it is negative.
  [[gnu::always_inline]] static void clear_column(Columns& sums, size_t i) {
    const Word m =
        M::negated_inverse == 1 ? sums[i] : Unit::add_low_product(Word{}, sums[i], broadcast<Unit>(M::negated_inverse));
    sums[i + 1] += carry_of(M::digits[0] > 0 ? sums[i] + M::mask : sums[i]);
    UNROLLED_FOR (size_t j = 0; j < 5; ++j) {
      const Word digit = broadcast<Unit>(M::magnitude(j));
      if (M::digits[j] > 0 && j > 0) sums[i + j] = Unit::add_low_product(sums[i + j], m, digit);
      if (M::digits[j] > 0) sums[i + j + 1] = Unit::add_high_product(sums[i + j + 1], m, digit);
      if (M::digits[j] < 0 && j > 0) sums[i + j] -= Unit::add_low_product(Word{}, m, digit);
      if (M::digits[j] < -1) sums[i + j + 1] -= Unit::add_high_product(Word{}, m, digit);
    }
  }

  [[gnu::always_inline]] static Limbs upper_half(Columns& sums) {
    Limbs result;
    UNROLLED_FOR (size_t i = 0; i < 4; ++i) {
      result[i] = sums[5 + i] & M::mask;
      sums[6 + i] += carry_of(sums[5 + i]);
    }
    result[4] = sums[9];
    return result;
  }
};

}  // namespace ellig
