// Bytes that grow at their end. The memory is reused without being cleared or allocated again, and is wiped at last.
#pragma once

#include <cstring>

#include "ellig/text.hpp"

namespace ellig::cli {

class Buffer {
 public:
  [[nodiscard]] std::string_view view() const { return {storage_.data(), size_}; }
  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] size_t capacity() const { return storage_.size(); }

  void reserve(size_t capacity) {
    storage_.reserve(capacity);  // exactly, where resize alone would double it
    if (storage_.size() < capacity) storage_.resize(capacity);
  }

  // Gives the new part, to be filled.
  std::span<char> extend(size_t count) {
    if (capacity() < size_ + count) reserve(2 * size_ + count);
    size_ += count;
    return {storage_.data() + size_ - count, count};
  }
  void append(std::string_view text) { text.copy(extend(text.size()).data(), text.size()); }

  void truncate(size_t size) { size_ = size; }
  void drop(size_t count) {
    size_ -= count;
    if (count != 0) std::memmove(storage_.data(), storage_.data() + count, size_);
  }

 private:
  SecretText storage_;
  size_t size_ = 0;
};

}  // namespace ellig::cli
