// Finds out whether a signature was bad only because of the options.
#pragma once

#include <string_view>

#include "ellig/engine.hpp"

namespace ellig::cli {

struct FailedVerification {
  Bytes32 key;
  ByteView signature;  // in its ordinary form
  Messages message;
  Prehash prehash;
  bool key_was_hidden;
  bool signature_was_hidden;
};

// What to try, or nothing if no other option can help.
std::string_view hint_for(Engine& engine, const FailedVerification& failed);

}  // namespace ellig::cli
