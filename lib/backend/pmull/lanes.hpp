// ARMv8: two records in each NEON register, with PMULL for the binary field.
#pragma once

#include <arm_neon.h>

#include "backend/portable/lanes.hpp"
#include "core/field/binary/gf127_packed.hpp"

namespace ellig::pmull {

struct Vectors {
  using IntegerLanes = portable::PrimeLanes;
  using CombLayout = SlicedComb;
  using Word [[gnu::vector_size(16)]] = uint64_t;
  using SignedWord [[gnu::vector_size(16)]] = int64_t;
  using HalfWords [[gnu::vector_size(16)]] = uint32_t;

  static Word opaque(Word word) {
    ELLIG_HIDE("+w", word);
    return word;
  }

  // TBL returns 0 for any index above 15, but shuffle_bytes must ignore bits 4 to 6, so they are cleared.
  static Word shuffle_bytes(const uint8_t* table, Word indices) {
    return Word(vqtbl1q_u8(vld1q_u8(table), uint8x16_t(indices & 0x8f8f8f8f8f8f8f8f)));
  }
};

// NEON is used for prime fields too: a multiplication takes 50 UMLAL instructions for each record, where scalar code
// takes 25 MUL, 25 UMULH and 50 additions.
struct PrimeLanes : Vectors {
  using IntegerLanes = PrimeLanes;
  using Wide = Word;
  static constexpr size_t batch = 64;
  static constexpr size_t operand_bits = 32;

  static Wide multiply(Word a, Word b) { return Wide(vmull_u32(low_halves(a), low_halves(b))); }
  static Wide multiply_stored(Word a, Word b) { return multiply(a, b); }
  static Wide accumulate(Wide sum, Wide term) { return sum + term; }
  static Word multiply_signed(Word a, Word b) {
    return Word(vmull_s32(int32x2_t(low_halves(a)), int32x2_t(low_halves(b))));
  }
  static Word narrow(Wide wide) { return wide; }

  template <class Prime>
  using Multiplier = Schoolbook<PrimeLanes, Radix32<Prime>>;
  template <class Prime>
  using Montgomery = MontgomeryScanning<PrimeLanes, Prime>;

 private:
  static uint32x2_t low_halves(Word word) { return vmovn_u64(uint64x2_t(word)); }
};

struct CarrylessUnit : Vectors {
  static constexpr size_t batch = 128;

  template <int Parity>
  static Word carryless_lanes(Word a, Word b) {
    const poly128_t product = Parity == 0 ? vmull_p64(a[0], b[0]) : vmull_high_p64(poly64x2_t(a), poly64x2_t(b));
    return Word(vreinterpretq_u64_p128(product));
  }

  template <int Parity>
  static Word interleave(Word a, Word b) {
    return Word(Parity == 0 ? vzip1q_u64(uint64x2_t(a), uint64x2_t(b)) : vzip2q_u64(uint64x2_t(a), uint64x2_t(b)));
  }
};

using BinaryLanes = PairedCarryless<CarrylessUnit>;
using OneRecordBinaryLanes = Packed<CarrylessUnit>;

}  // namespace ellig::pmull
