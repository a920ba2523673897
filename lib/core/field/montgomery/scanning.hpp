// Montgomery's multiplication a column at a time, on units that give a whole product: see Schoolbook for what they
// supply.
#pragma once

#include "core/field/montgomery/modulus.hpp"

namespace ellig {

template <class Unit, class Prime>
class MontgomeryScanning {
  using Word = typename Unit::Word;
  using Wide = typename Unit::Wide;
  static constexpr bool is_narrow = Unit::operand_bits == 32;

 public:
  using M = Modulus<Prime, is_narrow ? 29 : 52, is_narrow>;

 private:
  static constexpr size_t n = M::limbs;
  using Limbs = std::array<Word, n>;

 public:
  // The sum of the products, over R.
  template <std::same_as<Factors<Limbs>>... Terms>
  [[gnu::noinline]] static Limbs multiply(Terms... terms) {
    static_assert(sizeof...(terms) <= 4, "a column of 64 bits has room for no more");
    return reduce<n - 2>([&](size_t k, Wide sum) __attribute__((always_inline)) {
      UNROLLED_FOR (size_t i = 0; i < n; ++i) {
        if (i <= k && k - i < n)
          ((sum = Unit::accumulate(sum, Unit::multiply_stored(terms.a[i], terms.b[k - i]))), ...);
      }
      return sum;
    });
  }

  [[gnu::always_inline]] static Limbs square(const Limbs& a) {
    Limbs doubled;
    UNROLLED_FOR (size_t i = 1; i < n; ++i) doubled[i] = a[i] + a[i];
    return reduce<n - 2>([&](size_t k, Wide sum) __attribute__((always_inline)) {
      UNROLLED_FOR (size_t i = 0; i < n; ++i) {
        if (2 * i <= k && k - i < n)
          sum = Unit::accumulate(sum, Unit::multiply_stored(a[i], 2 * i == k ? a[i] : doubled[k - i]));
      }
      return sum;
    });
  }

  // a/R, which is at most p.
  static Limbs over_r(const Limbs& a) {
    return reduce<0>([&](size_t k, Wide sum) __attribute__((always_inline)) { return k < n ? sum + a[k] : sum; });
  }

  // The low word of a product by a constant, for a first factor of a few bits.
  static Word times_constant(Word small, uint64_t constant) {
    return is_narrow ? Unit::narrow(Unit::multiply(small, broadcast<Unit>(constant))) : small * constant;
  }

 private:
  // With negative digits, each column borrows this much from the next, so that none is negative.
  static constexpr uint64_t loan = [] {
    uint64_t sum = 0;
    for (size_t j = 0; j <= n; ++j) {
      const int64_t least = std::min(M::digits[j], M::multiple_digits[j]);
      sum += least < (j == 0 ? -1 : 0) ? magnitude_of(least) + 1 : 0;
    }
    return sum;
  }();

  // add_column(k, sum) adds column k of the product. The m that clears each of the low columns is kept for the next.
  //
  // Each m waits for the one before, so the first `Quick` are multipliers of the multiple of p that ends in −1: then m
  // is the column's own low limb (Orup, "Simplifying Quotient Determination in High-Radix Modular Multiplication").
  // That multiple is a limb longer. If the last two are of p itself, the result gains less than p/2^width.
  template <size_t Quick, class Function>
  [[gnu::always_inline]] static Limbs reduce(const Function& add_column) {
    const auto digit = [](size_t step, size_t j) { return step < Quick ? M::multiple_digits[j] : M::digits[j]; };
    Limbs m;
    Limbs result;
    Word carried{};
    UNROLLED_FOR (size_t k = 0; k < 2 * n - 1; ++k) {
      Wide sum = add_column(k, Wide{} + broadcast<Unit>((loan << M::width) - (k == 0 ? 0 : loan)));
      UNROLLED_FOR (size_t j = n; j > 0; --j) {
        if (j <= k && k - j < n) sum = add_multiple_of_digit(sum, m[k - j], digit(k - j, j));
      }
      sum = sum + carried;
      if (k >= n) {
        result[k - n] = Unit::narrow(sum) & M::mask;
      } else if (digit(k, 0) == -1) {
        m[k] = Unit::narrow(sum) & M::mask;
      } else {
        m[k] = times_constant(Unit::narrow(sum), M::negated_inverse) & M::mask;
        sum = add_multiple_of_digit(sum, m[k], digit(k, 0));
      }
      carried = Unit::narrow(sum >> M::width);
    }
    result[n - 1] = carried - loan;
    return result;
  }

  [[gnu::always_inline]] static Wide add_multiple_of_digit(Wide sum, const Word& m, int64_t digit) {
    if (digit == 0) return sum;
    const Wide term = Unit::multiply(m, broadcast<Unit>(magnitude_of(digit)));
    if constexpr (is_narrow) {
      if (digit < 0) return sum - term;
    }
    return Unit::accumulate(sum, term);
  }
};

}  // namespace ellig
