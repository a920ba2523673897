// Multiplication of 51-bit limbs with AVX-512 IFMA, whose instructions add either the low or the high 52 bits of a
// 52 × 52-bit product to a sum.
#pragma once

#include <algorithm>

#include "core/field/pseudo_mersenne/radix.hpp"

namespace ellig {

// Unit is a back end's lanes, with add_low_product(sum, a, b), add_high_product(sum, a, b) and multiply_words(a, b).
template <class Unit, class Prime>
class Ifma {
 public:
  using Radix = ellig::Radix<Prime, 5, 255>;

 private:
  using Word = typename Unit::Word;
  using Limbs = std::array<Word, 5>;
  using Columns = std::array<Word, 10>;

 public:
  // The weight of a product before its carry. With operands of weight 1, the low half of a limb product is below
  // 2·2^51, and the high half is at most a little over 2^50. A column adds at most five of each, the high ones doubled,
  // which gives weight 16. Folding adds `fold` times another such column.
  static constexpr unsigned uncarried_weight = 16 * (Radix::fold + 1);

  static_assert(Radix::can_carry(uncarried_weight));

  static constexpr bool fits(unsigned weight_a, unsigned weight_b) {
    return Radix::bound(0, std::max(weight_a, weight_b)) < uint64_t{1} << 52;
  }

  [[gnu::noinline]] static Limbs multiply(const Limbs& a, const Limbs& b) {
    return carry<Radix, Unit>(product_columns(a, b));
  }
  [[gnu::noinline]] static Limbs multiply_uncarried(const Limbs& a, const Limbs& b) { return product_columns(a, b); }
  [[gnu::always_inline]] static Limbs square(const Limbs& a) { return carry<Radix, Unit>(square_columns(a)); }
  [[gnu::noinline]] static Limbs square_uncarried(const Limbs& a) { return square_columns(a); }

  // For a factor below 2^20.
  [[gnu::always_inline]] static Limbs scale(const Limbs& a, Word factor) {
    Limbs tops;
    UNROLLED_FOR (size_t i = 0; i < 5; ++i) tops[(i + 1) % 5] = times<2>(Unit::add_high_product(Word{}, a[i], factor));
    tops[0] = times<Radix::fold>(tops[0]);
    UNROLLED_FOR (size_t i = 0; i < 5; ++i) tops[i] = Unit::add_low_product(tops[i], a[i], factor);
    return carry<Radix, Unit>(tops);
  }

 private:
  static constexpr size_t low = 0;
  static constexpr size_t high = 1;
  enum class Terms : uint8_t { all, above, diagonal };

  // A high half starts at bit 52 of its product, and the next column at bit 51, so it must be doubled. Adding all the
  // high halves first and doubling the sums once (Horner's rule) needs only one set of columns.
  [[gnu::always_inline]] static Limbs product_columns(const Limbs& a, const Limbs& b) {
    Columns sums{};
    add_halves<high, Terms::all>(sums, a, b);
    double_all(sums);
    add_halves<low, Terms::all>(sums, a, b);
    return fold(sums);
  }

  // In a square, the products off the diagonal are doubled too. That is also done on the sums, because a doubled limb
  // might not fit in the 52 bits of an operand.
  [[gnu::always_inline]] static Limbs square_columns(const Limbs& a) {
    Columns sums{};
    add_halves<high, Terms::above>(sums, a, a);
    double_all(sums);
    add_halves<high, Terms::diagonal>(sums, a, a);
    add_halves<low, Terms::above>(sums, a, a);
    double_all(sums);
    add_halves<low, Terms::diagonal>(sums, a, a);
    return fold(sums);
  }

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

  [[gnu::always_inline]] static Limbs fold(const Columns& sums) {
    Limbs folded;
    UNROLLED_FOR (size_t k = 0; k < 5; ++k)
      folded[k] = sums[k] + Unit::multiply_words(sums[k + 5], broadcast<Unit>(Radix::fold));
    return folded;
  }
};

}  // namespace ellig
