// Describes a batch of messages to hash. Each message is a concatenation of a few parts, which are read where they are,
// without being copied together.
#pragma once

#include <algorithm>

#include "core/lanes/column.hpp"

namespace ellig {

// One part of every message in a batch: a column, or the same bytes for all of them, or a separate span for each.
class Part {
 public:
  // These are implicit, so that a list of parts reads like a concatenation.
  Part(const ColumnIn& column) : column_(column) {}
  Part(const ColumnOut& column) : column_(column) {}
  Part(ByteView same) : column_{same.data(), 0, same.size(), 0} {}
  Part(std::span<const ByteView> each) : each_(each.data()) {}

  ByteView operator[](size_t i) const { return each_ != nullptr ? each_[i] : column_[i]; }

  [[nodiscard]] bool is_nothing() const { return each_ == nullptr && column_.size == 0; }

  [[nodiscard]] bool is_common() const { return each_ == nullptr && column_.stride == 0; }

  // The total size of this part in the first `count` messages.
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

inline size_t common_prefix_size(Parts parts) {
  size_t size = 0;
  for (size_t i = 0; i < parts.size() && parts[i].is_common(); ++i) size += parts[i][0].size();
  return size;
}

// `bytes` and `block` are two ranges of one message, which begin at the offsets bytes_at and block_at. This copies
// their overlap into the block.
inline void copy_overlap(ByteView bytes, size_t bytes_at, std::span<uint8_t> block, size_t block_at) {
  const size_t begin = std::max(bytes_at, block_at);
  const size_t end = std::min(bytes_at + bytes.size(), block_at + block.size());
  if (begin < end) std::memcpy(&block[begin - block_at], &bytes[begin - bytes_at], end - begin);
}

}  // namespace ellig
