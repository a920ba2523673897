// A sealed file as text. It is ciphertext, so nothing here needs constant time.
#pragma once

#include "io/destination.hpp"

namespace ellig::cli {

// Adds the bytes to those that are `unwritten`, and writes the lines that are then complete, or at the end all.
void write_base64(Destination& output, Buffer& unwritten, ByteView bytes, bool is_end);

// Whether a file begins with 64 bytes or more of text, without another program's marker. A binary sealed file of 256
// bytes or more passes with a chance below 2⁻²⁵⁰.
bool holds_base64(std::string_view start);

// Decodes the source, skipping white space. Any other character that is not base64 is refused, with its line.
void decode_as_base64(Source& source);

}  // namespace ellig::cli
