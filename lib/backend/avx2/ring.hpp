// ML-KEM's lanes in 256-bit registers. portable/ring.hpp says what each function does.
#pragma once

#include <immintrin.h>

#include "core/mlkem/limbs.hpp"

namespace ellig::avx2 {

// For each subset of eight coefficients, given as a bit mask, the byte shuffle that moves that subset to the front.
inline constexpr auto compactions = [] {
  std::array<std::array<uint16_t, 8>, 256> table{};
  for (size_t wanted = 0; wanted < table.size(); ++wanted) {
    for (size_t i = 0, count = 0; i < 8; ++i) {
      if ((wanted >> i & 1) != 0) table[wanted][count++] = static_cast<uint16_t>(0x0100 + 0x0202 * i);
    }
  }
  return table;
}();

struct RingLanes {
  using Word [[gnu::vector_size(32)]] = uint64_t;
  using SignedWord [[gnu::vector_size(32)]] = int64_t;
  using Coefficients [[gnu::vector_size(32)]] = int16_t;
  using Sums [[gnu::vector_size(32)]] = int32_t;
  using Quads = Word;
  using Two = std::array<Coefficients, 2>;
  template <class L>
  using Limbs = mlkem::NarrowLimbs<L>;
  static constexpr size_t batch = 1;
  static constexpr size_t width = 16;

  static Word opaque(Word word) {
    ELLIG_HIDE("+x", word);
    return word;
  }
  static Coefficients hide(Coefficients a) { return Coefficients(opaque(Word(a))); }

  static Coefficients load(const int16_t* values) {
    return Coefficients(_mm256_loadu_si256(reinterpret_cast<const __m256i*>(values)));
  }
  static Coefficients repeat(int16_t value) { return Coefficients{} + value; }

  // The barrier stops compilers from replacing a multiplication by a constant with slower shifts and additions.
  static Coefficients multiply_low(Coefficients a, Coefficients b) {
    return Coefficients(_mm256_mullo_epi16(__m256i(a), __m256i(hide(b))));
  }
  static Coefficients subtract_product(Coefficients a, Coefficients b, Coefficients c) {
    return Coefficients(_mm256_sub_epi16(__m256i(a), __m256i(multiply_low(b, c))));
  }
  static Coefficients multiply_high(Coefficients a, Coefficients b) {
    return Coefficients(_mm256_mulhi_epi16(__m256i(a), __m256i(b)));
  }
  static Coefficients multiply_high_unsigned(Coefficients a, Coefficients b) {
    return Coefficients(_mm256_mulhi_epu16(__m256i(a), __m256i(b)));
  }
  static Sums multiply_pairs(Coefficients a, Coefficients b) { return Sums(_mm256_madd_epi16(__m256i(a), __m256i(b))); }

  static Coefficients swap_pairs(Coefficients a) {
    return shuffle(a, [](size_t byte) { return byte % 16 ^ 2; });
  }
  static Two halves(Sums even, Sums odd) {
    return {Coefficients(_mm256_blend_epi16(__m256i(even), _mm256_slli_epi32(__m256i(odd), 16), 0xaa)),
            Coefficients(_mm256_blend_epi16(_mm256_srli_epi32(__m256i(even), 16), __m256i(odd), 0xaa))};
  }
  static Two zip(Coefficients a, Coefficients b) {
    return swap_halves(_mm256_unpacklo_epi32(__m256i(a), __m256i(b)), _mm256_unpackhi_epi32(__m256i(a), __m256i(b)));
  }
  static Two unzip(Coefficients a, Coefficients b) {
    const auto [x, y] = swap_halves(__m256i(a), __m256i(b));
    return {Coefficients(_mm256_shuffle_ps(__m256(x), __m256(y), 0x88)),
            Coefficients(_mm256_shuffle_ps(__m256(x), __m256(y), 0xdd))};
  }

  static uint32_t below(Coefficients a, uint16_t bound) {
    const auto is_below = __m256i((a ^ repeat(INT16_MIN)) < repeat(static_cast<int16_t>(bound ^ 0x8000)));
    return static_cast<uint32_t>(_mm_movemask_epi8(_mm_packs_epi16(part<0>(is_below), part<1>(is_below))));
  }
  static size_t compact(int16_t* values, Coefficients a, uint32_t wanted) {
    const auto places = _mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(&compactions[wanted >> 8]),
                                            reinterpret_cast<const __m128i*>(&compactions[wanted & 0xff]));
    const __m256i fronts = _mm256_shuffle_epi8(__m256i(a), places);
    _mm_storeu_si128(reinterpret_cast<__m128i*>(values), part<0>(fronts));
    _mm_storeu_si128(reinterpret_cast<__m128i*>(values + std::popcount(wanted & 0xff)), part<1>(fronts));
    return static_cast<size_t>(std::popcount(wanted));
  }

