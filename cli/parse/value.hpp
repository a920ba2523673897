// What one record says, however it is written.
#pragma once

#include <optional>
#include <string_view>
#include <variant>

#include "parse/format.hpp"

namespace ellig::cli {

struct Value {
  SecretBytes bytes;
  Encoding encoding = Encoding::standard;
  const Suite* suite = nullptr;          // if the record names one
  std::optional<KeyFormat> format = {};  // in which it did so
  bool has_ssh_options = false;
  bool made_for_single_form = false;  // it is from a line of keygen whose hidden key is one representative

  [[nodiscard]] RecordList as_list() const { return {bytes, bytes.size(), encoding}; }
};

// A fault says what the record is instead, but never quotes it.
using Parsed = std::variant<Value, KeyFault>;

// A record that names no curve is taken to be on `suite`. `passphrase` is called only if secret keys are expected.
Parsed parse_value(std::string_view record, const Expected& expected, const Suite& suite,
                   const PassphraseSource& passphrase = {});

}  // namespace ellig::cli
