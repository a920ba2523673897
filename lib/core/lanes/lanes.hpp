// Lanes let one piece of code run on scalar and on vector hardware. Every formula is written once, over a Word that
// holds one 64-bit value for each of several records. A Word is a uint64_t or a compiler vector, which has the same
// operators. A back end (see lib/backend) defines the Word and the few operations that have no operator.
//
// The whole core uses these terms:
//   record   one input or result, such as a key or a signature
//   lane     the part of a Word that belongs to one record
//   group    the records that share a Word, one in each lane
//   batch    the groups that one call processes together, so that they can share an inversion
//   column   the bytes of many records in memory (column.hpp)
//   kernel   the operations of one curve, compiled for one back end
// A function whose name ends in _vartime takes time that depends on its arguments, so they must be public.
#pragma once

#include <array>
#include <concepts>
#include <new>
#include <utility>

#include "core/ct/mask.hpp"
#include "core/integer/natural.hpp"

namespace ellig {

template <class L>
concept Lanes = requires(typename L::Word word) {
  { L::opaque(word) } -> std::same_as<typename L::Word>;  // the same value, behind an optimiser barrier
  { L::batch } -> std::convertible_to<size_t>;            // how many Words share one inversion
};

// A back end that uses fewer lanes than its Word has room for gives their number as `lanes`.
template <class L>
concept PartlyFilled = std::integral<decltype(L::lanes)>;

// Vector lanes can look every byte of a Word up in a 16-byte table, in constant time. An index is read from its
// low four bits; one with its top bit set gives 0.
template <class L>
concept VectorLanes = Lanes<L> && !PartlyFilled<L> && requires(const uint8_t* table, typename L::Word indices) {
  { L::shuffle_bytes(table, indices) } -> std::same_as<typename L::Word>;
};

struct ScalarLanes {
  using Word = uint64_t;
  using SignedWord = int64_t;
  using HalfWords = uint32_t;  // the same registers as 32-bit lanes, for hashes
  static constexpr size_t batch = 64;

