// What one record says, however it is spelt.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "ellig/keyfile.hpp"
#include "records/format.hpp"

namespace ellig::cli {

struct Expected {
  Kind kind;
  size_t size = 32;  // in bytes; 0 takes hidden keys of either size
  std::optional<Format> format = {};
  std::string_view remedy = {};  // for a value that is something else, unless there is a better one

  [[nodiscard]] bool allows(size_t bytes) const { return size == 0 ? bytes == 32 || bytes == 64 : bytes == size; }
};

struct Value {
  Secret<std::array<uint8_t, 96>> storage;
  size_t size = 0;
  bool is_coordinates = false;  // then the bytes are a Coordinates
  std::optional<Curve> curve;   // if the record names one

  [[nodiscard]] ByteView bytes() const { return {storage.data(), size}; }
};

// A record that is not what was expected is an InputError, which says what it is instead but never quotes it.
Value parse_value(std::string_view record, const Expected& expected, const PassphraseSource& passphrase);
std::optional<Value> try_value(std::string_view record, const Expected& expected, const PassphraseSource& passphrase);

// Unlocks nothing.
bool is_value(std::string_view record, const Expected& expected);

}  // namespace ellig::cli
