// Multiplication of 51-bit limbs on a unit that gives the low or the high 52 bits of a 52 × 52-bit product.
#pragma once

#include <algorithm>

#include "field/radix.hpp"

namespace ellig {

// Unit supplies, beside its lanes, add_low_product(sum, a, b) and add_high_product(sum, a, b).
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

  [[gnu::noinline]] static Limbs multiply(const Limbs& a, const Limbs& b) {
    Sums sums{};
    UNROLLED_FOR (size_t i = 0; i < 5; ++i) {
      UNROLLED_FOR (size_t j = 0; j < 5; ++j) sums.add(i + j, a[i], b[j]);
    }
    return sums.reduce();
  }

  [[gnu::always_inline]] static Limbs square(const Limbs& a) { return Sums::of_square(a).reduce(); }

  [[gnu::noinline]] static Limbs scale(const Limbs& b, Word factor) {
    Sums sums{};
    UNROLLED_FOR (size_t i = 0; i < 5; ++i) sums.add(i, b[i], factor);
    return sums.reduce();
  }

  template <class Function>
  [[gnu::always_inline]] static Limbs square_plus(const Limbs& a, const Function& limb_of_b, Word factor) {
    Sums sums = Sums::of_square(a);
    UNROLLED_FOR (size_t i = 0; i < 5; ++i) sums.add(i, limb_of_b(i), factor);
    return sums.reduce();
  }

 private:
  // A high half starts at bit 52 of its product, so it counts double in the next 51-bit column.
  struct Sums {
    Columns low, high;

    [[gnu::always_inline]] void add(size_t column, const Word& a, const Word& b) {
      low[column] = Unit::add_low_product(low[column], a, b);
      high[column + 1] = Unit::add_high_product(high[column + 1], a, b);
    }

    // The products off the diagonal are summed once and doubled, since a doubled limb would be no operand.
    [[gnu::always_inline]] static Sums of_square(const Limbs& a) {
      Sums sums{};
      UNROLLED_FOR (size_t i = 0; i < 5; ++i) {
        UNROLLED_FOR (size_t j = i + 1; j < 5; ++j) sums.add(i + j, a[i], a[j]);
      }
      UNROLLED_FOR (size_t k = 0; k < 10; ++k) {
        sums.low[k] += sums.low[k];
        sums.high[k] += sums.high[k];
      }
      UNROLLED_FOR (size_t i = 0; i < 5; ++i) sums.add(2 * i, a[i], a[i]);
      return sums;
    }

    [[nodiscard, gnu::always_inline]] Limbs reduce() const {
      const auto column = [this](size_t k) { return low[k] + high[k] + high[k]; };
      Limbs folded;
      UNROLLED_FOR (size_t k = 0; k < 5; ++k) folded[k] = column(k) + times<Radix::fold>(column(k + 5));
      return carry<Radix>(folded);
    }
  };
};

}  // namespace ellig
