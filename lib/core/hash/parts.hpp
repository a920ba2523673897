// A batch of messages to hash, each the concatenation of a few parts, none of which is copied beforehand.
#pragma once

#include <algorithm>

#include "core/lanes/column.hpp"

namespace ellig {

// One part of every message: a column, the same bytes for all, or bytes of its own for each.
class Part {
 public:
  // Implicit, since a list of parts should read like a concatenation
  Part(const ColumnIn& column) : column_(column) {}
  Part(const ColumnOut& column) : column_(column) {}
  Part(ByteView same) : column_{same.data(), 0, same.size(), 0} {}
  Part(std::span<const ByteView> each) : each_(each.data()) {}

  ByteView operator[](size_t i) const { return each_ != nullptr ? each_[i] : column_[i]; }

  // Of the first `count` messages.
  [[nodiscard]] size_t total_size(size_t count) const {
    size_t size = column_.size * count;
    for (size_t i = 0; each_ != nullptr && i < count; ++i) size += each_[i].size();
    return size;
  }

  [[nodiscard]] Part rows(size_t first, size_t count) const {
    return each_ != nullptr ? Part(std::span(each_ + first, count)) : Part(column_.rows(first, count));
  }

 private:
  ColumnIn column_{};
  const ByteView* each_ = nullptr;
};

using Parts = std::span<const Part>;

// Hashes one concatenation of the parts for each digest.
using HashFunction = void (*)(Hash hash, Parts parts, ColumnOut digests);

inline size_t message_size(Parts parts, size_t message) {
  size_t size = 0;
  for (const Part& part : parts) size += part[message].size();
  return size;
}

// Fills a block with a message's bytes from `offset` on, and zeros after its end.
inline void copy_block(Parts parts, size_t message, size_t offset, std::span<uint8_t> block) {
  std::fill(block.begin(), block.end(), 0);
  for (const Part& part : parts) {
    const ByteView bytes = part[message];
    if (offset >= bytes.size()) {
      offset -= bytes.size();
      continue;
    }
    const size_t taken = std::min(bytes.size() - offset, block.size());
    std::memcpy(block.data(), &bytes[offset], taken);
    block = block.subspan(taken);
    offset = 0;
  }
}

}  // namespace ellig
