// Each instruction of native.hpp as a branch-free loop, so that the tests run the AVX-512 kernel on any machine.
#pragma once

#include "backend/portable/lanes.hpp"

namespace ellig::avx512 {

struct Emulated {
  using Word [[gnu::vector_size(64)]] = uint64_t;

  static Word opaque(Word word) {
    ELLIG_HIDE("+m", word);
    return word;
  }

  // VPSHUFB
  [[gnu::noinline]] static Word shuffle_bytes(const uint8_t* table, const Word& indices) {
    Word result{};
    for (uint64_t i = 0; i < 16; ++i) {
      const Word difference = (indices & 0x8f * each_byte) ^ i * each_byte;
      const Word matches = ~(((difference & 0x7f * each_byte) + 0x7f * each_byte) | difference) >> 7 & each_byte;
      result |= fill_bytes(matches) & table[i] * each_byte;
    }
    return result;
  }

  // VPERMI2B, with zeros for the indices of 128 and more.
  [[gnu::noinline]] static Word permute_bytes(const uint8_t* table, const Word& indices) {
    Word result{};
    for (uint64_t run = 0; run < 8; ++run) result |= shuffle_bytes(table + 16 * run, places_in_run(indices, run));
    return result;
  }

  // VPMADD52LUQ
  [[gnu::noinline]] static Word add_low_product(const Word& sum, const Word& a, const Word& b) {
    return sum + from_lanes<Word>([&](size_t i) { return product52(a[i], b[i]) & low52; });
  }

  // VPMADD52HUQ
  [[gnu::noinline]] static Word add_high_product(const Word& sum, const Word& a, const Word& b) {
    return sum + from_lanes<Word>([&](size_t i) { return product52(a[i], b[i]) >> 52; });
  }

  // VPMULLQ
  [[gnu::noinline]] static Word multiply_words(const Word& a, const Word& b) { return a * b; }

  // VPMULDQ
  [[gnu::noinline]] static Word multiply_signed(const Word& a, const Word& b) {
    return from_lanes<Word>([&](size_t i) { return int64_t{static_cast<int32_t>(a[i])} * static_cast<int32_t>(b[i]); });
  }

  // VPCLMULQDQ
  template <size_t Parity>
  [[gnu::noinline]] static Word carryless_lanes(const Word& a, const Word& b) {
    Word result{};
    for (size_t i = 0; i < 8; i += 2) {
      const Uint128 product = portable::BinaryLanes::carryless(a[i + Parity], b[i + Parity]);
      result[i] = static_cast<uint64_t>(product);
      result[i + 1] = static_cast<uint64_t>(product >> 64);
    }
    return result;
  }

  // VPUNPCKLQDQ and VPUNPCKHQDQ
  template <size_t Parity>
  [[gnu::noinline]] static Word interleave(const Word& a, const Word& b) {
    return from_lanes<Word>([&](size_t i) { return (i % 2 == 0 ? a : b)[i / 2 * 2 + Parity]; });
  }

  // VPUNPCKLBW and VPUNPCKHBW
  template <size_t Half>
  [[gnu::noinline]] static Word interleave_bytes(const Word& a, const Word& b) {
    return from_lanes<Word>([&](size_t i) {
      uint64_t word = 0;
      for (size_t k = 0; k < 8; ++k) {
        word |= ((k % 2 == 0 ? a : b)[i / 2 * 2 + Half] >> 8 * (i % 2 * 4 + k / 2) & 0xff) << 8 * k;
      }
      return word;
    });
  }

  // GF2P8AFFINEQB: bit i of each result is the parity of the input byte under byte 7 − i of the matrix.
  [[gnu::noinline]] static Word multiply_bit_matrix(uint64_t matrix, const Word& bytes) {
    Word result{};
    for (size_t i = 0; i < 8; ++i) {
      Word parities = bytes & (matrix >> 8 * (7 - i) & 0xff) * each_byte;
      for (const int shift : {4, 2, 1}) parities ^= parities >> shift;
      result |= (parities & each_byte) << i;
    }
    return result;
  }

 private:
  static constexpr uint64_t each_byte = 0x0101010101010101;
  static constexpr uint64_t low52 = (uint64_t{1} << 52) - 1;

  static Word fill_bytes(const Word& bits) { return (bits << 8) - bits; }
  static Uint128 product52(uint64_t a, uint64_t b) { return Uint128{a & low52} * (b & low52); }
};

}  // namespace ellig::avx512
