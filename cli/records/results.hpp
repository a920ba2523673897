// What the engine made of one batch.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "records/values.hpp"

namespace ellig::cli {

// Computes one result of a fixed size, and perhaps a status, for each value of a group.
using Operation =
    std::function<void(Engine& engine, const Group& values, std::span<uint8_t> results, std::span<Status> statuses)>;

// A slot for each record. Its buffers serve one batch after another.
class Results {
 public:
  void reset(size_t count, size_t size);

  [[nodiscard]] size_t count() const { return count_; }
  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] std::span<uint8_t> bytes() { return {slots_.data(), count_ * size_}; }
  [[nodiscard]] ByteView operator[](size_t index) const { return {&slots_[index * size_], size_}; }

  // Parses the values, and fills a slot of `size` bytes or adds a fault for each.
  void compute(const ValueReader& reader, Values& values, Engine& engine, size_t size, const Operation& operation);

  Faults faults;

 private:
  size_t count_ = 0;
  size_t size_ = 0;
  SecretBytes slots_;
  SecretBytes scratch_;
  std::vector<Status> statuses_;
};

// Views bytes as records of a plain type.
template <class T>
std::span<const T> view_as(ByteView bytes) {
  return {reinterpret_cast<const T*>(bytes.data()), bytes.size() / sizeof(T)};
}
template <class T>
std::span<T> writable_as(std::span<uint8_t> bytes) {
  return {reinterpret_cast<T*>(bytes.data()), bytes.size() / sizeof(T)};
}

}  // namespace ellig::cli
