// Cuts bytes into pieces: lines, PEM blocks, DER elements or strings of one size. The result depends on the bytes
// alone, never on how many of them have arrived: a piece that cannot be decided yet is left for a later call.
#pragma once

#include "ellig/keyfile.hpp"

namespace ellig::cli {

inline constexpr size_t npos = std::string_view::npos;
inline constexpr size_t longest_record = size_t{1} << 20U;

enum class Style : uint8_t {
  lines,  // every line, exactly, without its LF or CRLF
  text,   // trimmed lines, and PEM blocks
  der,
  raw,
  whole,  // the input is one record
};

enum class Content : uint8_t { values, public_keys, secret_keys, signatures };

// How an input is divided into records.
struct Syntax {
  Style style = Style::text;
  Content content = Content::values;

  // Raw records have `size` bytes and begin `stride` ≥ `size` apart, the first at `offset`. Without a stride there is
  // one.
  size_t size = 0;
  uint64_t offset = 0;
  std::optional<uint64_t> stride = {};

  bool whole_chains = false;  // a chain of certificates is one record
  bool keeps_going = false;
};

struct Record {
  std::string_view text;
  uint64_t line = 0;  // or the record's number, in binary input; 0 if it is a whole input
  Style style = Style::text;
};

// How far the splitting of one input has come.
struct Cursor {
  size_t position = 0;
  uint64_t line = 1;
  uint64_t skip = 0;         // bytes before the next raw record
  uint64_t alone_until = 0;  // looking ahead has shown that the pieces before this line are records of their own
  bool after_pem = false;
  bool finished = false;           // the rest of the input is not wanted
  std::string_view overlong = {};  // what has passed `longest_record` at this position: "a line", "a PEM block"...
};

// A copy looks ahead without moving the original.
struct Splitter {
  const Syntax* syntax;
  std::string_view data;
  bool ended;  // no more will follow `data`
  Cursor cursor;

  [[nodiscard]] std::string_view rest() const { return data.substr(cursor.position); }

  // Returns nothing at the end, or if the next piece is incomplete or too long.
  std::optional<Record> next();

  // Whether `next` returned nothing only because it needs more input.
  [[nodiscard]] bool is_waiting() const { return !ended && cursor.overlong.empty(); }
};

// Records (records.cpp)

// The style of an input that was expected to be text, once enough of its start is there to tell.
std::optional<Style> recognise_style(const Syntax& syntax, std::string_view start, bool ended);

// Appends the complete records that follow the splitter's position, until there are `limit`, and returns the position
// after them.
Cursor find_records(Splitter splitter, size_t limit, std::vector<Record>& records);

// Empty unless the digits are hex or base64, or are in the one of those that is given. Digits that could be either are
// hex.
SecretBytes decode_digits(std::string_view digits, const Format* format = nullptr);

}  // namespace ellig::cli
