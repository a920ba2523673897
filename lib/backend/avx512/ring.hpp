// ML-KEM's lanes in 512-bit registers. portable/ring.hpp shows what each function does, and supplies all of them in a
// build that emulates AVX-512.
#pragma once

#include "backend/portable/ring.hpp"

#if defined(__AVX512IFMA__)
#include "backend/avx2/ring.hpp"
#include "backend/avx512/native.hpp"
#else
#include "backend/avx512/emulated.hpp"
#endif

namespace ellig::avx512 {

template <class Instructions>
struct RingTypes : Instructions {
  using SignedWord [[gnu::vector_size(64)]] = int64_t;
  using Coefficients [[gnu::vector_size(64)]] = int16_t;
  using Unsigned [[gnu::vector_size(64)]] = uint16_t;
  using Sums [[gnu::vector_size(64)]] = int32_t;
  using Quads = Emulated::Word;
  using Products [[gnu::vector_size(128)]] = uint32_t;
  template <class L>
  using Limbs = mlkem::WideLimbs<L>;
  static constexpr size_t batch = 1;

  static Coefficients hide(Coefficients a) { return Coefficients(Instructions::opaque(Quads(a))); }
};

#if defined(__AVX512IFMA__)

struct RingLanes : portable::PlainRing<RingTypes<Native>> {
  // The barrier stops compilers from replacing a multiplication by a constant with slower shifts and additions.
  static Coefficients multiply_low(Coefficients a, Coefficients b) { return PlainRing::multiply_low(a, hide(b)); }
  static Coefficients subtract_product(Coefficients a, Coefficients b, Coefficients c) {
    return PlainRing::subtract_product(a, b, hide(c));
  }
  static Coefficients multiply_high(Coefficients a, Coefficients b) {
    return Coefficients(_mm512_mulhi_epi16(__m512i(a), __m512i(b)));
  }
  static Coefficients multiply_high_unsigned(Coefficients a, Coefficients b) {
    return Coefficients(_mm512_mulhi_epu16(__m512i(a), __m512i(b)));
  }

  static uint32_t below(Coefficients a, uint16_t bound) {
    return _mm512_cmplt_epu16_mask(__m512i(a), __m512i(repeat(static_cast<int16_t>(bound))));
  }

#if !defined(ELLIG_CT_MSAN)  // MemorySanitizer wrongly reports any secret operand of these instructions
  static Sums multiply_pairs(Coefficients a, Coefficients b) { return Sums(_mm512_madd_epi16(__m512i(a), __m512i(b))); }

  // This compresses into a register and then stores it, because compressing straight to memory takes hundreds of cycles
  // on AMD. The destination is the source register, since AMD's CPUs would otherwise wait for the destination's
  // previous value.
  static size_t compact(int16_t* values, Coefficients a, uint32_t wanted) {
    _mm512_storeu_si512(values, _mm512_mask_compress_epi16(__m512i(a), wanted, __m512i(a)));
    return static_cast<size_t>(std::popcount(wanted));
  }

  template <size_t Bits>
  static Quads load_fields(const uint8_t* bytes) {
    const auto all = Quads(_mm512_maskz_loadu_epi8(first_bytes(Bits), bytes));
    const Quads fields = permute(all, [](size_t byte) { return byte / 8 * Bits / 8 + byte % 8; });
    return Bits % 8 == 0 ? fields : fields >> half_bytes;
  }

  // Moves each quad's four values of D bits to the low ends of its four coefficients. The bits above them are junk.
  template <size_t D>
  static Coefficients spread(Quads quads) {
    constexpr uint64_t starts = 0x0800080008000800 + D * 0x0303020201010000;
    return Coefficients(_mm512_maskz_multishift_epi64_epi8(~uint64_t{0}, __m512i(Quads{} + starts), __m512i(quads)));
  }

  // Neighbouring fields may share a byte, so the even and the odd fields are moved separately, and then combined.
  template <size_t Bits>
  static void store_fields(uint8_t* bytes, Quads quads) {
    const Quads shifted = Bits % 8 == 0 ? quads : quads << half_bytes;
    Quads joined = permute(shifted, [](size_t byte) { return source_of(byte, Bits, 0); });
    if (Bits % 8 != 0) joined |= permute(shifted, [](size_t byte) { return source_of(byte, Bits, 4); });
    _mm512_mask_storeu_epi8(bytes, first_bytes(Bits), __m512i(joined));
  }
#endif

  static Word multiply(Word a, Word b) { return Word(_mm512_maskz_mul_epu32(0xff, __m512i(a), __m512i(b))); }

  [[gnu::always_inline]] static void transpose(std::array<Word, 8>& square) {
    UNROLLED_FOR (size_t i = 0; i < 8; i += 2) {
      const Word first = square[i];
      square[i] = interleave<0>(first, square[i + 1]);
      square[i + 1] = interleave<1>(first, square[i + 1]);
    }
    UNROLLED_FOR (size_t distance = 2; distance < 8; distance *= 2) {
      UNROLLED_FOR (size_t i = 0; i < 8; ++i) {
        if ((i & distance) != 0) continue;
        const auto a = __m512i(square[i]);
        const auto b = __m512i(square[i + distance]);
        square[i] = Word(_mm512_maskz_shuffle_i64x2(0xff, a, b, 0x88));
        square[i + distance] = Word(_mm512_maskz_shuffle_i64x2(0xff, a, b, 0xdd));
      }
    }
  }

 private:
  static constexpr Quads half_bytes{0, 4, 0, 4, 0, 4, 0, 4};

  static constexpr uint64_t first_bytes(size_t count) { return (uint64_t{1} << count) - 1; }

  // Which byte of the quads holds the given bit of the given output byte, for fields of `bits` bits.
  static constexpr size_t source_of(size_t byte, size_t bits, size_t bit) {
    const size_t field = (8 * byte + bit) / bits;
    return (8 * field + byte - field * bits / 8) % 64;
  }

  // Byte i is byte source(i).
  template <class Source>
  static Quads permute(Quads a, Source /*source*/) {
    using Bytes [[gnu::vector_size(64)]] = uint8_t;
    constexpr Bytes places = from_lanes<Bytes, uint8_t>(Source{});
    return Quads(_mm512_maskz_permutexvar_epi8(~uint64_t{0}, __m512i(places), __m512i(a)));
  }
};

// One record has only about four polynomials to hide, and its hashes depend on each other, so it cannot fill eight
// lanes. With 256-bit registers, those steps take half as long.
struct OneRecordRingLanes : avx2::RingLanes {
  template <class L>
  using Limbs = mlkem::WideLimbs<L>;

  static Word add_low_product(Word sum, Word a, Word b) {
    return Word(_mm256_madd52lo_epu64(__m256i(sum), __m256i(a), __m256i(b)));
  }
  static Word add_high_product(Word sum, Word a, Word b) {
    return Word(_mm256_madd52hi_epu64(__m256i(sum), __m256i(a), __m256i(b)));
  }
  static Word multiply_words(Word a, Word b) { return a * opaque(b); }
};

#else

struct RingLanes : portable::PlainRing<RingTypes<Emulated>> {};

#endif

}  // namespace ellig::avx512
