#include "group/grouper.hpp"

#include <algorithm>

#include "diagnostics.hpp"
#include "ellig/keyfile.hpp"
#include "group/prose.hpp"

namespace ellig::cli {
namespace {

constexpr char der_sequence = 0x30, der_identifier = 0x06;
constexpr size_t der_telltale_size = 16;

// Much quicker than could_be_key, and it implies that.
bool begins_with_hex(std::string_view line) {
  std::array<uint8_t, 16> bytes;  // of a public key
  return text::from_hex(line.substr(0, text::hex_size(bytes.size())), bytes);
}

void lengthen(Record& record, const Record& last) {
  record.text = {record.text.data(), last.text.data() + last.text.size()};
}

// What becomes of a piece that the splitter has found. `wait` means that only more of the input can tell.
enum class Fate : uint8_t { keep, drop, wait };

// Its functions take a splitter that stands after the record, and move it past all that they join to that.
class Grouper {
 public:
  explicit Grouper(const Syntax& syntax)
      : syntax_(syntax),
        holds_keys_(syntax.content == Content::public_keys || syntax.content == Content::secret_keys) {}

  Fate decide(Record& record, Splitter& splitter) {
    const Style style = syntax_.layout.style;
    if (style == Style::der && record.text.starts_with(der_identifier) &&
        der_element_size(bytes_of(record.text)) == record.text.size()) {
      --splitter.cursor.line;
      return Fate::drop;  // the parameters that OpenSSL puts before an EC key
    }
    if (style == Style::raw && syntax_.content == Content::signatures &&
        (record.text == "\n" || record.text == "\r\n")) {
      return Fate::drop;
    }
    if (style != Style::text) return Fate::keep;
    if (is_blank(record.text)) return Fate::drop;
    if (syntax_.content == Content::signatures && !begins_pem(record.text)) return join_wrapped(record, splitter);
    if (!holds_keys_) return Fate::keep;
    if (!begins_pem(record.text)) return is_prose(record.text) ? fate_of_prose(record.text, splitter) : Fate::keep;
    if (pem_label(record.text) == PemLabel::parameters) return Fate::drop;
    return can_join(pem_label(record.text)) ? join_bundle(record, splitter) : Fate::keep;
  }

 private:
  [[nodiscard]] bool is_prose(std::string_view line) const { return !could_be_key(line, !syntax_.expects_pem); }

  [[nodiscard]] bool can_join(PemLabel label) const {
    if (label == PemLabel::public_key) return syntax_.content == Content::secret_keys;
    return label == PemLabel::secret_key || label == PemLabel::certificate;
  }

  Fate fate_of_prose(std::string_view line, const Splitter& splitter) {
    if (splitter.cursor.after_pem || syntax_.expects_pem) return Fate::drop;
    if (syntax_.keeps_going && line.find_first_of(" \t:,") == npos) return Fate::keep;
    const size_t here = splitter.cursor.position;
    if (next_pem_ < here) {
      const size_t distance = text::find_ignoring_case(splitter.rest(), pem_begin);
      next_pem_ = distance == npos ? distance : here + distance;
    }
    if (next_pem_ <= here + prose_reach) return Fate::drop;
    return splitter.ended || splitter.rest().size() >= prose_reach + pem_begin.size() ? Fate::keep : Fate::wait;
  }

  Fate join_wrapped(Record& record, Splitter& splitter) const {
    std::string_view last = record.text;
    for (size_t digits = last.size(); is_wrapped(last, digits, syntax_.layout.size); digits += last.size()) {
      Splitter ahead = splitter;
      const std::optional<Record> next = ahead.next();
      if (!next && ahead.is_waiting()) return Fate::wait;
      if (!next || next->text.empty() || next->text.size() > last.size()) break;
      lengthen(record, *next);
      last = next->text;
      splitter = ahead;
    }
    return Fate::keep;
  }

