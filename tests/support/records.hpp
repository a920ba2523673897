// Suites, bytes and records for tests: hex, seeded random values, and batches of messages.
#pragma once

#include <algorithm>
#include <cstring>
#include <string>
#include <vector>

#include "ellig/engines.hpp"

namespace ellig::test {

using Bytes = std::vector<uint8_t>;

inline const Suite& suite_of(std::string_view name) {
  const Suite* suite = suite_named(name);
  if (suite == nullptr) throw std::invalid_argument("there is no suite " + std::string(name));
  return *suite;
}

enum class Among : uint8_t { curves, kems, all };

inline std::vector<std::string> suite_names(Among among = Among::curves) {
  std::vector<std::string> names;
  for (const Suite& suite : all_suites()) {
    if (among == Among::all || suite.kem.has_value() == (among == Among::kems)) names.emplace_back(suite.name);
  }
  return names;
}

inline Engine seeded_engine(const Suite& suite, uint64_t seed = 1) {
  return checked_engine(suite, {}, Random::seeded_for_tests(seed));
}

// "-" is empty.
inline Bytes unhex(std::string_view digits) {
  Bytes bytes(digits.size() / 2);
  for (size_t i = 0; i < bytes.size(); ++i)
    bytes[i] = static_cast<uint8_t>(std::stoi(std::string(digits.substr(2 * i, 2)), nullptr, 16));
  return bytes;
}

inline Bytes32 first32(ByteView bytes) {
  Bytes32 value{};
  std::copy_n(bytes.begin(), value.size(), value.begin());
  return value;
}

inline Bytes32 unhex32(std::string_view digits) { return first32(unhex(digits)); }

inline std::string hex_of(ByteView bytes) {
  std::string digits;
  for (const uint8_t byte : bytes) digits += {"0123456789abcdef"[byte >> 4], "0123456789abcdef"[byte & 15]};
  return digits;
}

inline Bytes copy_of(ByteView bytes) { return {bytes.begin(), bytes.end()}; }

template <class T = uint8_t>
std::vector<T> random_records(Random& random, size_t count) {
  std::vector<T> records(count);
  random.fill({reinterpret_cast<uint8_t*>(records.data()), count * sizeof(T)});
  return records;
}

template <class List>
List one(ByteView record, Encoding encoding = Encoding::standard) {
  return List(record, record.size(), encoding);
}

template <class List>
List repeated(ByteView record, size_t count) {
  List list(record.size());
  while (list.count() < count) list.push_back(record);
  return list;
}

template <class List>
List slice(const List& list, size_t first, size_t count) {
  return List(list.bytes().subspan(first * list.record_size(), count * list.record_size()), list.record_size(),
              list.encoding());
}

inline Statuses statuses_of(const RecordList& list) { return {list.statuses().begin(), list.statuses().end()}; }

inline bool all_ok(std::span<const Status> statuses) {
  return std::all_of(statuses.begin(), statuses.end(), [](Status status) { return status == Status::ok; });
}

// The same statuses, and the same bytes where those mean anything.
inline bool same(const RecordList& a, const RecordList& b) {
  if (a.record_size() != b.record_size() || statuses_of(a) != statuses_of(b)) return false;
  for (size_t i = 0; i < a.count(); ++i) {
    if (a.statuses()[i] == Status::ok && std::memcmp(a[i].data(), b[i].data(), a.record_size()) != 0) return false;
  }
  return true;
}

// What the scheme can do of what is wished.
inline Signing signing_on(const Suite& suite, Prehash wish = Prehash::no) {
  return {suite.signature->needs_prehash ? Prehash::yes : wish};
}

class MessageList {
 public:
  explicit MessageList(std::vector<Bytes> messages)
      : messages_(std::move(messages)), views_(messages_.begin(), messages_.end()) {}
  MessageList(const MessageList&) = delete;

  // All different, and of many lengths, so that lanes finish at different blocks.
  MessageList(Random& random, size_t count) {
    for (const uint8_t size : random_records(random, count)) messages_.push_back(random_records(random, size + 8U));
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
