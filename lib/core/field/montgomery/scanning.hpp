// Montgomery multiplication one column at a time (product scanning), for multipliers that return a full product.
// pseudo_mersenne/schoolbook.hpp lists what Unit must supply. Its multiply_stored is not used here, because the
// digits of p come from memory too, and the loads would then limit the speed.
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
  // Returns the sum of the products, divided by R.
  template <std::same_as<Factors<Limbs>>... Terms>
  [[gnu::noinline]] static Limbs multiply(Terms... terms) {
    static_assert(sizeof...(terms) <= 4, "a column of 64 bits has room for no more");
    return reduce<n - 2>([&](size_t k) __attribute__((always_inline)) {
      Sum sum;
      UNROLLED_FOR (size_t i = 0; i < n; ++i) {
        if (i <= k && k - i < n) (sum.add(Unit::multiply(terms.a[i], terms.b[k - i])), ...);
      }
      return sum.value;
    });
  }

  [[gnu::always_inline]] static Limbs square(const Limbs& a) {
    Limbs doubled;
    UNROLLED_FOR (size_t i = 1; i < n; ++i) doubled[i] = a[i] + a[i];
    return reduce<n - 2>([&](size_t k) __attribute__((always_inline)) {
      Sum sum;
      UNROLLED_FOR (size_t i = 0; i < n; ++i) {
        if (2 * i <= k && k - i < n) sum.add(Unit::multiply(a[i], 2 * i == k ? a[i] : doubled[k - i]));
      }
      return sum.value;
    });
  }

  // a/R, which is at most p.
  static Limbs over_r(const Limbs& a) {
    return reduce<0>([&](size_t k) __attribute__((always_inline)) { return k < n ? Wide{} + a[k] : Wide{}; });
  }

  // The low word of a product by a constant, for a first factor of a few bits.
  static Word times_constant(Word small, uint64_t constant) {
    return is_narrow ? Unit::narrow(Unit::multiply(small, broadcast<Unit>(constant))) : small * constant;
  }

 private:
  // A sum of products. It does not start by adding to zero, because compilers cannot remove an `accumulate`.
  struct Sum {
    Wide value{};
    bool is_empty = true;

    [[gnu::always_inline]] void add(const Wide& term) {
      value = is_empty ? term : Unit::accumulate(value, term);
      is_empty = false;
    }
  };

  // Negative digits of p subtract from a column. Each column borrows this much from the next, so that none goes
  // negative.
  static constexpr uint64_t loan = [] {
    uint64_t sum = 0;
    for (size_t j = 0; j <= n; ++j) {
      const int64_t least = std::min(M::digits[j], M::multiple_digits[j]);
      sum += least < (j == 0 ? -1 : 0) ? magnitude_of(least) + 1 : 0;
    }
    return sum;
  }();

  // column(k) returns column k of the product. For each of the n low columns, m[k] is the multiplier of p that
  // makes the column's low limb zero. It is kept because it contributes to the later columns too.
  //
  // Each m depends on the one before, so its latency matters. The first `Quick` steps therefore use, in place of p, the
  // multiple of p whose lowest digit is −1. Then m is simply the column's low limb, with no multiplication (Orup,
  // "Simplifying Quotient Determination in High-Radix Modular Multiplication"). That multiple is one limb longer than
  // p, but as long as the last two steps use p itself, it adds less than p/2^width to the result.
  template <size_t Quick, class Function>
  [[gnu::always_inline]] static Limbs reduce(const Function& column) {
    const auto digit = [](size_t step, size_t j) { return step < Quick ? M::multiple_digits[j] : M::digits[j]; };
    Limbs m;
    Limbs result;
    Word carried{};
    UNROLLED_FOR (size_t k = 0; k < 2 * n - 1; ++k) {
      Wide sum = Wide{} + broadcast<Unit>((loan << M::width) - (k == 0 ? 0 : loan)) + column(k);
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
    const uint64_t magnitude = magnitude_of(digit);
    Wide term = Unit::multiply(m, broadcast<Unit>(magnitude));
    if constexpr (is_narrow) {
      if (std::has_single_bit(magnitude)) term = m << std::countr_zero(magnitude);  // spares the busy multipliers
      if (digit < 0) return sum - term;
    }
    return Unit::accumulate(sum, term);
  }
};

}  // namespace ellig
