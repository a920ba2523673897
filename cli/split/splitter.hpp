// Cuts bytes into lines, PEM blocks, DER elements or strings of one size, without asking what they hold. The answer
// depends on the bytes alone, never on how many of them are in sight: what cannot be decided is left for a later call.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace ellig::cli {

inline constexpr size_t npos = std::string_view::npos;
inline constexpr size_t longest_record = size_t{1} << 20U;
inline constexpr std::string_view pem_begin = "-----BEGIN ", pem_end = "-----END ";

struct Record {
  std::string_view text;
  uint64_t line;  // or its number, in binary input; 0 if it is a whole input
};

enum class Style : uint8_t {
  lines,  // every line, exactly, without its LF or CRLF
  text,   // trimmed lines, and PEM blocks
  der,
  raw,
  whole,  // the input is one record
};

struct Layout {
  Style style = Style::text;

  // Raw records have `size` bytes and begin `stride` ≥ `size` apart, the first at `offset`. Without a stride, just one.
  size_t size = 0;
  uint64_t offset = 0;
  std::optional<uint64_t> stride = {};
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

// A copy looks ahead without moving the original.
struct Splitter {
  const Layout* layout;
  std::string_view data;
  bool ended;  // no more will follow `data`
  Cursor cursor;

  [[nodiscard]] std::string_view rest() const { return data.substr(cursor.position); }

  // Nothing at the end, or if the next record is not whole yet, or is too long.
  std::optional<Record> next();

  // Whether `next` gave nothing only because it must see more.
  [[nodiscard]] bool is_waiting() const { return !ended && cursor.overlong.empty(); }

  // The usual case, in a loop of its own: lines that plainly have nothing to trim, as long as they are `wanted`.
  template <class Predicate>
  void take_plain_lines(std::vector<Record>& records, size_t limit, Predicate wanted) {
    const auto is_digit_like = [](char c) { return static_cast<uint8_t>(c - '+') <= 'z' - '+'; };
    std::string_view unread = rest();
    for (size_t room = limit - records.size(); room > 0; --room) {
      const size_t end = unread.find('\n');
      if (end == 0 || end > longest_record) break;
      const std::string_view line(unread.data(), end);
      if (!is_digit_like(line.front()) || !is_digit_like(line.back()) || line.front() == '-' || !wanted(line)) break;
      Record& record = records.emplace_back();
      record.text = line;
      record.line = cursor.line++;
      unread.remove_prefix(end + 1);
    }
    cursor.position = data.size() - unread.size();
  }
};

bool begins_pem(std::string_view text);

// Of the block that begins the text. It ends with its last dash, or where the next one begins.
std::optional<size_t> pem_block_size(std::string_view text);

}  // namespace ellig::cli
