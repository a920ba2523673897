// Bytes and records for tests: hex, seeded random values, and batches of messages.
#pragma once

#include <algorithm>
#include <cstring>
#include <string>
#include <vector>

#include "ellig/messages.hpp"
#include "ellig/random.hpp"

namespace ellig::test {

using Bytes = std::vector<uint8_t>;
using Fields = std::vector<std::string>;  // of a test case: the inputs, then the result

// "-" is empty.
inline Bytes unhex(std::string_view digits) {
  Bytes bytes(digits.size() / 2);
  for (size_t i = 0; i < bytes.size(); ++i)
    bytes[i] = static_cast<uint8_t>(std::stoi(std::string(digits.substr(2 * i, 2)), nullptr, 16));
  return bytes;
}

inline Bytes32 unhex32(std::string_view digits) {
  Bytes32 value{};
  std::copy_n(unhex(digits).begin(), value.size(), value.begin());
  return value;
}

inline std::string hex_of(ByteView bytes) {
  std::string digits;
  for (const uint8_t byte : bytes) digits += {"0123456789abcdef"[byte >> 4], "0123456789abcdef"[byte & 15]};
  return digits;
}

template <class T = uint8_t>
std::vector<T> random_records(Random& random, size_t count) {
  std::vector<T> records(count);
  random.fill(flatten_writable(records));
  return records;
}

class MessageList {
 public:
  explicit MessageList(std::vector<Bytes> messages)
      : messages_(std::move(messages)), views_(messages_.begin(), messages_.end()) {}
  MessageList(const MessageList&) = delete;

  // Of many lengths, so that lanes finish at different blocks.
  MessageList(Random& random, size_t count) {
    for (const uint8_t size : random_records(random, count)) messages_.push_back(random_records(random, size));
    views_.assign(messages_.begin(), messages_.end());
  }

  [[nodiscard]] Messages all() const { return {views_}; }
  [[nodiscard]] Messages first(size_t count) const { return {std::span(views_).first(count)}; }
  const Bytes& operator[](size_t i) const { return messages_[i]; }

 private:
  std::vector<Bytes> messages_;
  std::vector<ByteView> views_;
};

}  // namespace ellig::test
