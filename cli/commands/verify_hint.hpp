// Finds out whether a signature was bad only because of the options.
#pragma once

#include <string_view>

#include "ellig/engine.hpp"

namespace ellig::cli {

// One of each.
struct Verification {
  Keys key;
  Signatures signature;  // in its ordinary form
  Messages message;
  Signing signing;
  bool key_was_hidden;
  bool signature_was_hidden;
};

// What to try, or nothing if no other option can help.
std::string_view hint_for(Engine& engine, const Verification& failed);

}  // namespace ellig::cli
