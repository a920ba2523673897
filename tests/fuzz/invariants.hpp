// What must hold of every parser on any bytes at all. libFuzzer checks these, and so do the seeded tests.
#pragma once

#include <stdexcept>
#include <string_view>

namespace ellig::fuzz {

inline void require(bool condition, const char* invariant) {
  if (!condition) throw std::logic_error(invariant);
}

// Hex, base64, bech32, decimal, the scanners, and every key format.
void check_keys(std::string_view data);

// UTF-16, framing, values and the escaping of messages.
void check_records(std::string_view data);

}  // namespace ellig::fuzz
