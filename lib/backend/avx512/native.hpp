// The AVX-512 instructions that the kernels need besides the C++ operators. emulated.hpp has a plain C++ version of
// each, except for those that only load and store rows, for which the core has a fallback.
#pragma once

#include <immintrin.h>

#include "backend/avx512/emulated.hpp"

namespace ellig::avx512 {

struct Native {
  using Word = Emulated::Word;

  static Word opaque(Word word) {
    ELLIG_HIDE("+v", word);
    return word;
  }

  static Word shuffle_bytes(const uint8_t* table, Word indices) {
    const __m128i quarter = _mm_loadu_si128(reinterpret_cast<const __m128i*>(table));
    return Word(_mm512_shuffle_epi8(_mm512_maskz_broadcast_i32x4(0xffff, quarter), __m512i(indices)));
  }

  static Word permute_bytes(const uint8_t* table, Word indices) {
    const __mmask64 wanted = _mm512_movepi8_mask(__m512i(~indices));
    return Word(_mm512_maskz_permutex2var_epi8(wanted, _mm512_loadu_si512(table), __m512i(indices),
                                               _mm512_loadu_si512(table + 64)));
  }

  static Word reverse_bytes(Word word) {
    const Word order = from_lanes<Word>([](size_t lane) { return 0x0001020304050607 + lane % 2 * 0x0808080808080808; });
    return Word(_mm512_shuffle_epi8(__m512i(word), __m512i(order)));
  }

  static Word load_pairs(const uint8_t* const* rows, size_t offset) {
    __m512i word{};
    UNROLLED_FOR (size_t i = 0; i < 4; ++i) {
      const __m128i pair = _mm_loadu_si128(reinterpret_cast<const __m128i*>(rows[2 * i] + offset));
      word = _mm512_mask_broadcast_i32x4(word, static_cast<__mmask16>(15 << 4 * i), pair);
    }
    return Word(word);
  }

  static void store_pairs(uint8_t* const* rows, size_t offset, Word word) {
    const auto put = [&](size_t row, __m128i pair) {
      _mm_storeu_si128(reinterpret_cast<__m128i*>(rows[row] + offset), pair);
    };
    put(0, _mm512_maskz_extracti32x4_epi32(15, __m512i(word), 0));
    put(2, _mm512_maskz_extracti32x4_epi32(15, __m512i(word), 1));
    put(4, _mm512_maskz_extracti32x4_epi32(15, __m512i(word), 2));
    put(6, _mm512_maskz_extracti32x4_epi32(15, __m512i(word), 3));
  }

  static Word add_low_product(Word sum, Word a, Word b) {
    return Word(_mm512_madd52lo_epu64(__m512i(sum), __m512i(a), __m512i(b)));
  }

  static Word add_high_product(Word sum, Word a, Word b) {
    return Word(_mm512_madd52hi_epu64(__m512i(sum), __m512i(a), __m512i(b)));
  }

  // The barrier stops compilers from replacing a multiplication by a constant with slower shifts and additions.
  static Word multiply_words(Word a, Word b) { return a * opaque(b); }

  static Word multiply_signed(Word a, Word b) { return Word(_mm512_maskz_mul_epi32(0xff, __m512i(a), __m512i(b))); }

  template <int Parity>
  static Word carryless_lanes(Word a, Word b) {
    return Word(_mm512_clmulepi64_epi128(__m512i(a), __m512i(b), 0x11 * Parity));
  }

  template <int Parity>
  static Word interleave(Word a, Word b) {
    return Word(Parity == 0 ? _mm512_maskz_unpacklo_epi64(0xff, __m512i(a), __m512i(b))
                            : _mm512_maskz_unpackhi_epi64(0xff, __m512i(a), __m512i(b)));
  }

  template <int Half>
  static Word interleave_bytes(Word a, Word b) {
    return Word(Half == 0 ? _mm512_unpacklo_epi8(__m512i(a), __m512i(b))
                          : _mm512_unpackhi_epi8(__m512i(a), __m512i(b)));
  }

  static Word multiply_bit_matrix(uint64_t matrix, Word bytes) {
#if defined(ELLIG_CT_MSAN)  // MemorySanitizer wrongly reports any secret operand of this instruction
    return Emulated::multiply_bit_matrix(matrix, bytes);
#else
    // The barrier keeps the matrix in a register: Clang 14 misencodes the offset when this broadcasts from memory.
    return Word(_mm512_gf2p8affine_epi64_epi8(__m512i(bytes), __m512i(opaque(Word{} + matrix)), 0));
#endif
  }
};

}  // namespace ellig::avx512
