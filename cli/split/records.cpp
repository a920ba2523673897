// Makes records of the splitter's pieces. It drops comments and the text round PEM blocks, joins a secret key with its
// certificates, and joins the lines of a wrapped signature.
#include "io/source.hpp"
#include "split/splitter.hpp"

namespace ellig::cli {
namespace {

// What becomes of a piece. `wait` means that only more input can tell.
enum class Fate : uint8_t { keep, drop, wait };

bool is_all_hex(std::string_view text) {
  if (text::starts_with_ignoring_case(text, "0x")) text.remove_prefix(2);
  return !text.empty() && text.find_first_not_of("0123456789abcdefABCDEF") == npos;
}

// A raw key may begin with # too, and in a file whose lines end in CR alone, one comment would swallow all the keys.
bool is_blank_or_comment(std::string_view line) {
  if (!text::starts_with_ignoring_case(line, "#")) return line.empty();
  const bool has_control = std::ranges::any_of(bytes_of(line), [](uint8_t byte) { return byte < ' ' && byte != '\t'; });
  return !has_control && (contains(line, " ") || !looks_binary(line));
}

// The rule of ellig-formats(5) for text round PEM blocks. The shortest key has 43 digits, so one wrong character cannot
// turn a key into prose. A "-" stands for a key that failed under --keep-going.
bool is_prose(std::string_view line) {
  if (formats::secret_line.recognise(line)) return false;  // these come in long lists, so spare them the other tests
  const std::string_view before_any_url = line.substr(0, text::find_ignoring_case(line, "://"));
  if (text::has_run(before_any_url, 42, "+/", text::Gaps::one) || begins_pem(line) || classify(line).is_key)
    return false;
  const std::string_view column = text::first_column(line);
  return column != "-" && (column.starts_with("----") || decode_digits(column).size() < sizeof(Bytes32));
}

// Appends the pieces that follow the record, up to 1 MiB, while they `belong` to it. Returns false if that needs more
// input.
bool join_following(Record& record, Splitter& splitter, const std::function<bool(std::string_view piece)>& belongs) {
  for (Splitter ahead = splitter;; splitter = ahead) {
    const std::optional<Record> next = ahead.next();
    if (!next) return !ahead.is_waiting();
    const std::string_view joined(record.text.data(), next->text.data() + next->text.size());
    if (joined.size() > longest_record || !belongs(next->text)) return true;
    record.text = joined;
  }
}

// Prose is dropped if a PEM block came earlier, or is the next record. Otherwise it is a record, which will fail.
Fate fate_of_prose(Record record, Splitter& splitter) {
  if (splitter.cursor.after_pem) return Fate::drop;
  // A coprocess must answer a bad value at once, so a single word does not wait to see what follows.
  if (splitter.syntax->keeps_going && !text::has_any_of(record.text, " \t:,")) return Fate::keep;
  Splitter ahead = splitter;
  bool precedes_pem = false;
  const auto is_more_prose = [&](std::string_view piece) {
    precedes_pem = begins_pem(piece);
    return is_blank_or_comment(piece) || is_prose(piece);
  };
  if (!join_following(record, ahead, is_more_prose)) return Fate::wait;
  if (precedes_pem) splitter = ahead;
  splitter.cursor.alone_until = precedes_pem ? 0 : ahead.cursor.line;
  return precedes_pem ? Fate::drop : Fate::keep;
}

// A secret key and its certificates are one record, which ends at the next secret key, or at any other record.
Fate fate_of_block(Record& record, Splitter& splitter) {
  bool has_secret = false;
  const auto belongs = [&](std::string_view piece) {
    if (!begins_pem(piece)) return is_blank_or_comment(piece) || is_prose(piece);
    const PemLabel label = pem_label(piece);
    if (label == PemLabel::secret_key) return !std::exchange(has_secret, true);
    return label == PemLabel::public_key ? splitter.syntax->content == Content::secret_keys : label != PemLabel::other;
  };
  if (pem_label(record.text) == PemLabel::parameters) return Fate::drop;
  if (record.line < splitter.cursor.alone_until || !belongs(record.text)) return Fate::keep;
  Record bundle = record;
  Splitter ahead = splitter;
  if (!join_following(bundle, ahead, belongs)) return Fate::wait;
  if (has_secret || splitter.syntax->whole_chains) {
    std::tie(record, splitter) = std::pair(bundle, ahead);
  } else {
    splitter.cursor.alone_until = ahead.cursor.line - 1;
  }
  return Fate::keep;
}

// xxd -p writes 60 digits to a line, openssl base64 64, and base64 76.
Fate fate_of_signature(Record& record, Splitter& splitter) {
  std::string_view line = record.text;
  for (size_t digits = line.size();; digits += line.size()) {
    if (line.size() > 76) return Fate::keep;
    const bool is_hex = is_all_hex(line), is_full = is_hex ? line.size() == 60 : line.size() == 64 || line.size() == 76;
    const size_t bytes = is_hex ? digits / 2 : digits * 3 / 4;
    if (!is_full || bytes >= splitter.syntax->size || text::has_any_of(line, "= \t#")) return Fate::keep;
    Splitter ahead = splitter;
    const std::optional<Record> next = ahead.next();
    if (!next && ahead.is_waiting()) return Fate::wait;
    if (!next || next->text.empty() || next->text.size() > line.size()) return Fate::keep;
    line = next->text;
    record.text = {record.text.data(), line.data() + line.size()};
    splitter = ahead;
  }
}

// The splitter stands after the piece, and is moved past whatever is joined to it.
Fate fate_of(Record& piece, Splitter& splitter) {
  const Content content = splitter.syntax->content;
  const bool is_final_newline = content == Content::signatures && (piece.text == "\n" || piece.text == "\r\n");
  if (splitter.syntax->style != Style::text) return is_final_newline ? Fate::drop : Fate::keep;
  if (is_blank_or_comment(piece.text)) return Fate::drop;
  if (content == Content::values) return Fate::keep;
  if (content == Content::signatures) return fate_of_signature(piece, splitter);
  if (begins_pem(piece.text)) return fate_of_block(piece, splitter);
  const bool is_decided = piece.line < splitter.cursor.alone_until && !splitter.cursor.after_pem;
  return !is_decided && is_prose(piece.text) ? fate_of_prose(piece, splitter) : Fate::keep;
}

// The usual case, in a fast loop of its own: lines of digits with nothing to trim. It is not for secrets.
void take_plain_lines(Splitter& splitter, size_t limit, std::vector<Record>& records) {
  const auto is_digit_like = [](char c) { return static_cast<uint8_t>(c - '+') <= 'z' - '+'; };
  const bool may_be_prose = splitter.syntax->content != Content::values;
  std::array<uint8_t, 24> start;
  std::string_view unread = splitter.rest();
  for (size_t room = limit - records.size(); room > 0; --room) {
    const size_t end = unread.find('\n');
    if (end == 0 || end > longest_record) break;
    const std::string_view line(unread.data(), end);
    if (!is_digit_like(line.front()) || !is_digit_like(line.back()) || line.front() == '-') break;
    if (may_be_prose && !text::from_hex(line.substr(0, text::hex_size(start.size())), start) && is_prose(line)) break;
    Record& record = records.emplace_back();
    record.text = line;
    record.line = splitter.cursor.line++;
    unread.remove_prefix(end + 1);
  }
  splitter.cursor.position = splitter.data.size() - unread.size();
}

}  // namespace

SecretBytes decode_digits(std::string_view digits, const Format* format) {
  const bool is_base64 = format == &formats::base64 || format == &formats::wireguard;
  SecretBytes bytes(digits.size());
  std::optional<size_t> size =
      format == nullptr || format == &formats::hex ? text::from_written_hex(digits, bytes) : std::nullopt;
  if (!size && (is_base64 || (format == nullptr && !is_all_hex(digits)))) size = text::from_base64(digits, bytes);
  bytes.resize(size.value_or(0));
  return bytes;
}

std::optional<Style> recognise_style(const Syntax& syntax, std::string_view start, bool ended) {
  constexpr size_t der_telltale_size = 16, most_der_overhead = 8;
  if (syntax.style != Style::text) return syntax.style;
  if (syntax.content != Content::signatures) {
    // A coprocess must answer a short line at once, so only what may be DER waits for more.
    if (start.size() < der_telltale_size && !ended && (start.empty() || start[0] == '0')) return std::nullopt;
    return begins_der(start.substr(0, der_telltale_size)) ? Style::der : Style::text;
  }
  // Any signature as text is longer than this, so waiting for it delays no answer.
  if (start.size() < syntax.size + most_der_overhead && !ended) return std::nullopt;
  start = start.substr(0, syntax.size + most_der_overhead);
  const ByteView element = bytes_of(start.substr(0, der_element_size(bytes_of(start)).value_or(0)));
  if (signature_from_der(element, syntax.size) || (begins_der(start) && classify(start).is_secret)) return Style::der;
  // Over half of all random bytes are not text.
  return 6 * count_non_text(start.substr(0, syntax.size)) > syntax.size ? Style::raw : Style::text;
}

Cursor find_records(Splitter splitter, size_t limit, std::vector<Record>& records) {
  const bool has_plain_lines =
      splitter.syntax->style <= Style::text && splitter.syntax->content <= Content::public_keys;
  while (true) {
    if (has_plain_lines) take_plain_lines(splitter, limit, records);
    const Cursor before = splitter.cursor;
    std::optional<Record> piece = records.size() < limit ? splitter.next() : std::nullopt;
    if (!piece) return splitter.cursor;
    const Fate fate = fate_of(*piece, splitter);
    if (fate == Fate::wait) return before;
    if (fate == Fate::keep) records.push_back(*piece);
  }
}

}  // namespace ellig::cli
