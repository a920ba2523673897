// Loads and stores 32 bytes for each lane, each at its own address (its row). This is a transposition: Word k holds the
// k-th 8 bytes of every row.
#pragma once

#include "core/lanes/lanes.hpp"

namespace ellig {

// A back end that can move two 64-bit words at a time. load_pairs(rows, offset) fills a Word with 16 bytes from each of
// rows[0], rows[2], …, and store_pairs is its inverse. Such a back end also supplies interleave and reverse_bytes.
template <class L>
concept MovesPairs = requires(const uint8_t* const* rows) {
  L::load_pairs(rows, 0);
};

// A back end whose Word is a Twin (twin.hpp) names the lanes of one of the two vectors as OneVector.
template <class L>
concept TwinLanes = Lanes<typename L::OneVector>;

template <class L, std::endian Order>
[[gnu::always_inline]] inline Words<L> in_byte_order(const Words<L>& words) {
  if constexpr (Order == std::endian::native) return words;
  return {L::reverse_bytes(words[3]), L::reverse_bytes(words[2]), L::reverse_bytes(words[1]),
          L::reverse_bytes(words[0])};
}

template <Lanes L, std::endian Order = std::endian::little>
[[gnu::always_inline]] inline Words<L> load_rows(const uint8_t* const* rows, size_t offset = 0) {
  Words<L> words;
  if constexpr (TwinLanes<L>) {
    using OneVector = typename L::OneVector;
    const auto left = load_rows<OneVector, Order>(rows, offset);
    const auto right = load_rows<OneVector, Order>(rows + lane_count<OneVector>, offset);
    UNROLLED_FOR (size_t k = 0; k < 4; ++k) words[k] = {left[k], right[k]};
    return words;
  } else if constexpr (MovesPairs<L>) {
    UNROLLED_FOR (size_t k = 0; k < 4; k += 2) {
      const auto even = L::load_pairs(rows, offset + 8 * k);
      const auto odd = L::load_pairs(rows + 1, offset + 8 * k);
      words[k] = L::template interleave<0>(even, odd);
      words[k + 1] = L::template interleave<1>(even, odd);
    }
    return in_byte_order<L, Order>(words);
  } else {
    return in_lanes<L>([&](size_t lane) { return load_natural<4, Order>(rows[lane] + offset); });
  }
}

template <Lanes L, std::endian Order = std::endian::little>
[[gnu::always_inline]] inline void store_rows(uint8_t* const* rows, const Words<L>& words, size_t offset = 0) {
  if constexpr (TwinLanes<L>) {
    using OneVector = typename L::OneVector;
    const auto& [a, b, c, d] = words;
    store_rows<OneVector, Order>(rows, {a.left, b.left, c.left, d.left}, offset);
    store_rows<OneVector, Order>(rows + lane_count<OneVector>, {a.right, b.right, c.right, d.right}, offset);
  } else if constexpr (MovesPairs<L>) {
    const Words<L> ordered = in_byte_order<L, Order>(words);
    UNROLLED_FOR (size_t k = 0; k < 4; k += 2) {
      L::store_pairs(rows, offset + 8 * k, L::template interleave<0>(ordered[k], ordered[k + 1]));
      L::store_pairs(rows + 1, offset + 8 * k, L::template interleave<1>(ordered[k], ordered[k + 1]));
    }
  } else {
    for (size_t lane = 0; lane < lane_count<L>; ++lane) {
      const auto word = [&](size_t k) { return lane_of(words[k], lane); };
      store_natural<Order>(rows[lane] + offset, Uint256{word(0), word(1), word(2), word(3)});
    }
  }
}

}  // namespace ellig
