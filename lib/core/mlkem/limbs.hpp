// The two limb sizes for the base conversions of radix.hpp. A limb holds either `digits` digits in base q, or `bits`
// bits. A Sum holds one column: many products of one kind of limb by the other, plus a carry.
#pragma once

#include "core/mlkem/lanes.hpp"
#include "core/mlkem/parameters.hpp"

namespace ellig::mlkem {

// For a multiplier of 32 bits by 32. A column is below 2^63.
template <RingLanes L>
struct NarrowLimbs {
  using Word = typename L::Word;
  using Constant = uint32_t;
  static constexpr size_t digits = 2;
  static constexpr size_t bits = 32;
  static constexpr size_t operand_bits = 32;
  static constexpr size_t column_bits = 63;
  static constexpr size_t block = 8;  // columns at a time

  static constexpr Constant constant(uint64_t limb) { return static_cast<Constant>(limb); }

  // `high` is the product shifted right by operand_bits, and `low` is its lowest 64 bits.
  static Word high(const Word& a, uint64_t b) { return low(a, b) >> 32; }
  static Word low(const Word& a, uint64_t b) { return L::multiply(a, broadcast<L>(b)); }

  struct Sum {
    Word all;

    void add_product(const Word& limb, Constant c) { all += L::multiply(limb, L::repeat_halves(c)); }
    void add(const Word& carry) { all += carry; }
    [[nodiscard]] Word bottom() const { return all; }  // modulo 2^64

    // The sum divided by 2^Shift, rounded down.
    template <size_t Shift>
    [[nodiscard]] Word top() const {
      return all >> Shift;
    }
  };
};

// For IFMA. A column is below 2^101. IFMA splits a product at bit 52, so constants are stored times 16, which moves the
// split to bit 48, the width of a limb.
template <RingLanes L>
struct WideLimbs {
  using Word = typename L::Word;
  using Constant = uint64_t;
  static constexpr size_t digits = 4;
  static constexpr size_t bits = 48;
  static constexpr size_t operand_bits = 52;
  static constexpr size_t column_bits = 101;
  static constexpr size_t block = 4;

  static constexpr Constant constant(uint64_t limb) { return limb << 4; }

  static Word high(const Word& a, uint64_t b) { return L::add_high_product(Word{}, a, broadcast<L>(b)); }
  static Word low(const Word& a, uint64_t b) { return L::multiply_words(a, broadcast<L>(b)); }

  struct Sum {
    Word lows, highs;  // the sum is lows/16 + highs·2^48

    void add_product(const Word& limb, Constant c) {
      lows = L::add_low_product(lows, limb, broadcast<L>(c));
      highs = L::add_high_product(highs, limb, broadcast<L>(c));
    }
    void add(const Word& carry) { lows += carry << 4; }
    [[nodiscard]] Word bottom() const { return (lows >> 4) + (highs << bits); }

    template <size_t Shift>
    [[nodiscard]] Word top() const {
      return (highs + (lows >> (4 + bits))) >> (Shift - bits);
    }
  };
};

}  // namespace ellig::mlkem
