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
    return reduce([&](size_t k, Wide sum) __attribute__((always_inline)) {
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
    return reduce([&](size_t k, Wide sum) __attribute__((always_inline)) {
      UNROLLED_FOR (size_t i = 0; i < n; ++i) {
        if (2 * i <= k && k - i < n)
          sum = Unit::accumulate(sum, Unit::multiply_stored(a[i], 2 * i == k ? a[i] : doubled[k - i]));
      }
      return sum;
    });
  }

  // The low word of a product by a constant, for a first factor of a few bits.
  static Word times_constant(Word small, uint64_t constant) {
    return is_narrow ? Unit::narrow(Unit::multiply(small, broadcast<Unit>(constant))) : small * constant;
  }

 private:
  // With negative digits, each column borrows this much from the next, so that none is negative.
  static constexpr uint64_t loan = [] {
    uint64_t sum = 0;
    for (size_t j = 0; j < n; ++j) sum += M::digits[j] < (j == 0 ? -1 : 0) ? M::magnitude(j) + 1 : 0;
    return sum;
  }();

  // add_column(k, sum) adds column k of the product. The m that clears each of the low columns is kept for the next.
  template <class Function>
  [[gnu::always_inline]] static Limbs reduce(const Function& add_column) {
    Limbs m;
    Limbs result;
    Word carried{};
    UNROLLED_FOR (size_t k = 0; k < 2 * n - 1; ++k) {
      Wide sum = add_column(k, Wide{} + broadcast<Unit>((loan << M::width) - (k == 0 ? 0 : loan)));
      UNROLLED_FOR (size_t j = n - 1; j > 0; --j) {
        if (j <= k && k - j < n) sum = add_multiple_of_digit(sum, m[k - j], j);
      }
      sum = sum + carried;
      if (k < n) {
        m[k] = (M::negated_inverse == 1 ? Unit::narrow(sum) : times_constant(Unit::narrow(sum), M::negated_inverse)) &
               M::mask;
        if (M::digits[0] != -1) sum = add_multiple_of_digit(sum, m[k], 0);
      } else {
        result[k - n] = Unit::narrow(sum) & M::mask;
      }
      carried = Unit::narrow(sum >> M::width);
    }
    result[n - 1] = carried - loan;
    return result;
  }

  [[gnu::always_inline]] static Wide add_multiple_of_digit(Wide sum, const Word& m, size_t j) {
    if (M::digits[j] == 0) return sum;
    const Wide term = Unit::multiply(m, broadcast<Unit>(M::magnitude(j)));
    if constexpr (is_narrow) {
      if (M::digits[j] < 0) return sum - term;
    }
    return Unit::accumulate(sum, term);
  }
};

}  // namespace ellig
