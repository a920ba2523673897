// A sealed file as text. It is ciphertext, so nothing here needs constant time.
#pragma once

#include "io/destination.hpp"
#include "io/source.hpp"

namespace ellig::cli {

class Base64Writer {
 public:
  // Writes the lines that are now complete, or at the end all that is left.
  void write(Destination& output, ByteView bytes, bool is_end);

 private:
  Buffer unwritten_;
  Buffer text_;
};

// Whether a file begins with 64 bytes or more of text, without another program's marker. A binary sealed file of 256
// bytes or more passes with a chance below 2⁻²⁵⁰.
bool holds_base64(std::string_view start);

// Decodes the source, skipping white space. Any other character that is not base64 is a Refusal that names its line.
void decode_as_base64(Source& source);

}  // namespace ellig::cli
