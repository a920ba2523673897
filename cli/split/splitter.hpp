// Where records begin and end. The answer depends on the bytes alone, never on how many of them are in sight: what
// cannot be decided yet is left for a later call.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace ellig::cli {

inline constexpr size_t longest_record = size_t{1} << 20U;

// Prose is passed over after a PEM block, and within this many bytes before one.
inline constexpr size_t prose_reach = size_t{256} << 10U;

struct Record {
  std::string_view text;
  uint64_t line;  // or its number, in binary input; 0 if it is a whole input
};

// Records of `size` bytes that begin `stride` ≥ `size` bytes apart, the first at `offset`. Without a stride, just one.
struct RawLayout {
  size_t size = 0;
  uint64_t offset = 0;
  std::optional<uint64_t> stride = {};
};

enum class Style : uint8_t {
  lines,  // every line, exactly, without its LF or CRLF
  text,   // trimmed lines and PEM blocks, without blank lines and comments
  der,
  raw,
};

enum class Content : uint8_t { values, public_keys, secret_keys, signatures };

struct Syntax {
  Style style = Style::text;
  Content content = Content::values;
  RawLayout raw = {};         // also of signatures that turn out to be binary
  bool expects_pem = false;   // so prose is passed over from the start
  bool whole_chains = false;  // a chain of certificates is one record
  bool keeps_going = false;   // so an overlong line is passed over, and a lone word is not held back as prose
};

// How far the splitting of one input has come.
struct Cursor {
  size_t position = 0;
  uint64_t line = 1;
  uint64_t skip = 0;  // bytes before the next raw record
  bool after_pem = false;
  bool finished = false;           // the rest of the input is not wanted
  std::string_view overlong = {};  // what has passed `longest_record` at this position: "a line", "a PEM block"...
};

// What an input that should be text really is, once enough of its start is there to tell.
std::optional<Style> recognise_style(const Syntax& syntax, std::string_view start, bool ended);

// Appends the whole records of `data` from the cursor on, until there are `limit`.
void split(const Syntax& syntax, std::string_view data, bool ended, size_t limit, Cursor& cursor,
           std::vector<Record>& records);

}  // namespace ellig::cli
