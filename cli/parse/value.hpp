// What one record says, however it is written. Nothing here takes arithmetic: run/ checks what the bytes claim to be.
#pragma once

#include <variant>

#include "parse/format.hpp"

namespace ellig::cli {

using Cause = KeyFault::Cause;

struct Value {
  Kind kind;
  SecretBytes bytes;
  Encoding encoding = Encoding::standard;
  const Suite* suite = nullptr;          // if the record names one
  std::optional<KeyFormat> format = {};  // in which it did so
  bool made_for_one_form = false;        // it is from a line of keygen whose hidden key is one representative

  // All that a key file states: its secret key, if it has one, and else its first public key.
  std::optional<Key> stated = {};
  std::vector<KeyOrFault> companions = {};  // the public keys and certificates beside a secret key

  [[nodiscard]] RecordList as_list() const { return {bytes, bytes.size(), encoding}; }
};

// It says what the record is instead, but never quotes it. With the cause `no_key` it knows no certain remedy.
struct Mistake : KeyFault {
  SecretBytes bytes = {};  // if it is hex or base64 of a wrong size
};

using Parsed = std::variant<Value, Mistake>;

// A line of --pairs: its secret key, without the other columns if it is from keygen, and all that follows.
std::pair<std::string_view, std::string_view> split_pair(std::string_view line);

// A record that names no curve is taken to be on `suite`. `passphrase` is called only if secret keys are expected.
Parsed parse_value(std::string_view record, const Expected& expected, const Suite& suite,
                   const PassphraseSource& passphrase = {});

}  // namespace ellig::cli
