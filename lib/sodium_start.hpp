#pragma once

#include <sodium.h>

#include "ellig/errors.hpp"

namespace ellig {

// Needed before libsodium's randomness, guarded memory or vector code is used. Safe to repeat, from any thread.
inline void start_sodium() {
  if (sodium_init() < 0) throw SystemError("libsodium could not start");
}

}  // namespace ellig
