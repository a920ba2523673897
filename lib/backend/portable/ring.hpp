// The portable back end for ML-KEM, in the vector extensions of GCC and Clang. They compile to SSE2 or NEON where the
// CPU has one, and to loops elsewhere. The other back ends must give the same results as these functions.
#pragma once

#if defined(__SSE2__)
#include <emmintrin.h>
#elif defined(__ARM_NEON)
#include <arm_neon.h>
#endif

#include "core/lanes/shuffle.hpp"
#include "core/mlkem/limbs.hpp"

namespace ellig::portable {

// `Types` supplies a Word, four vector types of the same size (Coefficients, Unsigned, Sums and Quads), and Products, a
// vector of twice that size.
template <class Types>
struct PlainRing : Types {
  using typename Types::Coefficients;
  using typename Types::Quads;
  using typename Types::Sums;
  using typename Types::Unsigned;
  using typename Types::Word;
  using Two = std::array<Coefficients, 2>;
  static constexpr size_t width = sizeof(Coefficients) / 2;

  static Coefficients load(const int16_t* values) {
    Coefficients a;
    std::memcpy(&a, values, sizeof a);
    return a;
  }
  static Coefficients repeat(int16_t value) { return Coefficients{} + value; }

  static Coefficients multiply_low(Coefficients a, Coefficients b) { return Coefficients(Unsigned(a) * Unsigned(b)); }
  static Coefficients subtract_product(Coefficients a, Coefficients b, Coefficients c) {
    return Coefficients(Unsigned(a) - Unsigned(b) * Unsigned(c));
  }
  static Coefficients multiply_high(Coefficients a, Coefficients b) { return high_halves(a, b); }
  static Coefficients multiply_high_unsigned(Coefficients a, Coefficients b) {
    return high_halves(Unsigned(a), Unsigned(b));
  }

  static Sums multiply_pairs(Coefficients a, Coefficients b) {
    const Two products = interleave_as<Coefficients>(multiply_low(a, b), multiply_high(a, b));
    const Two evens_and_odds = unzip(products[0], products[1]);
    return Sums(evens_and_odds[0]) + Sums(evens_and_odds[1]);
  }

  static Coefficients swap_pairs(Coefficients a) {
    return pick<Coefficients>(a, a, [](size_t i) { return i ^ 1; });
  }
  static Two halves(Sums even, Sums odd) {
    const Sums low = Sums{} + 0xffff;
    return {Coefficients((even & low) | odd << 16), Coefficients((even >> 16 & low) | (odd & ~low))};
  }
  static Two zip(Coefficients a, Coefficients b) { return interleave_as<Sums>(a, b); }
  static Two unzip(Coefficients a, Coefficients b) {
    return {pick<Sums>(a, b, [](size_t i) { return 2 * i; }), pick<Sums>(a, b, [](size_t i) { return 2 * i + 1; })};
  }

  static uint32_t below(Coefficients a, uint16_t bound) {
    uint32_t bits = 0;
    UNROLLED_FOR (size_t i = 0; i < width; ++i) bits |= (uint32_t{Unsigned(a)[i]} - bound) >> 31 << i;
    return bits;
  }
  static size_t compact(int16_t* values, Coefficients a, uint32_t wanted) {
    size_t count = 0;
    UNROLLED_FOR (size_t i = 0; i < width; ++i) {
      values[count] = a[i];
      count += wanted >> i & 1;
    }
    return count;
  }

  // Each field of `Bits` bits begins at bit 0 or bit 4 of a byte.
  template <size_t Bits>
  static Quads load_fields(const uint8_t* bytes) {
    return from_lanes<Quads>([&](size_t i) {
      uint64_t field = 0;
      UNROLLED_FOR (size_t j = 0; j < (Bits + 7) / 8; ++j) field |= uint64_t{bytes[i * Bits / 8 + j]} << 8 * j;
      return field >> i * Bits % 8;
    });
  }
  template <size_t Bits>
  static void store_fields(uint8_t* bytes, Quads quads) {
    UNROLLED_FOR (size_t i = 0; i < width / 4; ++i) {
      const bool shares_a_byte = i * Bits % 8 != 0;
      const uint64_t field = shares_a_byte ? quads[i] << 4 | quads[i - 1] >> (Bits - 4) : quads[i];
      std::memcpy(bytes + i * Bits / 8, &field, (Bits + 7) / 8);
    }
  }

