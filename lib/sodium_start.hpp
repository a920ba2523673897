#pragma once

#include <sodium.h>

#include "ellig/errors.hpp"

namespace ellig {

// Needed before libsodium's randomness, guarded memory or vector code is used. Safe to repeat, from any thread.
inline void start_sodium() {
  static const bool has_started = sodium_init() >= 0;  // once, because it takes a lock that a fork could leave held
  if (!has_started) throw SystemError("libsodium could not start");
}

}  // namespace ellig
