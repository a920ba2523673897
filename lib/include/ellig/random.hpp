// Random bytes in bulk: a ChaCha20 stream that replaces its key after every use.
#pragma once

#include <memory>
#include <span>

#include "ellig/errors.hpp"
#include "ellig/types.hpp"

namespace ellig {

// For one thread at a time. It must not be used on both sides of a fork.
class Random {
 public:
  // Keyed by the operating system at first use; `fill` throws SystemError if that fails.
  Random() = default;

  // The same bytes for the same seed and the same sequence of calls: for tests, never for real keys.
  static Random seeded_for_tests(uint64_t seed);

  // Nothing but zeros, on which a sampler may never end.
  static Random zeros_for_tests();

  void fill(std::span<uint8_t> out);

 private:
  struct Release {
    void operator()(Bytes32* key) const;
  };
  void allocate_key();

  std::unique_ptr<Bytes32, Release> key_;  // in guarded, locked memory
  bool gives_zeros_ = false;
};

}  // namespace ellig
