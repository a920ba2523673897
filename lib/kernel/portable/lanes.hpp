// Plain 64-bit arithmetic, one record at a time.
#pragma once

#include "field/schoolbook.hpp"

namespace ellig::portable {

struct PrimeLanes : ScalarLanes {
  using Wide = Uint128;
  static constexpr size_t operand_bits = 64;

  static Wide multiply(Word a, Word b) { return Wide{a} * b; }
  static Wide multiply_add(Wide sum, Word a, Word b) { return sum + multiply(a, b); }
  static Word narrow(Wide wide) { return static_cast<Word>(wide); }

  template <class Prime>
  using Multiplier = Schoolbook<PrimeLanes, Radix<Prime, 5, 255>>;
};

struct BinaryLanes : ScalarLanes {
  // An integer product of every fourth bit leaves three bits for the carries of each sum, and a sum's lowest bit is
  // its XOR. Sixteen terms would overflow that, so a's top four bits are multiplied apart.
  [[gnu::noinline]] static Uint128 carryless(Word a, Word b) {
    constexpr Word fourths = 0x1111111111111111;
    constexpr Word top = Word{15} << 60;
    Uint128 product = 0;
    ELLIG_UNROLL for (size_t k = 0; k < 4; ++k) {
      Uint128 sums = 0;
      ELLIG_UNROLL for (size_t i = 0; i < 4; ++i) sums ^=
          Uint128{a & ~top & fourths << i} * (b & fourths << (k - i) % 4);
      product ^= sums & (Uint128{fourths} << 64 | fourths) << k;
      product ^= Uint128{a & top} * (b & fourths << k);
    }
    return product;
  }

  static Uint128 carryless_square(Word a) { return Uint128{spread(a >> 32)} << 64 | spread(a & 0xffffffff); }

  static std::array<Word, 2> halves(Uint128 product) {
    return {static_cast<Word>(product), static_cast<Word>(product >> 64)};
  }

 private:
  // Moves bit i to bit 2i.
  static Word spread(Word word) {
    word = (word | word << 16) & 0x0000ffff0000ffff;
    word = (word | word << 8) & 0x00ff00ff00ff00ff;
    word = (word | word << 4) & 0x0f0f0f0f0f0f0f0f;
    word = (word | word << 2) & 0x3333333333333333;
    return (word | word << 1) & 0x5555555555555555;
  }
};

}  // namespace ellig::portable