  static Word opaque(Word word) {
    ELLIG_HIDE("+r", word);
    return word;
  }
};

template <class Vector, class Element = uint64_t>
inline constexpr size_t element_count = sizeof(Vector) / sizeof(Element);  // NOLINT(bugprone-sizeof-expression)

template <Lanes L>
inline constexpr size_t lane_count = element_count<typename L::Word>;

template <Lanes L>
requires PartlyFilled<L>
inline constexpr size_t lane_count<L> = L::lanes;

// A 256-bit integer in each lane, least significant word first.
template <Lanes L>
using Words = std::array<typename L::Word, 4>;

// The vector of Element whose lane i is value(i).
template <class Vector, class Element = uint64_t, class Function>
constexpr Vector from_lanes(const Function& value) {
  if constexpr (std::is_class_v<Vector>) {
    return Vector::of(value);
  } else {
    return [&]<size_t... Lane>(std::index_sequence<Lane...>) { return Vector{static_cast<Element>(value(Lane))...}; }
    (std::make_index_sequence<element_count<Vector, Element>>{});
  }
}

template <class Vector>
auto lane_of(const Vector& vector, [[maybe_unused]] size_t lane) {
  if constexpr (std::is_integral_v<Vector>) {
    return vector;
  } else {
    return vector[lane];
  }
}

template <Lanes L>
constexpr typename L::Word broadcast(uint64_t value) {
  return from_lanes<typename L::Word>([value](size_t) { return value; });
}

template <Lanes L>
constexpr Words<L> broadcast(const Uint256& value) {
  return {broadcast<L>(value[0]), broadcast<L>(value[1]), broadcast<L>(value[2]), broadcast<L>(value[3])};
}

template <Lanes L>
Mask<L> only_lane(size_t lane) {
  return Mask<L>::is_zero(from_lanes<typename L::Word>([lane](size_t i) { return i ^ lane; }));
}

template <Lanes L>
bool holds_everywhere_vartime(Mask<L> condition) {
  for (size_t lane = 0; lane < lane_count<L>; ++lane) {
    if (lane_of(condition.bit(), lane) == 0) return false;
  }
  return true;
}

template <Lanes L>
Mask<L> is_zero(const Words<L>& words) {
  return Mask<L>::is_zero(words[0] | words[1] | words[2] | words[3]);
}

template <Lanes L>
Mask<L> equal(const Words<L>& a, const Words<L>& b) {
  return is_zero<L>({a[0] ^ b[0], a[1] ^ b[1], a[2] ^ b[2], a[3] ^ b[3]});
}

template <Lanes L>
Mask<L> is_below(const Words<L>& a, const Uint256& bound) {
  typename L::Word borrow{};
  UNROLLED_FOR (size_t i = 0; i < a.size(); ++i)
    borrow = borrow_of(a[i], broadcast<L>(bound[i]), a[i] - bound[i] - borrow);
  return Mask<L>::from_low_bit(borrow);
}

// The integers number(0), number(1), …, one to each lane.
template <Lanes L, class Function>
Words<L> in_lanes(const Function& number) {
  Words<L> words;
  for (size_t k = 0; k < words.size(); ++k)
    words[k] = from_lanes<typename L::Word>([&](size_t lane) { return number(lane % lane_count<L>)[k]; });
  return words;
}

// Multiplies by a small constant with shifts and additions, because vector units have no cheap 64-bit product.
template <uint64_t Factor, class Word>
Word times(Word word) {
  if constexpr (Factor == 1) {
    return word;
  } else if constexpr (Factor % 2 == 1) {
    return times<Factor - 1>(word) + word;
  } else {
    return times<(Factor >> std::countr_zero(Factor))>(word) << std::countr_zero(Factor);
  }
}

// target = make(), built in place: a plain assignment copies through a temporary, and a point is over a kilobyte.
// `make` must not read the target.
template <class T, class Function>
[[gnu::always_inline]] inline void rebuild(T& target, const Function& make) {
  new (&target) T(make());
}

// Returns constants[index % Count]. It reads every constant, so the index may be secret.
template <Lanes L, size_t Count>
Words<L> choose(const std::array<Uint256, Count>& constants, typename L::Word index) {
  static_assert(std::has_single_bit(Count));
  Words<L> chosen{};
  for (size_t i = 0; i < Count; ++i) {
    chosen = select(Mask<L>::is_zero((index ^ i) & (Count - 1)), broadcast<L>(constants[i]), chosen);
  }
  return chosen;
}

// Returns `width` bits of a 256-bit integer, from bit `start` up. `start` and `width` must be public.
template <class Word>
constexpr Word bit_field(const std::array<Word, 4>& words, size_t start, size_t width) {
  const size_t word = start / 64;
  const size_t shift = start % 64;
  if (word > 3) return Word{};
  Word field = words[word] >> shift;
  if (shift + width > 64 && word < 3) field |= words[word + 1] << (64 - shift);
  return field & ((uint64_t{1} << width) - 1);
}

// Stores `field` in `width` bits from bit `start` up, which must be zero beforehand.
template <class Word>
[[gnu::always_inline]] inline void put_bits(std::array<Word, 4>& words, size_t start, size_t width, const Word& field) {
  const size_t word = start / 64;
  const size_t shift = start % 64;
  words[word] |= field << shift;
  if (shift + width > 64 && word < 3) words[word + 1] |= field >> (64 - shift);
}

// shuffle_bytes reads a table of 16 bytes, so a longer table is searched in runs of 16. This turns each byte of
// `indices` into an index for one run. Adding 0x70 sets the top bit of an index that belongs to another run, which
// makes shuffle_bytes return 0 for it.
template <class Word>
Word places_in_run(const Word& indices, uint64_t run) {
  constexpr uint64_t each_byte = 0x0101010101010101;
  return (((indices & 0x7f * each_byte) ^ 16 * run * each_byte) + 0x70 * each_byte) | (indices & 0x80 * each_byte);
}

// Transposes, in each lane, the 8 × 8 bytes of eight Words. Afterwards one Word holds the same byte of eight
// times as many records, which is the form that shuffle_bytes works on; a second call undoes it.
template <class Word>
[[gnu::always_inline]] inline void transpose_bytes(std::array<Word, 8>& rows) {
  constexpr std::array<uint64_t, 3> lower_parts{0x00ff00ff00ff00ff, 0x0000ffff0000ffff, 0x00000000ffffffff};
  UNROLLED_FOR (size_t stage = 0; stage < 3; ++stage) {
    const size_t distance = size_t{1} << stage;
    UNROLLED_FOR (size_t i = 0; i < 8; ++i) {
      if ((i & distance) != 0) continue;
      const Word difference = ((rows[i] >> 8 * distance) ^ rows[i + distance]) & lower_parts[stage];
      rows[i] ^= difference << 8 * distance;
      rows[i + distance] ^= difference;
    }
  }
}

}  // namespace ellig
