#include "split/splitter.hpp"

#include <algorithm>

#include "at_most.hpp"
#include "diagnostics.hpp"
#include "ellig/keyfile.hpp"
#include "split/text.hpp"

namespace ellig::cli {
namespace {

constexpr size_t npos = std::string_view::npos;
constexpr char der_sequence = 0x30, der_identifier = 0x06;
constexpr size_t der_telltale_size = 16;

// Binary data may begin with '#', and a lone CR may hide further lines: both must come to the parser, which objects.
bool is_blank(std::string_view line) {
  return line.empty() ||
         (text::starts_with_ignoring_case(line, "#") && line.find('\r') == npos && !could_be_raw_key(line));
}

bool begins_as_key_in_der(std::string_view start) {
  return recognise_key(start.substr(0, der_telltale_size)) == KeyFormat::der;
}

bool begins_pem(std::string_view line) { return text::starts_with_ignoring_case(line, pem_begin); }

// Whether it is certain, at a glance, that the line is one record with nothing to trim.
bool is_plain(std::string_view line) {
  const auto is_digit_like = [](char c) { return static_cast<uint8_t>(c - '+') <= 'z' - '+'; };
  return !line.empty() && is_digit_like(line.front()) && is_digit_like(line.back()) && line.front() != '-';
}

// Much quicker than could_be_key, and it implies that.
bool begins_with_hex(std::string_view line) {
  std::array<uint8_t, 16> bytes;  // of a public key
  return text::from_hex(line.substr(0, text::hex_size(bytes.size())), bytes);
}

class Splitter {
 public:
  Splitter(const Syntax& syntax, std::string_view data, bool ended, Cursor& cursor, std::vector<Record>& records)
      : syntax_(syntax), data_(data), ended_(ended), cursor_(cursor), records_(records) {}

  // The usual case, in a loop of its own.
  void take_plain_lines(size_t limit) {
    const bool any_will_do = syntax_.content == Content::values;
    std::string_view rest = this->rest();
    for (size_t room = limit - records_.size(); room > 0; --room) {
      const size_t end = rest.find('\n');
      if (end > longest_record || !is_plain({rest.data(), end})) break;
      if (!any_will_do && !begins_with_hex({rest.data(), end}) && !could_be_key({rest.data(), end}, false)) break;
      Record& record = records_.emplace_back();
      record.text = {rest.data(), end};
      record.line = cursor_.line++;
      rest.remove_prefix(end + 1);
    }
    cursor_.position = data_.size() - rest.size();
  }

  // Each step moves the cursor on, or gives false because it cannot without more data.
  bool step() {
    if (syntax_.style == Style::raw) return step_raw();
    if (rest().empty()) return false;
    return syntax_.style == Style::der ? step_der() : step_line();
  }

 private:
  struct Line {
    std::string_view text;  // trimmed, in Style::text
    size_t next;            // where the next one begins
  };

  [[nodiscard]] std::string_view rest() const { return data_.substr(cursor_.position); }
  [[nodiscard]] size_t position_of(std::string_view part) const {
    return static_cast<size_t>(part.data() - data_.data());
  }
  [[nodiscard]] bool holds_keys() const {
    return syntax_.content == Content::public_keys || syntax_.content == Content::secret_keys;
  }

  // Nothing if the line is not whole yet, or is too long.
  [[nodiscard]] std::optional<Line> line_at(size_t position) const {
    const std::string_view rest = data_.substr(position);
    const size_t end = text::find(rest, '\n');
    std::string_view line = rest.substr(0, end);
    if (end != npos && end > 0 && text::find(line.substr(end - 1), '\r') == 0) line.remove_suffix(1);
    if ((end == npos && !ended_) || line.size() > longest_record) return std::nullopt;
    return Line{syntax_.style == Style::text ? text::trim(line) : line,
                end == npos ? data_.size() : position + end + 1};
  }

  // Whether it is certain that what begins here does not end within the limit.
  [[nodiscard]] bool is_past_limit(size_t start) const { return ended_ || data_.size() - start > longest_record + 1; }

  bool wait_or_refuse(std::string_view what) {
    if (is_past_limit(cursor_.position)) cursor_.overlong = what;
    return false;
  }

