// Records may be secret. The searches here are for line ends, dashes and the like, which no secret contains, so their
// time depends only on the input's layout.
#include "records/framing.hpp"

#include <algorithm>

#include "diagnostics.hpp"
#include "ellig/keyfile.hpp"

namespace ellig::cli {
namespace {

using Style = Framing::Style;
constexpr size_t npos = std::string_view::npos;
constexpr std::string_view pem_begin = "-----BEGIN ";
constexpr std::string_view pem_end = "-----END ";

bool has_pem_block(std::string_view data) {
  for (size_t at = 0; (at = data.find(pem_begin, at)) != npos; ++at) {
    size_t before = at;
    while (before > 0 && data[before - 1] != '\n' && at - before < 80) --before;
    if (text::trim(data.substr(before, at - before)).empty()) return true;
  }
  return false;
}

bool begins_as_der(std::string_view data) {
  constexpr size_t enough = 12;
  return recognise_key(data.substr(0, enough)) == KeyFormat::der;
}

// Binary data may begin with '#', and a lone CR may hide further lines: both must come to the parser, which objects.
bool is_comment(std::string_view line) {
  return line.starts_with('#') && line.find('\r') == npos && !looks_binary(line);
}

// Whether it is certain, at a glance, that the line is one record with nothing to trim.
bool is_plain(std::string_view line) {
  const auto is_digit_like = [](char c) { return static_cast<uint8_t>(c - '+') <= 'z' - '+'; };
  return !line.empty() && is_digit_like(line.front()) && is_digit_like(line.back()) && line.front() != '-';
}

class Framer {
 public:
  Framer(const Framing& framing, std::string_view data, bool ended, Cursor& cursor, std::vector<Record>& records)
      : framing_(framing), data_(data), ended_(ended), cursor_(cursor), records_(records) {}

  // The usual case, in a loop of its own.
  void take_plain_lines(size_t limit) {
    std::string_view rest = this->rest();
    uint64_t number = cursor_.line;
    for (size_t room = limit - records_.size(); room > 0; --room) {
      const size_t end = rest.find('\n');
      if (end > longest_line || !is_plain({rest.data(), end})) break;
      Record& record = records_.emplace_back();
      record.text = {rest.data(), end};
      record.line = number++;
      rest.remove_prefix(end + 1);
    }
    cursor_.position = data_.size() - rest.size();
    cursor_.line = number;
  }

  // Each step moves the cursor on, or gives false because it needs more data.
  bool step() {
    if (cursor_.style == Style::raw) return step_raw();
    if (rest().empty()) return false;
    return cursor_.style == Style::der ? step_der() : step_line();
  }

 private:
  [[nodiscard]] std::string_view rest() const { return data_.substr(cursor_.position); }

  void add(std::string_view text) { records_.push_back({text, cursor_.line}); }

  bool step_line() {
    const std::string_view rest = this->rest();
    const size_t end = rest.find('\n');
    if (end == npos && !ended_) return false;
    std::string_view line = rest.substr(0, end);
    if (end != npos && line.ends_with('\r')) line.remove_suffix(1);
    if (line.size() > longest_line) return false;

    if (cursor_.style == Style::lines) {
      add(line);
    } else {
      line = text::trim(line);
      if (text::starts_with(line, pem_begin)) return step_pem(static_cast<size_t>(line.data() - data_.data()));
      if (!line.empty() && !is_comment(line) && !is_prose(line)) add(line);
    }
    cursor_.position += end == npos ? rest.size() : end + 1;
    ++cursor_.line;
    return true;
  }

  // An END line alone is what remains of a damaged block.
  [[nodiscard]] bool is_prose(std::string_view line) const {
    return cursor_.style == Style::pem && !text::starts_with(line, pem_end) && !framing_.is_key(line);
  }

  // The block ends with its last dash, since `cat` may have put the next one on the same line.
  bool step_pem(size_t start) {
    constexpr std::string_view dashes = "-----";
    std::string_view block = data_.substr(start);
    const size_t end_line = text::find(block, pem_end);
    const size_t last_dashes = end_line == npos ? npos : block.find(dashes, end_line + pem_end.size());
    if (last_dashes == npos && !ended_) return false;
    if (last_dashes != npos) block = block.substr(0, last_dashes + dashes.size());
    if (block.size() > longest_line) return false;
    add(block);
    cursor_.position = start + block.size();
    cursor_.line += static_cast<uint64_t>(std::ranges::count(block, '\n'));
    return true;
  }

  bool step_der() {
    if (rest().starts_with('\r') || rest().starts_with('\n')) {  // that an editor or a download has added
      ++cursor_.position;
      return true;
    }
    const size_t size = der_element_size(bytes_of(rest())).value_or(SIZE_MAX);
    return std::min(size, rest().size()) <= longest_line && step_binary(size);
  }

  bool step_raw() {
    const RawLayout& layout = framing_.raw;
    const size_t skipped = std::min<uint64_t>(cursor_.skip, rest().size());
    cursor_.position += skipped;
    cursor_.skip -= skipped;
    // Without a stride an input owes one record, and gives an empty one if it is too short.
    if (cursor_.finished || (rest().empty() && layout.stride) || !step_binary(layout.size)) return false;
    cursor_.skip = layout.stride.value_or(layout.size) - layout.size;
    cursor_.finished = !layout.stride;
    return true;
  }

  bool step_binary(size_t size) {
    if (size > rest().size() && !ended_) return false;
    add(rest().substr(0, size));
    cursor_.position += records_.back().text.size();
    ++cursor_.line;
    return true;
  }

  const Framing& framing_;
  std::string_view data_;
  bool ended_;
  Cursor& cursor_;
  std::vector<Record>& records_;
};

}  // namespace

void frame_records(const Framing& framing, std::string_view data, bool ended, size_t limit, Cursor& cursor,
                   std::vector<Record>& records) {
  if (cursor.style == Style::text && cursor.line == 1 && begins_as_der(data)) cursor.style = Style::der;
  if (cursor.style == Style::text && framing.is_key && has_pem_block(data)) cursor.style = Style::pem;
  Framer framer(framing, data, ended, cursor, records);
  do {
    if (cursor.style == Style::text || cursor.style == Style::lines) framer.take_plain_lines(limit);
  } while (records.size() < limit && framer.step());
}

}  // namespace ellig::cli
