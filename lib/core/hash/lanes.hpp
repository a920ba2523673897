// Hashes many short messages at once, one in each lane. This is written by hand because the libraries hash one message
// at a time, which for a batch would take longer than its curve arithmetic.
#pragma once

#include <algorithm>

#include "core/hash/parts.hpp"
#include "core/hash/rows.hpp"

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
template <class H, class Vector, Lanes L = ScalarLanes>
void hash_in_lanes(Parts parts, ColumnOut digests) {
  using Element = typename H::Element;
  constexpr size_t lanes = element_count<Vector, Element>;
  constexpr size_t digest_size = H::digest_words * sizeof(Element);

  // If all the messages begin with the same whole blocks, the first group absorbs them, and the others start from its
  // state.
  const size_t common_size = common_prefix_size(parts);
  const size_t common_blocks = std::min(common_size / H::block_size, H::blocks(common_size) - 1);
  std::array<Vector, H::state_words> start;
  for (size_t i = 0; i < start.size(); ++i) start[i] = Vector{} + H::initial(i);

  for (size_t first = 0; first < digests.count; first += lanes) {
    const size_t count = std::min(lanes, digests.count - first);
    auto state = start;

    // A lane whose message has ended keeps computing, but its digest has been copied out and the rest is ignored.
    for (size_t index = first == 0 ? 0 : common_blocks, unfinished = count; unfinished > 0; ++index) {
      HashRows<H, Vector, L, H::block_size> blocks;
      blocks.clear();
      std::array<size_t, lanes> sizes{};
      for (const Part part : parts) {
        for (size_t lane = 0; lane < count && !part.is_nothing(); ++lane) {
          copy_overlap(part[first + lane], sizes[lane], blocks[lane], index * H::block_size);
          sizes[lane] += part[first + lane].size();
        }
      }
      for (size_t lane = 0; lane < count; ++lane) H::pad(blocks[lane], index, sizes[lane]);
      auto words = blocks.load();
      H::compress(state, words, index, sizes);
      if (index + 1 == common_blocks) start = state;

      const auto is_last = [&](size_t size) { return index + 1 == H::blocks(size); };
      if (std::none_of(sizes.begin(), sizes.begin() + count, is_last)) continue;
      HashRows<H, Vector, L, digest_size> results;
      results.store(state.data());
      for (size_t lane = 0; lane < count; ++lane) {
        if (!is_last(sizes[lane])) continue;
        std::memcpy(digests[first + lane].data(), results[lane].data(), digest_size);
        --unfinished;
      }
    }
  }
}

}  // namespace ellig