  bool advance(std::optional<std::string_view> record, size_t next) {
    if (record) records_.push_back({*record, cursor_.line});
    std::string_view passed = data_.substr(cursor_.position, next - cursor_.position);
    for (size_t end = 0; (end = text::find(passed, '\n')) != npos; passed.remove_prefix(end + 1)) ++cursor_.line;
    cursor_.position = next;
    return true;
  }

  bool step_line() {
    const std::optional<Line> line = line_at(cursor_.position);
    if (!line) return wait_or_refuse("a line");
    if (syntax_.style == Style::lines) return advance(line->text, line->next);
    if (is_blank(line->text)) return advance({}, line->next);
    if (begins_pem(line->text)) return step_pem(position_of(line->text));
    if (syntax_.content == Content::signatures) return step_wrapped(*line);
    if (!holds_keys() || could_be_key(line->text, !syntax_.expects_pem)) return advance(line->text, line->next);
    const std::optional<bool> prose = is_prose(*line);
    return prose && advance(*prose ? std::nullopt : std::optional(line->text), line->next);
  }

  std::optional<bool> is_prose(const Line& line) {
    if (cursor_.after_pem || syntax_.expects_pem) return true;
    if (syntax_.keeps_going && line.text.find_first_of(" \t:,") == npos) return false;
    if (next_pem_ < line.next) {
      const size_t distance = text::find_ignoring_case(data_.substr(line.next), pem_begin);
      next_pem_ = distance == npos ? npos : line.next + distance;
    }
    if (next_pem_ <= line.next + prose_reach) return true;
    return ended_ || data_.size() >= line.next + prose_reach + pem_begin.size() ? std::optional(false) : std::nullopt;
  }

  bool step_wrapped(const Line& first) {
    Line last = first;
    for (size_t digits = first.text.size(); is_wrapped(last.text, digits, syntax_.raw.size);) {
      const std::optional<Line> next = line_at(last.next);
      if (!next && !is_past_limit(last.next)) return false;
      if (!next || next->text.empty() || next->text.size() > last.text.size()) break;
      last = *next;
      digits += last.text.size();
    }
    const size_t start = position_of(first.text);
    return advance(data_.substr(start, position_of(last.text) + last.text.size() - start), last.next);
  }

  bool step_pem(size_t start) {
    const std::string_view text = data_.substr(start, longest_record);
    std::optional<size_t> size = pem_block_size(text);
    if (!size && ended_ && start + text.size() == data_.size()) size = text.size();
    if (!size) {
      if (data_.size() - start > longest_record) cursor_.overlong = "a PEM block";
      return false;
    }
    const PemLabel label = pem_label(text);
    const size_t end = can_join(label) ? end_of_bundle(start, start + *size).value_or(npos) : start + *size;
    if (end == npos) return false;
    cursor_.after_pem = true;
    const bool is_record = label != PemLabel::parameters || !holds_keys();
    return advance(is_record ? std::optional(data_.substr(start, end - start)) : std::nullopt, end);
  }

  [[nodiscard]] bool can_join(PemLabel label) const {
    if (label == PemLabel::public_key) return syntax_.content == Content::secret_keys;
    return holds_keys() && (label == PemLabel::secret_key || label == PemLabel::certificate);
  }

  // A secret key makes one record with the certificates and public keys beside it. Where there are several, each has
  // those on the side where the first has them.
  [[nodiscard]] std::optional<size_t> end_of_bundle(size_t start, const size_t first_end) const {
    const bool secret_leads = pem_label(data_.substr(start)) == PemLabel::secret_key;
    std::optional<size_t> secret_end = secret_leads ? std::optional(first_end) : std::nullopt;
    const std::string_view sight = data_.substr(0, start + longest_record);
    size_t end = first_end;
    for (size_t at = end; !ended_ || at < data_.size();) {
      const std::optional<Line> line = line_at(at);
      if (!line || line->next > sight.size()) {
        if (!line && !is_past_limit(start)) return std::nullopt;
        break;
      }
      at = line->next;
      if (is_blank(line->text) || !could_be_key(line->text, !syntax_.expects_pem)) continue;
      if (!begins_pem(line->text)) break;
      const PemLabel label = pem_label(line->text);
      if (label == PemLabel::secret_key && secret_end) return secret_leads ? end : *secret_end;
      if (!can_join(label) && label != PemLabel::parameters) break;
      const std::optional<size_t> size = pem_block_size(sight.substr(position_of(line->text)));
      if (!size && !is_past_limit(start)) return std::nullopt;
      if (!size) break;
      at = end = position_of(line->text) + *size;
      if (label == PemLabel::secret_key) secret_end = end;
    }
    return secret_end || syntax_.whole_chains ? end : first_end;
  }

