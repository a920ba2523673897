// All that the core needs on a microcontroller: a source of random bytes, and a hash if the curve signs or hashes.
#pragma once

#include "core/operations.hpp"

namespace ellig::example {

class Device final : public Context {
 public:
  using Fill = void (*)(std::span<uint8_t> bytes);

  // `fill` must be fit for making keys.
  explicit Device(Fill fill) : fill_(fill) {}
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;

  ~Device() {
    secret_ = {};
    expanded_ = {};
    asm volatile("" : : "r"(this) : "memory");  // so that those stores are made
  }

  void random(std::span<uint8_t> bytes) override { fill_(bytes); }
  void hash(Hash hash, std::initializer_list<Part> parts, const ColumnOut& digests) override;

 private:
  Fill fill_;
};

// One record of each kind. The status starts as `ok`, and `out` means nothing unless it stays so.
struct Arguments {
  Device& device;
  const Bytes32& secret;
  ColumnIn key, signature;
  ByteView message;
  ColumnOut out, status;
};

struct Call {
  std::string_view name;
  void (*run)(const Arguments&);
};

// Each curve's file defines this, and Device::hash.
extern const std::span<const Call> calls;

}  // namespace ellig::example
