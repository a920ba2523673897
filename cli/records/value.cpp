#include "records/value.hpp"

#include <algorithm>
#include <bit>

#include "records/misfit.hpp"

namespace ellig::cli {
namespace {

constexpr size_t npos = std::string_view::npos;

Value value_of(ByteView bytes, std::optional<Curve> curve = {}) {
  Value value;
  std::ranges::copy(bytes, value.storage.begin());
  value.size = bytes.size();
  value.curve = curve;
  return value;
}

// What is left without a comment, or the column of file names that -H adds.
std::string_view first_column(std::string_view line) {
  return text::trim(line.substr(0, std::min(text::find(line, "\t"), text::find(line, "#"))));
}

Value parse_key(KeyFormat format, std::string_view record, const Expected& expected,
                const PassphraseSource& passphrase) {
  const bool wants_secret = expected.kind == Kind::secret_key;
  const PassphraseSource refuse = [&]() -> SecretText { refuse_key(true, expected); };
  if (format == KeyFormat::age || format == KeyFormat::secret_line) record = first_column(record);
  const Key key = read_key(format, record, wants_secret ? passphrase : refuse);
  if (key.is_secret ? !wants_secret : !is_point(expected.kind)) refuse_key(key.is_secret, expected);
  return value_of(key.bytes, key.curve);
}

// Nothing unless the text is all hex digits, after any 0x, and perhaps with a colon between every two pairs.
std::optional<size_t> parse_hex(std::string_view digits, std::span<uint8_t> out) {
  if (text::starts_with(digits, "0x")) digits.remove_prefix(2);
  const size_t step = text::find(digits, ":") == 2 ? 3 : 2;
  const size_t size = (digits.size() + step - 2) / step;
  if (size > out.size() || size * step != digits.size() + step - 2) return std::nullopt;
  if (step == 2) return text::from_hex(digits, out.first(size)) ? std::optional(size) : std::nullopt;
  for (size_t i = 0; i < size; ++i) {
    if (!text::from_hex(digits.substr(3 * i, 2), out.subspan(i, 1))) return std::nullopt;
    if (i > 0 && !text::starts_with(digits.substr(3 * i - 1), ":")) return std::nullopt;
  }
  return size;
}

// "X Y" or "X, Y", perhaps in brackets, or Sage's "(X : Y : 1)".
std::optional<Value> parse_coordinates(std::string_view text) {
  if ((text.starts_with('(') && text.ends_with(')')) || (text.starts_with('[') && text.ends_with(']'))) {
    text = text::trim(text.substr(1, text.size() - 2));
  }
  if (text.ends_with(": 1") || text.ends_with(":1")) text = text::trim(text.substr(0, text.rfind(':')));
  const size_t gap = std::min(text.find_first_not_of("0123456789"), text.size());
  std::string_view second = text::trim(text.substr(gap));
  if (second.starts_with(',') || second.starts_with(':')) second = text::trim(second.substr(1));
  const auto x = text::from_decimal_vartime(text.substr(0, gap));
  const auto y = text::from_decimal_vartime(second);
  if (!x || !y) return std::nullopt;
  Value value = value_of(std::bit_cast<Bytes64>(Coordinates{*x, *y}));
  value.is_coordinates = true;
  return value;
}

Value parse_digits(std::string_view digits, const Expected& expected) {
  const auto may_be = [&](Format format) { return expected.format.value_or(format) == format; };
  Value value;
  std::optional<size_t> size = may_be(Format::hex) ? parse_hex(digits, value.storage) : std::nullopt;
  if (!size && (may_be(Format::base64) || may_be(Format::wg)) && (expected.format || !is_all_hex(digits))) {
    size = text::from_base64(digits, value.storage);
  }
  if (size && expected.allows(*size)) {
    value.size = *size;
    return value;
  }
  if (is_point(expected.kind) && may_be(Format::xy)) {
    if (auto point = parse_coordinates(digits)) return *point;
  }
  refuse_digits(digits, size, expected);
}

// HIDDEN, PUBLIC and SECRET, between tabs or the spaces that a terminal has made of them.
std::optional<Value> parse_keygen_line(std::string_view line, const Expected& expected) {
  const std::string_view hidden = text::take_word(line);
  const std::string_view public_key = text::take_word(line);
  const std::string_view secret = text::take_word(line);
  if (recognise_key(public_key) == KeyFormat::secret_line) {
    throw InputError("this is part of a line from keygen; give the whole line, or just one column");
  }
  if (recognise_key(secret) != KeyFormat::secret_line) return std::nullopt;

  const Key key = read_key(KeyFormat::secret_line, secret, {});
  if (expected.kind == Kind::secret_key) return value_of(key.bytes, key.curve);
  if (expected.kind != Kind::hidden_key && !is_point(expected.kind)) refuse_key(true, expected);
  Value value = parse_digits(expected.kind == Kind::hidden_key ? hidden : public_key, {expected.kind, expected.size});
  value.curve = key.curve;
  return value;
}

Value parse_bare_secret(std::string_view digits) {
  if (const auto key = read_wireguard_secret(digits)) return value_of(key->bytes, key->curve);
  refuse_bare_secret(digits);
}

}  // namespace

Value parse_value(std::string_view record, const Expected& expected, const PassphraseSource& passphrase) {
  if (expected.format == Format::raw) {
    if (!expected.allows(record.size())) refuse_short_raw(record.size(), expected);
    return value_of(bytes_of(record));
  }
  const std::optional<KeyFormat> format = recognise_key(record);
  const std::optional<KeyFormat> required = expected.format ? key_format(*expected.format) : std::nullopt;
  const bool is_ssh_secret = required == KeyFormat::ssh && format == KeyFormat::pem;
  if (required && format != required && !is_ssh_secret) refuse_format(expected);
  const bool is_one_line = format != KeyFormat::pem && format != KeyFormat::der;
  if (is_one_line && text::find(record, "\r") != npos) refuse_digits(record, std::nullopt, expected);
  if (format) return parse_key(*format, record, expected, passphrase);

  if (auto value = parse_keygen_line(record, expected)) return *value;
  if (looks_binary(record)) refuse_digits(record, std::nullopt, expected);
  if (expected.kind == Kind::secret_key) return parse_bare_secret(first_column(record));
  if (is_point(expected.kind) && expected.format == Format::xy) {
    if (auto point = parse_coordinates(record)) return *point;  // here a tab may part X from Y
  }
  return parse_digits(first_column(record), expected);
}

std::optional<Value> try_value(std::string_view record, const Expected& expected, const PassphraseSource& passphrase) {
  try {
    return parse_value(record, expected, passphrase);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

bool is_value(std::string_view record, const Expected& expected) {
  return try_value(record, expected, []() -> SecretText { throw InputError("locked"); }).has_value();
}

}  // namespace ellig::cli
