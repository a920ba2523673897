// UTF-16, as PowerShell and Notepad write it.
#pragma once

#include <optional>
#include <string_view>

#include "ellig/text.hpp"

namespace ellig::cli {

class Utf16Decoder {
 public:
  // A decoder, if the text begins with a byte-order mark.
  static std::optional<Utf16Decoder> for_text(std::string_view start);

  // Gives UTF-8. Pieces may be cut anywhere. Each half of a surrogate pair, which no value holds, becomes U+FFFD.
  SecretText decode(std::string_view piece);

  [[nodiscard]] bool is_between_characters() const { return !pending_; }

 private:
  explicit Utf16Decoder(bool big_endian) : big_endian_(big_endian) {}

  bool big_endian_;
  std::optional<uint8_t> pending_;
};

}  // namespace ellig::cli
