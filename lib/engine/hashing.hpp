// The interface for hashing one long message; lib/digest implements it. Batches of short messages go through the
// kernels' lanes instead.
#pragma once

#include <memory>

#include "ellig/types.hpp"

namespace ellig {

class StreamingHash {
 public:
  static std::unique_ptr<StreamingHash> of(Hash hash);
  virtual ~StreamingHash() = default;

  virtual void update(ByteView bytes) = 0;
  virtual void finish(std::span<uint8_t> digest) = 0;
};

}  // namespace ellig