  static Word multiply(Word a, Word b) { return (a & 0xffffffff) * (b & 0xffffffff); }
  static Word repeat_halves(uint32_t value) { return Word{} + value; }

  template <size_t Size>
  static void transpose(std::array<Word, Size>& square) {
    const std::array<Word, Size> rows = square;
    for (size_t i = 0; i < Size; ++i) square[i] = from_lanes<Word>([&](size_t j) { return lane_of(rows[j], i); });
  }

 private:
  template <class Vector>
  using Element = std::remove_reference_t<decltype(Vector{}[0])>;

  // Views a and b as Vectors, with the lanes of b numbered after those of a. Lane i of the result is lane source(i).
  template <class Vector, class Source>
  static Coefficients pick(Coefficients a, Coefficients b, Source /*source*/) {
    const auto shuffle = [&]<size_t... Lane>(std::index_sequence<Lane...>) {
      return Coefficients(shuffled<Source{}(Lane)...>(Vector(a), Vector(b)));
    };
    return shuffle(std::make_index_sequence<element_count<Vector, Element<Vector>>>{});
  }

  template <class Vector>
  static Two interleave_as(Coefficients a, Coefficients b) {
    constexpr size_t count = element_count<Vector, Element<Vector>>;
    return {pick<Vector>(a, b, [](size_t i) { return i % 2 * count + i / 2; }),
            pick<Vector>(a, b, [](size_t i) { return i % 2 * count + i / 2 + count / 2; })};
  }

  // Do not write this as a loop over the lanes. On CPUs without vectors, GCC 12 miscompiles that loop into one wide
  // multiplication.
  template <class Narrow>
  static Coefficients high_halves(Narrow a, Narrow b) {
    using Wide = typename Types::Products;
    const Wide products = __builtin_convertvector(a, Wide) * __builtin_convertvector(b, Wide);
    return __builtin_convertvector(products >> 16, Coefficients);
  }
};

struct RingTypes : ScalarLanes {
  using Coefficients [[gnu::vector_size(16)]] = int16_t;
  using Unsigned [[gnu::vector_size(16)]] = uint16_t;
  using Sums [[gnu::vector_size(16)]] = int32_t;
  using Quads [[gnu::vector_size(16)]] = uint64_t;
  using Products [[gnu::vector_size(32)]] = uint32_t;
};

struct RingLanes : PlainRing<RingTypes> {
  template <class L>
  using Limbs = mlkem::NarrowLimbs<L>;

  static Coefficients hide(Coefficients a) {
#if defined(__SSE2__)
    ELLIG_HIDE("+x", a);
#elif defined(__ARM_NEON)
    ELLIG_HIDE("+w", a);
#else
    ELLIG_HIDE("+m", a);
#endif
    return a;
  }

#if defined(__SSE2__)
  static Coefficients multiply_high(Coefficients a, Coefficients b) {
    return Coefficients(_mm_mulhi_epi16(__m128i(a), __m128i(b)));
  }
  static Sums multiply_pairs(Coefficients a, Coefficients b) { return Sums(_mm_madd_epi16(__m128i(a), __m128i(b))); }
#elif defined(__ARM_NEON) && defined(__aarch64__)
  static Coefficients multiply_high(Coefficients a, Coefficients b) {
    const int32x4_t first = vmull_s16(vget_low_s16(int16x8_t(a)), vget_low_s16(int16x8_t(b)));
    const int32x4_t second = vmull_high_s16(int16x8_t(a), int16x8_t(b));
    return Coefficients(vuzp2q_s16(int16x8_t(first), int16x8_t(second)));
  }
  static Sums multiply_pairs(Coefficients a, Coefficients b) {
    const int32x4_t first = vmull_s16(vget_low_s16(int16x8_t(a)), vget_low_s16(int16x8_t(b)));
    return Sums(vpaddq_s32(first, vmull_high_s16(int16x8_t(a), int16x8_t(b))));
  }
#endif
};

}  // namespace ellig::portable
