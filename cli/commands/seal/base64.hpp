// A sealed file as text. It is ciphertext, so nothing here needs constant time.
#pragma once

#include "io/destination.hpp"
#include "io/source.hpp"

namespace ellig::cli {

class Base64Writer {
 public:
  // Writes the lines that are now whole, or at the end all that is left.
  void write(Destination& output, ByteView bytes, bool is_end);

 private:
  Buffer unwritten_;
  Buffer text_;
};

// Whether the start of a file is base64, perhaps after other text. Random bytes pass with a chance below 2⁻⁷⁰.
bool holds_base64(std::string_view start);

// A Source::Decoder. White space is passed over, and anything else that is not base64 is a Refusal.
class Base64Reader {
 public:
  explicit Base64Reader(std::string name) : name_(std::move(name)) {}

  void operator()(std::string_view piece, Buffer& out);

  // Words are made of digits too. So whatever goes wrong, the cause is a line that is not shaped like the rest, if one
  // has been seen.
  [[noreturn]] void refuse(std::string_view cause) const;

 private:
  void end_line();

  std::string name_;
  std::string digits_;  // not yet decoded
  uint64_t line_ = 1;
  uint64_t first_line_ = 0;  // that is not blank
  uint64_t odd_line_ = 0;
  size_t width_ = 0;  // of this line, in digits
  size_t widest_ = 0;
  bool has_ended_ = false;  // a line has been padded, short or unwrapped, as only the last is
};

}  // namespace ellig::cli
