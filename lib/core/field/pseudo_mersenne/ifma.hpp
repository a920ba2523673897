// Multiplication of 51-bit limbs on a unit that gives the low or the high 52 bits of a 52 × 52-bit product.
#pragma once

#include <algorithm>

#include "core/field/pseudo_mersenne/radix.hpp"

namespace ellig {

// Unit supplies, beside its lanes, add_low_product(sum, a, b), add_high_product(sum, a, b) and multiply_words(a, b).
template <class Unit, class Prime>
class Ifma {
 public:
  using Radix = ellig::Radix<Prime, 5, 255>;

 private:
  using Word = typename Unit::Word;
  using Limbs = std::array<Word, 5>;
  using Columns = std::array<Word, 10>;

  // A column is below (6 + 2·6)·2^52, and must survive folding.
  static_assert(18 * (Radix::fold + 1) < 1 << 12);

 public:
  static constexpr bool fits(unsigned weight_a, unsigned weight_b) {
    return Radix::bound(0, std::max(weight_a, weight_b)) < uint64_t{1} << 52;
  }

  // A high half starts at bit 52 of its product, so it counts double in the next 51-bit column. Horner's rule does the
  // doubling with one set of columns: first the terms that count most.
  [[gnu::noinline]] static Limbs multiply(const Limbs& a, const Limbs& b) {
    Columns sums{};
    add_halves<high, Terms::all>(sums, a, b);
    double_all(sums);
    add_halves<low, Terms::all>(sums, a, b);
    return reduce(sums);
  }

  // The products off the diagonal count double too, since a doubled limb would be no operand.
  [[gnu::always_inline]] static Limbs square(const Limbs& a) {
    Columns sums{};
    add_halves<high, Terms::above>(sums, a, a);
    double_all(sums);
    add_halves<high, Terms::diagonal>(sums, a, a);
    add_halves<low, Terms::above>(sums, a, a);
    double_all(sums);
    add_halves<low, Terms::diagonal>(sums, a, a);
    return reduce(sums);
  }

  // For a factor below 2^20.
  [[gnu::always_inline]] static Limbs scale(const Limbs& a, Word factor) {
    Limbs tops;
    UNROLLED_FOR (size_t i = 0; i < 5; ++i) tops[(i + 1) % 5] = times<2>(Unit::add_high_product(Word{}, a[i], factor));
    tops[0] = times<Radix::fold>(tops[0]);
    UNROLLED_FOR (size_t i = 0; i < 5; ++i) tops[i] = Unit::add_low_product(tops[i], a[i], factor);
    return carry<Radix>(tops);
  }

 private:
  static constexpr size_t low = 0;
  static constexpr size_t high = 1;
  enum class Terms : uint8_t { all, above, diagonal };

  template <size_t Half, Terms terms>
  [[gnu::always_inline]] static void add_halves(Columns& sums, const Limbs& a, const Limbs& b) {
    UNROLLED_FOR (size_t i = 0; i < 5; ++i) {
      UNROLLED_FOR (size_t j = 0; j < 5; ++j) {
        if ((terms == Terms::above && i >= j) || (terms == Terms::diagonal && i != j)) continue;
        Word& sum = sums[i + j + Half];
        sum = Half == low ? Unit::add_low_product(sum, a[i], b[j]) : Unit::add_high_product(sum, a[i], b[j]);
      }
    }
  }

  [[gnu::always_inline]] static void double_all(Columns& sums) {
    UNROLLED_FOR (Word& sum : sums) sum += sum;
  }

  [[gnu::always_inline]] static Limbs reduce(const Columns& sums) {
    const Word fold = broadcast<Unit>(Radix::fold);
    Limbs folded;
    UNROLLED_FOR (size_t k = 0; k < 5; ++k) folded[k] = sums[k] + Unit::multiply_words(sums[k + 5], fold);
    Limbs result;
    result[0] = Unit::add_low_product(folded[0] & Radix::mask(0), folded[4] >> 51, fold);
    UNROLLED_FOR (size_t k = 1; k < 5; ++k) result[k] = (folded[k] & Radix::mask(k)) + (folded[k - 1] >> 51);
    return result;
  }
};

}  // namespace ellig
