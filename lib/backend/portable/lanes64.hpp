// The portable back end for a CPU with a 64 × 64-bit multiplier.
#pragma once

#include "core/field/binary/carryless.hpp"
#include "core/field/montgomery/scanning.hpp"
#include "core/field/pseudo_mersenne/schoolbook.hpp"
#include "core/group/comb_layouts.hpp"

namespace ellig::portable {

#if defined(__x86_64__) && !defined(ELLIG_CT_MSAN)

// This replaces unsigned __int128, which GCC moves through memory on x86-64. That would halve the speed for one record.
struct DoubleWord {
  uint64_t low, high;

  static DoubleWord product(uint64_t a, const uint64_t& b) {
    DoubleWord result;
    asm("mulq %3" : "=a"(result.low), "=d"(result.high) : "0"(a), "rm"(b) : "cc");
    return result;
  }

  friend DoubleWord operator+(DoubleWord a, DoubleWord b) {
    if (__builtin_constant_p(a.low | a.high) && (a.low | a.high) == 0) return b;  // decided when compiling
    asm("addq %2, %0; adcq %3, %1" : "+&r"(a.low), "+r"(a.high) : "r"(b.low), "re"(b.high) : "cc");
    return a;
  }
  friend DoubleWord operator+(DoubleWord a, uint64_t b) { return a + DoubleWord{b, 0}; }
  friend DoubleWord operator>>(DoubleWord a, size_t bits) {
    return {a.low >> bits | a.high << (64 - bits), a.high >> bits};
  }
  explicit operator uint64_t() const { return low; }
};

inline DoubleWord whole_product(uint64_t a, const uint64_t& b) { return DoubleWord::product(a, b); }

#else

inline Uint128 whole_product(uint64_t a, uint64_t b) { return Uint128{a} * b; }

#endif

struct PrimeLanes : ScalarLanes {
  using IntegerLanes = PrimeLanes;
  using CombLayout = RowComb;
  using Wide = decltype(whole_product(0, 0));
  static constexpr size_t operand_bits = 64;

  static Wide multiply(Word a, const Word& b) { return whole_product(a, b); }
  static Wide multiply_stored(Word a, const Word& b) { return multiply(a, b); }
  static Wide accumulate(Wide sum, Wide term) { return sum + term; }
  static Word multiply_signed(Word a, Word b) { return a * b; }
  static Word narrow(Wide wide) { return static_cast<Word>(wide); }

  template <class Prime>
  using Multiplier = Schoolbook<PrimeLanes, Radix<Prime, 5, 255>>;
  template <class Prime>
  using Montgomery = MontgomeryScanning<PrimeLanes, Prime>;
};

struct BinaryLanes : ScalarLanes {
  using IntegerLanes = PrimeLanes;
  using CombLayout = RowComb;

  // A carryless product from integer products. Each operand is split into four parts that have only every fourth bit.
  // In the integer product of two parts, each column's sum then has four bits to itself, and its lowest bit is the XOR
  // that is wanted. A column of 16 terms would overflow those four bits, so the top four bits of a are multiplied
  // separately.
  [[gnu::noinline]] static Uint128 carryless(Word a, Word b) {
    constexpr Word fourths = 0x1111111111111111;
    constexpr Word top = Word{15} << 60;
    Uint128 product = 0;
    UNROLLED_FOR (size_t k = 0; k < 4; ++k) {
      Uint128 sums = 0;
      UNROLLED_FOR (size_t i = 0; i < 4; ++i) sums ^= Uint128{a & ~top & fourths << i} * (b & fourths << (k - i) % 4);
      product ^= sums & (Uint128{fourths} << 64 | fourths) << k;
      product ^= Uint128{a & top} * (b & fourths << k);
    }
    return product;
  }

  static Uint128 carryless_square(Word a) { return Uint128{spread_bits(a >> 32)} << 64 | spread_bits(a & 0xffffffff); }

  static std::array<Word, 2> halves(Uint128 product) {
    return {static_cast<Word>(product), static_cast<Word>(product >> 64)};
  }
};

}  // namespace ellig::portable
