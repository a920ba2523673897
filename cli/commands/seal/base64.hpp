// A sealed file as text. It is ciphertext, so nothing here needs constant time.
#pragma once

#include <string>
#include <vector>

#include "commands/seal/stream.hpp"
#include "io/destination.hpp"

namespace ellig::cli {

class Base64Lines {
 public:
  // Writes the lines that are now whole, or at the end all that is left.
  void write(Destination& output, ByteView bytes, bool is_end);

 private:
  std::array<uint8_t, 57> line_{};  // 76 digits
  size_t filled_ = 0;
};

// Whether a file begins with digits of base64. One that looks random does so with a chance below 2⁻⁷⁰.
bool begins_as_base64(ByteView start);

// White space is passed over, and anything else that is not base64 is a Refusal.
class Base64Stream : public Stream {
 public:
  // `start` has been read from the input already.
  Base64Stream(Input& input, ByteView start);

  size_t read_some(std::span<uint8_t> out) override;

 private:
  void decode(ByteView text);
  [[noreturn]] void refuse(std::string_view cause) const;

  std::vector<uint8_t> text_;
  std::string digits_;  // not yet decoded
  std::vector<uint8_t> decoded_;
  ByteView unread_;  // of those
  uint64_t line_ = 1;
  bool ended_ = false;
};

}  // namespace ellig::cli
