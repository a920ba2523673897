// Four records in each 256-bit register.
#pragma once

#include <immintrin.h>

#include "field/carryless.hpp"
#include "field/schoolbook.hpp"

namespace ellig::avx2 {

struct Vectors {
  using Word [[gnu::vector_size(32)]] = uint64_t;
  using HalfWords [[gnu::vector_size(32)]] = uint32_t;

  static Word opaque(Word word) {
    ELLIG_HIDE("+x", word);
    return word;
  }

  static Word shuffle_bytes(const uint8_t* table, Word indices) {
    const __m256i both_halves = _mm256_broadcastsi128_si256(_mm_loadu_si128(reinterpret_cast<const __m128i*>(table)));
    return Word(_mm256_shuffle_epi8(both_halves, __m256i(indices)));
  }
};

struct PrimeLanes : Vectors {
  using Wide = Word;
  static constexpr size_t batch = 64;
  static constexpr size_t operand_bits = 32;

  static Wide multiply(Word a, Word b) { return Wide(_mm256_mul_epu32(__m256i(a), __m256i(b))); }

  // The barrier keeps the sums in the order written. Left free, compilers form all the products first, and spill them.
  static Wide multiply_add(Wide sum, Word a, Word b) { return opaque(sum + multiply(a, b)); }
  static Word narrow(Wide wide) { return wide; }

  template <class Prime>
  using Multiplier = Schoolbook<PrimeLanes, Radix32<Prime>>;
};

#if defined(__PCLMUL__)
struct CarrylessUnit : Vectors {
  static constexpr size_t batch = 128;

  template <int Parity>
  static Word carryless_lanes(Word a, Word b) {
#if defined(__VPCLMULQDQ__)
    return Word(_mm256_clmulepi64_epi128(__m256i(a), __m256i(b), 0x11 * Parity));
#else
    const auto low = [](Word word) { return _mm256_castsi256_si128(__m256i(word)); };
    const auto high = [](Word word) { return _mm256_extracti128_si256(__m256i(word), 1); };
    return Word(_mm256_set_m128i(_mm_clmulepi64_si128(high(a), high(b), 0x11 * Parity),
                                 _mm_clmulepi64_si128(low(a), low(b), 0x11 * Parity)));
#endif
  }

  template <int Parity>
  static Word interleave(Word a, Word b) {
    return Word(Parity == 0 ? _mm256_unpacklo_epi64(__m256i(a), __m256i(b))
                            : _mm256_unpackhi_epi64(__m256i(a), __m256i(b)));
  }
};

using BinaryLanes = PairedCarryless<CarrylessUnit>;

struct NarrowCarrylessUnit {
  using Word [[gnu::vector_size(16)]] = uint64_t;

  template <int Parity>
  static Word carryless_lanes(Word a, Word b) {
    return Word(_mm_clmulepi64_si128(__m128i(a), __m128i(b), 0x11 * Parity));
  }
};

using LoneBinaryLanes = LoneCarryless<NarrowCarrylessUnit>;
#endif

}  // namespace ellig::avx2