  // A secret key may be followed by its certificate, so its record ends only at the next key or the end of the input.
  // If the first secret key comes after its certificates instead, so do the others.
  Fate join_bundle(Record& record, Splitter& splitter) const {
    const bool secret_leads = pem_label(record.text) == PemLabel::secret_key;
    const size_t limit = splitter.cursor.position - record.text.size() + longest_record;
    bool has_secret = secret_leads;
    std::pair whole(record, splitter);
    for (Splitter ahead = splitter;;) {
      const std::optional<Record> next = ahead.next();
      if (!next && !ahead.ended && ahead.data.size() <= limit) return Fate::wait;
      if (!next || ahead.cursor.position > limit) break;
      if (!begins_pem(next->text) && (is_blank(next->text) || is_prose(next->text))) continue;
      const PemLabel label = begins_pem(next->text) ? pem_label(next->text) : PemLabel::other;
      if (label == PemLabel::secret_key && has_secret && !secret_leads) return Fate::keep;
      if (label == PemLabel::secret_key ? has_secret : !can_join(label) && label != PemLabel::parameters) break;
      lengthen(whole.first, *next);
      whole.second = ahead;
      if (label == PemLabel::secret_key) std::tie(record, splitter) = whole;
      has_secret |= label == PemLabel::secret_key;
    }
    if (has_secret || syntax_.whole_chains) std::tie(record, splitter) = whole;
    return Fate::keep;
  }

  const Syntax& syntax_;
  bool holds_keys_;
  size_t next_pem_ = 0;  // remembered, so that each line of prose does not search again
};

}  // namespace

std::optional<Style> recognise_style(const Syntax& syntax, std::string_view start, bool ended) {
  if (syntax.layout.style != Style::text) return syntax.layout.style;
  const bool is_der_key = recognise_key(start.substr(0, der_telltale_size)) == KeyFormat::der;
  if (syntax.content != Content::signatures) {
    // A coprocess must answer a short line at once, so only what may be DER waits for more.
    const bool is_short = start.size() < der_telltale_size && !ended;
    if (is_short && (start.empty() || start[0] == der_sequence || start[0] == der_identifier)) return std::nullopt;
    return is_der_key ? Style::der : Style::text;
  }
  constexpr size_t most_der_overhead = 8;  // and every signature as text is longer still
  const size_t size = syntax.layout.size;
  if (start.size() < size + most_der_overhead && !ended) return std::nullopt;
  const ByteView head = bytes_of(start.substr(0, size + most_der_overhead));
  const size_t der_size = der_element_size(head).value_or(SIZE_MAX);
  if (is_der_key || (der_size <= head.size() && signature_from_der(head.first(der_size), size))) return Style::der;
  start = start.substr(0, size);
  const bool may_be_utf16 = 4 * static_cast<size_t>(std::ranges::count(start, 0)) >= size;
  return is_raw_signature(start, size) && !may_be_utf16 ? Style::raw : Style::text;
}

void group(const Syntax& syntax, std::string_view data, bool ended, size_t limit, Cursor& cursor,
           std::vector<Record>& records) {
  Grouper grouper(syntax);
  Splitter splitter{&syntax.layout, data, ended, cursor};
  const bool has_plain_lines = syntax.layout.style <= Style::text && syntax.content <= Content::public_keys;
  const auto is_wanted = [any_will_do = syntax.content == Content::values](std::string_view line) {
    return any_will_do || begins_with_hex(line) || could_be_key(line, false);
  };
  for (Fate fate = Fate::keep; fate != Fate::wait;) {
    if (has_plain_lines) splitter.take_plain_lines(records, limit, is_wanted);
    cursor = splitter.cursor;
    std::optional<Record> record = records.size() < limit ? splitter.next() : std::nullopt;
    if (!record) cursor = splitter.cursor;
    fate = record ? grouper.decide(*record, splitter) : Fate::wait;
    if (fate == Fate::keep) records.push_back(*record);
  }
}

PemLabel pem_label(std::string_view block) {
  block.remove_prefix(pem_begin.size());
  const std::string_view label = block.substr(0, text::find(block, '-'));
  if (label.ends_with("PRIVATE KEY")) return PemLabel::secret_key;
  if (label.ends_with("PUBLIC KEY")) return PemLabel::public_key;
  if (label.ends_with("CERTIFICATE")) return PemLabel::certificate;
  return label == "EC PARAMETERS" ? PemLabel::parameters : PemLabel::other;
}

// xxd -p writes 60 digits to a line, openssl base64 64, and base64 76.
bool is_wrapped(std::string_view line, size_t digits, size_t size) {
  if (line.size() == 60 && is_all_hex(line)) return digits < text::hex_size(size);
  return (line.size() == 64 || line.size() == 76) && 3 * digits < 4 * size && !is_all_hex(line) &&
         line.find_first_of("= \t#") == npos;
}

// Over half of all random bytes are unfit to print.
bool is_raw_signature(std::string_view start, size_t size) { return 6 * count_unprintable(start) > size; }

}  // namespace ellig::cli
