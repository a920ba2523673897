#include "split/splitter.hpp"

#include "io/descriptor.hpp"

namespace ellig::cli {
namespace {

std::optional<Record> take_text(Splitter& splitter, std::string_view record, size_t passed_size) {
  const Record taken{record, splitter.cursor.line};
  std::string_view passed = splitter.rest().substr(0, passed_size);
  splitter.cursor.position += passed.size();
  for (size_t end = 0; (end = text::find(passed, '\n')) != npos; passed.remove_prefix(end + 1)) ++splitter.cursor.line;
  return taken;
}

// At the end of the input, the last record may be short.
std::optional<Record> take_bytes(Splitter& splitter, size_t size) {
  if (size > splitter.rest().size() && !splitter.ended) return std::nullopt;
  const Record taken{splitter.rest().substr(0, size), splitter.cursor.line++, splitter.syntax->style};
  splitter.cursor.position += taken.text.size();
  return taken;
}

std::optional<Record> refuse_overlong(Splitter& splitter, std::string_view what) {
  splitter.cursor.overlong = what;
  return std::nullopt;
}

std::optional<Record> next_block(Splitter& splitter, size_t indent) {
  const std::string_view rest = splitter.rest().substr(indent);
  const std::optional<size_t> size = pem_block_size(rest.substr(0, longest_record));
  if (!size && rest.size() > longest_record) return refuse_overlong(splitter, "a PEM block");
  if (!size && !splitter.ended) return std::nullopt;
  splitter.cursor.after_pem = true;
  return take_text(splitter, rest.substr(0, size.value_or(npos)), indent + size.value_or(rest.size()));
}

std::optional<Record> next_line(Splitter& splitter) {
  const std::string_view rest = splitter.rest();
  const size_t end = text::find(rest, '\n');
  std::string_view line = rest.substr(0, end);
  if (end != npos && end > 0 && text::find(line.substr(end - 1), '\r') == 0) line.remove_suffix(1);
  const bool is_whole = end != npos || splitter.ended;
  if (line.size() > longest_record + (is_whole ? 0 : 1)) return refuse_overlong(splitter, "a line");  // 1 for a CR
  if (!is_whole || rest.empty()) return std::nullopt;
  if (splitter.syntax->style == Style::text) {
    line = text::trim(line);
    if (begins_pem(line)) return next_block(splitter, static_cast<size_t>(line.data() - rest.data()));
  }
  return take_text(splitter, line, end == npos ? end : end + 1);
}

std::optional<Record> next_element(Splitter& splitter) {
  // An editor or a download may have added newlines.
  while (splitter.rest().starts_with('\r') || splitter.rest().starts_with('\n')) ++splitter.cursor.position;
  const size_t size = der_element_size(bytes_of(splitter.rest())).value_or(SIZE_MAX);
  if (std::min(size, splitter.rest().size()) > longest_record) return refuse_overlong(splitter, "a key");
  return splitter.rest().empty() ? std::nullopt : take_bytes(splitter, size);
}

std::optional<Record> next_string(Splitter& splitter) {
  const Syntax& syntax = *splitter.syntax;
  Cursor& cursor = splitter.cursor;
  const size_t skipped = at_most(cursor.skip, splitter.rest().size());
  cursor.position += skipped;
  cursor.skip -= skipped;
  // Without a stride every input gives one record, even if it is too short for that.
  if (cursor.finished || (splitter.rest().empty() && syntax.stride)) return std::nullopt;
  const std::optional<Record> record = take_bytes(splitter, syntax.size);
  if (record) cursor.skip = syntax.stride.value_or(syntax.size) - syntax.size;
  cursor.finished = record && !syntax.stride;
  return record;
}

}  // namespace

std::optional<Record> Splitter::next() {
  if (syntax->style == Style::whole) {
    if (!ended || std::exchange(cursor.finished, true)) return std::nullopt;
    cursor.position = data.size();
    return Record{data};
  }
  if (syntax->style == Style::raw) return next_string(*this);
  return syntax->style == Style::der ? next_element(*this) : next_line(*this);
}

}  // namespace ellig::cli
