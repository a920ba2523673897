// Random bytes in bulk: a ChaCha20 stream that replaces its key after every use.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "ellig/errors.hpp"
#include "ellig/types.hpp"

namespace ellig {

// It serves one thread at a time. After a fork, the child's copy takes a new key from the operating system.
class Random {
 public:
  // Keyed by the operating system at first use; `fill` throws SystemError if that fails.
  Random() = default;

  // The same bytes for the same seed and the same sequence of calls: for tests, never for real keys.
  static Random seeded_for_tests(uint64_t seed);

  void fill(std::span<uint8_t> out);

 private:
  struct Release {
    void operator()(Bytes32* key) const;
  };
  Bytes32& key_to_set();

  std::unique_ptr<Bytes32, Release> key_;  // in guarded, locked memory
  size_t generation_ = 0;                  // of the process that set the key
};

// Fills a buffer with an engine's random bytes. The self-test passes its own, to get known answers.
using ByteSource = std::function<void(std::span<uint8_t>)>;

ByteSource source_of(Random random);

}  // namespace ellig