  // Each half of the register needs Bits/4 of the Bits/2 input bytes. To avoid reading past the input, the low half
  // loads its first `piece` bytes and the high half its last, and a shuffle moves the fields into place.
  template <size_t Bits>
  static Quads load_fields(const uint8_t* bytes) {
    constexpr size_t piece = std::bit_floor(Bits / 2);
    __m128i first{};
    __m128i last{};
    std::memcpy(&first, bytes, piece);
    std::memcpy(&last, bytes + Bits / 2 - piece, piece);
    const auto fields = Quads(shuffle(Coefficients(_mm256_set_m128i(last, first)), [](size_t byte) {
      return (byte / 16 * (piece - Bits / 4) + byte / 8 % 2 * (Bits / 8) + byte % 8) % 16;
    }));
    return Bits % 8 == 0 ? fields : fields >> Quads{0, 4, 0, 4};
  }

  // Moves each quad's four values of D bits to the low ends of its four coefficients. Each coefficient takes the two
  // bytes that hold its value, and a multiplication stands in for a shift by a different count in each lane. A value of
  // 11 bits can span three bytes.
  template <size_t D>
  requires(D != 11) static Coefficients spread(Quads quads) {
    const Coefficients pairs =
        shuffle(Coefficients(quads), [](size_t byte) { return (byte & 8) + byte % 8 / 2 * D / 8 + byte % 2; });
    constexpr auto to_top = from_lanes<Coefficients, int16_t>([](size_t i) { return 1 << (16 - D - i % 4 * D % 8); });
    return Coefficients(_mm256_srli_epi16(__m256i(multiply_low(pairs, to_top)), 16 - D));
  }

  template <size_t Bits>
  static void store_fields(uint8_t* bytes, Quads quads) {
    const auto shifted = Coefficients(Bits % 8 == 0 ? quads : quads << Quads{0, 4, 0, 4});
    const Coefficients odd = shuffle(shifted, [](size_t byte) {
      const size_t place = byte % 16 - Bits / 8;
      return place < 8 ? 8 + place : 0x80;
    });
    const auto joined = __m256i((Quads(shifted) & Quads{~0ULL, 0, ~0ULL, 0}) | Quads(odd));
    const __m128i first = part<0>(joined);
    const __m128i last = part<1>(joined);
    std::memcpy(bytes, &first, std::bit_floor(Bits / 2));
    std::memcpy(bytes + Bits / 4, &last, Bits / 4);
  }

  static Word multiply(Word a, Word b) { return Word(_mm256_mul_epu32(__m256i(a), __m256i(b))); }
  static Word repeat_halves(uint32_t value) { return Word(_mm256_set1_epi32(static_cast<int>(value))); }

  static void transpose(std::array<Word, 4>& square) {
    const auto [a, b, c, d] = square;
    const Two evens =
        swap_halves(_mm256_unpacklo_epi64(__m256i(a), __m256i(b)), _mm256_unpacklo_epi64(__m256i(c), __m256i(d)));
    const Two odds =
        swap_halves(_mm256_unpackhi_epi64(__m256i(a), __m256i(b)), _mm256_unpackhi_epi64(__m256i(c), __m256i(d)));
    square = {Word(evens[0]), Word(odds[0]), Word(evens[1]), Word(odds[1])};
  }

 private:
  template <int Which>
  static __m128i part(__m256i a) {
    return Which == 0 ? _mm256_castsi256_si128(a) : _mm256_extracti128_si256(a, 1);
  }

  // Returns the low 128 bits of a and b as one vector, and their high 128 bits as another.
  static Two swap_halves(__m256i a, __m256i b) {
    return {Coefficients(_mm256_inserti128_si256(a, part<0>(b), 1)),
            Coefficients(_mm256_permute2x128_si256(a, b, 0x31))};
  }

  // Byte i is byte source(i) of the same half, or zero if that is 0x80.
  template <class Source>
  static Coefficients shuffle(Coefficients a, Source /*source*/) {
    using Bytes [[gnu::vector_size(32)]] = uint8_t;
    constexpr Bytes places = from_lanes<Bytes, uint8_t>(Source{});
    return Coefficients(_mm256_shuffle_epi8(__m256i(a), __m256i(places)));
  }
};

}  // namespace ellig::avx2