  bool step_der() {
    if (rest().starts_with('\r') || rest().starts_with('\n')) {  // that an editor or a download has added
      ++cursor_.position;
      return true;
    }
    const size_t size = der_element_size(bytes_of(rest())).value_or(SIZE_MAX);
    if (std::min(size, rest().size()) > longest_record) {
      cursor_.overlong = "a key";
      return false;
    }
    if (!rest().starts_with(der_identifier) || size > rest().size()) return step_binary(size);
    cursor_.position += size;  // the parameters that OpenSSL puts before an EC key
    return true;
  }

  bool step_raw() {
    const RawLayout& layout = syntax_.raw;
    const size_t skipped = at_most(cursor_.skip, rest().size());
    cursor_.position += skipped;
    cursor_.skip -= skipped;
    if (syntax_.content == Content::signatures && ended_ && (rest() == "\n" || rest() == "\r\n")) {
      cursor_.position = data_.size();  // as in step_der
    }
    // Without a stride an input owes one record, and gives an empty one if it is too short.
    if (cursor_.finished || (rest().empty() && layout.stride) || !step_binary(layout.size)) return false;
    cursor_.skip = layout.stride.value_or(layout.size) - layout.size;
    cursor_.finished = !layout.stride;
    return true;
  }

  bool step_binary(size_t size) {
    if (size > rest().size() && !ended_) return false;
    records_.push_back({rest().substr(0, size), cursor_.line++});
    cursor_.position += records_.back().text.size();
    return true;
  }

  const Syntax& syntax_;
  std::string_view data_;
  bool ended_;
  Cursor& cursor_;
  std::vector<Record>& records_;
  size_t next_pem_ = 0;  // remembered, so that each line of prose does not search again
};

// Over half of all random bytes are unfit to print. UTF-16 has as many, but they are zeros.
std::optional<Style> recognise_signatures(size_t size, std::string_view start, bool ended) {
  constexpr size_t most_der_overhead = 8;  // and every signature as text is longer still
  if (start.size() < size + most_der_overhead && !ended) return std::nullopt;
  const ByteView head = bytes_of(start.substr(0, size + most_der_overhead));
  const size_t der_size = der_element_size(head).value_or(SIZE_MAX);
  if (der_size <= head.size() && signature_from_der(head.first(der_size), size)) return Style::der;
  if (begins_as_key_in_der(start)) return Style::der;
  start = start.substr(0, size);
  const bool is_random =
      6 * count_unprintable(start) > size && 4 * static_cast<size_t>(std::ranges::count(start, 0)) < size;
  return is_random ? Style::raw : Style::text;
}

}  // namespace

std::optional<Style> recognise_style(const Syntax& syntax, std::string_view start, bool ended) {
  if (syntax.style != Style::text) return syntax.style;
  if (syntax.content == Content::signatures) return recognise_signatures(syntax.raw.size, start, ended);
  if (start.size() < der_telltale_size && !ended) {
    // Only a short line that cannot be DER or a byte-order mark is answered at once.
    if (start.empty() || start[0] == der_sequence || start[0] == der_identifier || (start[0] & 0x80) != 0) return {};
  }
  return begins_as_key_in_der(start) ? Style::der : Style::text;
}

void split(const Syntax& syntax, std::string_view data, bool ended, size_t limit, Cursor& cursor,
           std::vector<Record>& records) {
  Splitter splitter(syntax, data, ended, cursor, records);
  const bool has_plain_lines =
      syntax.style <= Style::text && (syntax.content == Content::values || syntax.content == Content::public_keys);
  do {
    if (has_plain_lines) splitter.take_plain_lines(limit);
  } while (records.size() < limit && splitter.step());
}

}  // namespace ellig::cli
