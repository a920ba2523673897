// Where records begin and end.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

namespace ellig::cli {

inline constexpr size_t longest_line = size_t{1} << 20U;

struct Record {
  std::string_view text;
  uint64_t line;  // or its number, in binary input; 0 if it is a whole input
};

// Records of `size` bytes that begin `stride` ≥ `size` bytes apart, the first at `offset`. Without a stride, just one.
struct RawLayout {
  size_t size = 0;
  uint64_t offset = 0;
  std::optional<uint64_t> stride;
};

struct Framing {
  enum class Style : uint8_t {
    lines,  // every line, exactly, without its LF or CRLF
    text,   // trimmed lines and PEM blocks, without blank lines and comments; or DER, if the input begins as DER does
    pem,    // what `text` becomes when a PEM block is in sight: prose is ignored too
    der,
    raw,
  };
  Style style = Style::text;
  RawLayout raw = {};
  std::function<bool(std::string_view)> is_key = {};  // tells a key from prose; empty if keys are not expected
};

// How far the framing of one input has come.
struct Cursor {
  Framing::Style style = Framing::Style::text;
  size_t position = 0;
  uint64_t line = 1;
  uint64_t skip = 0;      // bytes before the next raw record
  bool finished = false;  // the rest of the input is not wanted
};

// Appends the whole records of `data` from the cursor on, until there are `limit`. If the input has `ended`, what is
// left is a record too. It stops before anything longer than `longest_line`.
void frame_records(const Framing& framing, std::string_view data, bool ended, size_t limit, Cursor& cursor,
                   std::vector<Record>& records);

}  // namespace ellig::cli
