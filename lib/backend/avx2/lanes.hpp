// Four records in each 256-bit register.
#pragma once

#include <immintrin.h>

#include "backend/avx2/mulx.hpp"
#include "core/field/binary/gf127_packed.hpp"
#include "core/field/pseudo_mersenne/karatsuba.hpp"
#include "core/lanes/shuffle.hpp"

namespace ellig::avx2 {

struct PrimeLanes;

struct Vectors {
  using IntegerLanes = PrimeLanes;
  using CombLayout = SlicedComb;
  using Word [[gnu::vector_size(32)]] = uint64_t;
  using SignedWord [[gnu::vector_size(32)]] = int64_t;
  using HalfWords [[gnu::vector_size(32)]] = uint32_t;

  static Word opaque(Word word) {
    ELLIG_HIDE("+x", word);
    return word;
  }

  // Where AVX-512 is enabled, GCC turns this into a load under a mask register, so a secret would decide which bytes
  // are read. There, the bitwise selection in Mask::pick is a single instruction anyway.
#if !defined(__AVX512F__)
  static Word blend(Word mask, Word yes, Word no) {
    return Word(_mm256_blendv_pd(__m256d(no), __m256d(yes), __m256d(mask)));
  }
#endif

  static Word multiply_signed(Word a, Word b) { return Word(_mm256_mul_epi32(__m256i(a), __m256i(b))); }

  static Word shuffle_bytes(const uint8_t* table, Word indices) {
    const __m256i both_halves = _mm256_broadcastsi128_si256(_mm_loadu_si128(reinterpret_cast<const __m128i*>(table)));
    return Word(_mm256_shuffle_epi8(both_halves, __m256i(indices)));
  }

  template <int Parity>
  static Word interleave(Word a, Word b) {
    return Word(Parity == 0 ? _mm256_unpacklo_epi64(__m256i(a), __m256i(b))
                            : _mm256_unpackhi_epi64(__m256i(a), __m256i(b)));
  }

  // If no lane leaves its 128-bit half, this uses the faster shuffle within halves. Compilers would use the slower one
  // that crosses them.
  template <int A, int B, int C, int D>
  [[gnu::always_inline]] static Word shuffle(Word a, Word b) {
    if constexpr (A / 2 == 0 && B / 2 == 0 && C / 2 == 1 && D / 2 == 1) {
      constexpr int choices = A % 2 | B % 2 << 1 | C % 2 << 2 | D % 2 << 3;
      return choices == 0b1010 ? a : Word(_mm256_permute_pd(__m256d(a), choices));
    }
    return shuffled<A, B, C, D>(a, b);
  }

  static Word reverse_bytes(Word word) {
    const Word order = from_lanes<Word>([](size_t lane) { return 0x0001020304050607 + lane % 2 * 0x0808080808080808; });
    return Word(_mm256_shuffle_epi8(__m256i(word), __m256i(order)));
  }

  static Word load_pairs(const uint8_t* const* rows, size_t offset) {
    return Word(_mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(rows[2] + offset),
                                    reinterpret_cast<const __m128i*>(rows[0] + offset)));
  }

  static void store_pairs(uint8_t* const* rows, size_t offset, Word word) {
    _mm256_storeu2_m128i(reinterpret_cast<__m128i*>(rows[2] + offset), reinterpret_cast<__m128i*>(rows[0] + offset),
                         __m256i(word));
  }
};

struct PrimeLanes : Vectors {
  using Wide = Word;
  static constexpr size_t batch = 64;
  static constexpr size_t operand_bits = 32;

  static Wide multiply(Word a, Word b) { return Wide(_mm256_mul_epu32(__m256i(a), __m256i(b))); }

  // These two are volatile asm so that they stay in the order written. Otherwise compilers compute many products before
  // adding any, and run out of registers.
  static Wide multiply_stored(Word a, const Word& b) {
#if defined(ELLIG_CT_MSAN)
    return multiply(a, b);
#else
    Wide product;
    asm volatile("vpmuludq %2, %1, %0" : "=x"(product) : "x"(a), "m"(b));
    return product;
#endif
  }

  static Wide accumulate(Wide sum, Wide term) {
#if defined(ELLIG_CT_MSAN)
    return sum + term;
#else
    asm volatile("vpaddq %2, %1, %0" : "=x"(sum) : "x"(sum), "x"(term));
    return sum;
#endif
  }

  static Word narrow(Wide wide) { return wide; }

  template <int... Factor>
  [[gnu::always_inline]] static Word times_lanes(Word limb) {
    return multiply_signed(limb, Word(SignedWord{Factor...}));
  }

  template <class Prime, class R = Radix32<Prime>>
  using Multiplier = std::conditional_t<R::limbs == 10, Karatsuba<PrimeLanes, R>, Schoolbook<PrimeLanes, R>>;
  template <class Prime>
  using Montgomery = MontgomeryScanning<PrimeLanes, Prime>;
};

using OneRecordPrimeLanes = Mulx<PrimeLanes>;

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
};

using BinaryLanes = PairedCarryless<CarrylessUnit>;

struct NarrowCarrylessUnit {
  using IntegerLanes = portable::PrimeLanes;
  using Word [[gnu::vector_size(16)]] = uint64_t;

  static Word opaque(Word word) {
    ELLIG_HIDE("+x", word);
    return word;
  }

  template <int Parity>
  static Word carryless_lanes(Word a, Word b) {
    return Word(_mm_clmulepi64_si128(__m128i(a), __m128i(b), 0x11 * Parity));
  }

  template <int Parity>
  static Word interleave(Word a, Word b) {
    return Word{a[Parity], b[Parity]};
  }

#if defined(__VPCLMULQDQ__)
  using FourLanes = BinaryLanes;
  using Double = CarrylessUnit;
  static Double::Word join(Word a, Word b) { return Double::Word(_mm256_set_m128i(__m128i(b), __m128i(a))); }
  template <int Which>
  static Word part(Double::Word both) {
    return Word(_mm256_extracti128_si256(__m256i(both), Which));
  }
  static constexpr int zeros = 8;
  template <int Low, int High>
  static Double::Word arrange(Double::Word both) {
    return Double::Word(_mm256_permute2x128_si256(__m256i(both), __m256i(both), Low | High << 4));
  }
#endif
};

using OneRecordBinaryLanes = Packed<NarrowCarrylessUnit>;
#endif

}  // namespace ellig::avx2
