// Eight records in each 512-bit register. The prime fields use IFMA, on two registers at a time (core/lanes/twin.hpp).
// The binary field uses VPCLMULQDQ and GFNI.
#pragma once

#include "core/field/binary/carryless.hpp"
#include "core/field/montgomery/ifma.hpp"
#include "core/field/pseudo_mersenne/ifma.hpp"
#include "core/lanes/twin.hpp"

#if defined(__AVX512IFMA__)
#include "backend/avx512/native.hpp"
#else
#include "backend/avx512/emulated.hpp"
#endif

#if defined(__VPCLMULQDQ__)
#include "backend/avx2/lanes.hpp"
#endif

namespace ellig::avx512 {

#if defined(__AVX512IFMA__)
using Instructions = Native;
#else
using Instructions = Emulated;
#endif

struct PrimeLanes;

struct Vectors : Instructions {
  using IntegerLanes = PrimeLanes;
  using CombLayout = SlicedComb;
  using SignedWord [[gnu::vector_size(64)]] = int64_t;
  using HalfWords [[gnu::vector_size(64)]] = uint32_t;
  static constexpr size_t batch = 64;
};

struct PrimeLanes {
  using OneVector = Vectors;
  using IntegerLanes = PrimeLanes;
  using CombLayout = SlicedComb;
  using Word = Twin<OneVector::Word>;
  using SignedWord = Twin<OneVector::SignedWord>;
  static constexpr size_t batch = 32;

  [[gnu::always_inline]] static Word opaque(const Word& word) { return on_both<OneVector::opaque>(word); }
  [[gnu::always_inline]] static Word permute_bytes(const uint8_t* table, const Word& indices) {
    return {OneVector::permute_bytes(table, indices.left), OneVector::permute_bytes(table, indices.right)};
  }
  [[gnu::always_inline]] static Word add_low_product(const Word& sum, const Word& a, const Word& b) {
    return on_both<OneVector::add_low_product>(sum, a, b);
  }
  [[gnu::always_inline]] static Word add_high_product(const Word& sum, const Word& a, const Word& b) {
    return on_both<OneVector::add_high_product>(sum, a, b);
  }
  [[gnu::always_inline]] static Word multiply_words(const Word& a, const Word& b) {
    return on_both<OneVector::multiply_words>(a, b);
  }
  [[gnu::always_inline]] static Word multiply_signed(const Word& a, const Word& b) {
    return on_both<OneVector::multiply_signed>(a, b);
  }

  template <class Prime>
  using Multiplier = Ifma<PrimeLanes, Prime>;
  template <class Prime>
  using Montgomery = MontgomeryIfma<PrimeLanes, Prime>;
};

struct BinaryLanes : PairedCarryless<Vectors> {
  // A carryless square just spreads each nibble over a byte, which GFNI can do. That leaves the carryless multiplier,
  // which is the bottleneck, free for products.
  static Product carryless_square(Word a) {
    const Word low = multiply_bit_matrix(0x0100020004000800, a);
    const Word high = multiply_bit_matrix(0x1000200040008000, a);
    return {interleave_bytes<0>(low, high), interleave_bytes<1>(low, high)};
  }
};

#if defined(__VPCLMULQDQ__)
// For one record, this reuses the AVX2 code. Compiled for AVX-512, it gets more registers, three-way XORs, and two
// carryless products in one instruction.
using avx2::OneRecordBinaryLanes;
#endif

}  // namespace ellig::avx512
