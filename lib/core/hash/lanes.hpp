// Hashes short messages side by side, one to each lane. No library offers this, and one at a time the hashing would
// cost a batch more than its curve arithmetic.
#pragma once

#include <algorithm>

#include "core/hash/parts.hpp"

namespace ellig {

template <size_t Bits, class Element, class Vector>
Vector rotate_right(Vector value) {
  return value >> Bits | value << (8 * sizeof(Element) - Bits);
}

// H supplies the Element of its state, its byte `order`, its block_size, state_words and digest_words, and:
//   initial(i)                                a word of its first state
//   blocks(size)                              how many blocks a message of this size takes
//   pad(block, index, size)                   completes a block that holds the message's bytes and zeros
//   compress(state, words, index, sizes)      absorbs a block in every lane
template <class H, class Vector>
void hash_in_lanes(Parts parts, ColumnOut digests) {
  using Element = typename H::Element;
  constexpr size_t lanes = element_count<Vector, Element>;

  for (size_t first = 0; first < digests.count; first += lanes) {
    const size_t count = std::min(lanes, digests.count - first);
    std::array<size_t, lanes> sizes{};
    for (size_t lane = 0; lane < count; ++lane) sizes[lane] = message_size(parts, first + lane);

    std::array<Vector, H::state_words> state;
    for (size_t i = 0; i < state.size(); ++i) state[i] = Vector{} + H::initial(i);

    // A lane whose message has ended runs on unheeded, its digest already taken.
    std::array<std::array<uint8_t, H::block_size>, lanes> blocks{};
    const size_t block_count = H::blocks(*std::max_element(sizes.begin(), sizes.end()));
    for (size_t index = 0; index < block_count; ++index) {
      for (size_t lane = 0; lane < count; ++lane) {
        copy_block(parts, first + lane, index * blocks[lane].size(), blocks[lane]);
        H::pad(blocks[lane], index, sizes[lane]);
      }
      std::array<Vector, H::block_size / sizeof(Element)> words;
      for (size_t i = 0; i < words.size(); ++i) {
        words[i] = from_lanes<Vector, Element>(
            [&](size_t lane) { return load_integer<Element, H::order>(&blocks[lane][i * sizeof(Element)]); });
      }
      H::compress(state, words, index, sizes);

      for (size_t lane = 0; lane < count; ++lane) {
        if (index + 1 != H::blocks(sizes[lane])) continue;
        uint8_t* const digest = digests[first + lane].data();
        UNROLLED_FOR (size_t i = 0; i < H::digest_words; ++i) {
          store_integer<H::order>(digest + i * sizeof(Element), static_cast<Element>(lane_of(state[i], lane)));
        }
      }
    }
  }
}

}  // namespace ellig
