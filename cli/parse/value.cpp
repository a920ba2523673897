#include "parse/value.hpp"

#include <algorithm>

#include "diagnostics.hpp"
#include "ellig/engine.hpp"
#include "parse/mistakes.hpp"
#include "split/text.hpp"

namespace ellig::cli {
namespace {

using Cause = KeyFault::Cause;
using text::starts_with_ignoring_case;
constexpr size_t npos = std::string_view::npos;

// What is left without a comment, or the column of file names that -H adds.
std::string_view first_column(std::string_view line) {
  return text::trim(line.substr(0, std::min(text::find(line, '\t'), text::find(line, '#'))));
}

// A second column may be anything. But three of one width are a list that has lost its newlines.
bool is_joined_by_tabs(std::string_view line) {
  const size_t width = text::find(line, '\t');
  if (width == npos || line.size() < 3 * width + 2) return false;
  const auto width_at = [&](size_t column) { return first_column(line.substr(column * (width + 1))).size(); };
  return width >= sizeof(Bytes32) && width_at(0) == width && width_at(1) == width && width_at(2) == width;
}

// Nothing unless the text is all hex digits, after any 0x, and perhaps with a colon between every two pairs.
std::optional<size_t> parse_hex(std::string_view digits, std::span<uint8_t> out) {
  if (starts_with_ignoring_case(digits, "0x")) digits.remove_prefix(2);
  const size_t step = text::find(digits.substr(0, 3), ':') == 2 ? 3 : 2;
  const size_t size = (digits.size() + step - 2) / step;
  if (size * step != digits.size() + step - 2) return std::nullopt;
  if (step == 2) return text::from_hex(digits, out.first(size)) ? std::optional(size) : std::nullopt;
  for (size_t i = 0; i < size; ++i) {
    if (!text::from_hex(digits.substr(3 * i, 2), out.subspan(i, 1))) return std::nullopt;
    if (i > 0 && !starts_with_ignoring_case(digits.substr(3 * i - 1), ":")) return std::nullopt;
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
  Value value{.bytes = {x->begin(), x->end()}, .encoding = Encoding::coordinates};
  value.bytes.insert(value.bytes.end(), y->begin(), y->end());
  return value;
}

bool is_ecdsa(ByteView bytes) { return signature_from_der(bytes, sizeof(Bytes64)).has_value(); }

std::optional<Value> value_of_bytes(ByteView bytes, const Expected& expected, const Suite& suite) {
  if (expected.kind == Kind::signature && suite.signature->has_der && expected.format != Format::raw) {
    if (const auto pair = signature_from_der(bytes, suite.signature->size)) return Value{{pair->begin(), pair->end()}};
  }
  const std::optional<Encoding> encoding = expected.encoding_of(bytes.size(), suite);
  return encoding ? std::optional(Value{{bytes.begin(), bytes.end()}, *encoding}) : std::nullopt;
}

Parsed parse_digits(std::string_view digits, const Expected& expected, const Suite& suite) {
  const auto may_be = [&](Format format) { return expected.format.value_or(format) == format; };
  SecretBytes bytes(digits.size());
  std::optional<size_t> size = may_be(Format::hex) ? parse_hex(digits, bytes) : std::nullopt;
  if (!size && (may_be(Format::base64) || may_be(Format::wg)) && (expected.format || !is_all_hex(digits))) {
    size = text::from_base64(digits, bytes);
  }
  std::optional<Value> value = size ? value_of_bytes(ByteView(bytes).first(*size), expected, suite) : std::nullopt;
  if (!value && is_point(expected.kind) && may_be(Format::xy)) value = parse_coordinates(digits);
  if (!value && size && is_signature(expected.kind) && is_ecdsa(ByteView(bytes).first(*size))) {
    return wrong_scheme(expected, suite);
  }
  if (!value) return wrong_digits(digits, size, expected, suite);
  return std::move(*value);
}

Parsed value_of_key(const KeyOrFault& read, KeyFormat format, const Expected& expected) {
  if (const auto* fault = std::get_if<KeyFault>(&read)) {
    return fault->cause == Cause::locked && expected.kind != Kind::secret_key ? wrong_key(true, expected) : *fault;
  }
  const Key& key = std::get<Key>(read);
  if (key.secret) {
    Engine engine(*key.suite);
    if (const auto fault = check_halves(key, engine)) return *fault;
  }
  if (key.secret ? expected.kind != Kind::secret_key : !is_point(expected.kind)) {
    return wrong_key(key.secret.has_value(), expected);
  }
  if (expected.format == Format::ssh && !suits(Format::ssh, expected.kind, *key.suite)) return wrong_format(expected);
  const ByteView bytes = key.secret ? ByteView(*key.secret) : ByteView(key.public_key);
  const Encoding encoding = key.secret ? Encoding::standard : key.encoding;
  if (expected.kind == Kind::point && expected.encoding_of(bytes.size(), *key.suite) != encoding) {
    return wrong_key(false, expected);
  }
  return Value{{bytes.begin(), bytes.end()}, encoding, key.suite, format, key.ssh_options != SshOptions{}};
}

// The blocks that the splitter has put together: at most one secret key, and certificates or public keys. The first of
// those stands for the rest, and one of them must be the secret's.
KeyOrFault read_bundle(std::string_view text, bool wants_secret, const PassphraseSource& passphrase) {
  std::optional<KeyOrFault> secret;
  std::vector<KeyOrFault> others;
  for (size_t at = 0; at != npos; at = text::find_ignoring_case(text, pem_begin)) {
    text.remove_prefix(at);
    const std::string_view block = text.substr(0, pem_block_size(text).value_or(npos));
    text.remove_prefix(block.size());
    KeyOrFault key = read_key(KeyFormat::pem, block, passphrase);
    if (pem_label(block) == PemLabel::secret_key) {
      secret = std::move(key);
    } else if (pem_label(block) != PemLabel::parameters || (!secret && others.empty())) {
      others.push_back(std::move(key));
    }
  }
  if (others.empty()) return *secret;
  if (!secret) return others.front();
  const auto is_its_half = [&](const KeyOrFault& other) {
    Engine engine(*std::get<Key>(*secret).suite);
    return std::holds_alternative<Key>(other) && is_key_pair(std::get<Key>(*secret), std::get<Key>(other), engine);
  };
  if (std::holds_alternative<Key>(*secret) && std::ranges::none_of(others, is_its_half)) {
    const auto* fault = std::get_if<KeyFault>(&others.front());
    if (fault != nullptr && fault->cause == Cause::damaged) return *fault;
    return KeyFault{Cause::damaged, "the secret key does not match the public key or certificate beside it"};
  }
  return wants_secret ? *secret : others.front();
}

Parsed parse_key(KeyFormat format, std::string_view record, const Expected& expected, const PassphraseSource& source) {
  const bool wants_secret = expected.kind == Kind::secret_key;
  const PassphraseSource none;
  const PassphraseSource& passphrase = wants_secret ? source : none;
  if (format == KeyFormat::pem && starts_with_ignoring_case(record, pem_begin)) {
    return value_of_key(read_bundle(record, wants_secret, passphrase), format, expected);
  }
  if (is_one_word(format)) {
    std::string_view words = record.substr(0, text::find(record, '#'));
    text::take_word(words);
    if (recognise_key(text::take_word(words)) == format) return several_keys();
    record = first_column(record);
  }
  return value_of_key(read_key(format, record, passphrase), format, expected);
}

// HIDDEN, PUBLIC and SECRET, between tabs or the spaces that a terminal has made of them.
std::optional<Parsed> parse_keygen_line(std::string_view line, const Expected& expected) {
  const std::string_view hidden = text::take_word(line);
  const std::string_view public_key = text::take_word(line);
  const std::string_view secret = text::take_word(line);
  const auto is_secret = [](std::string_view word) { return starts_with_ignoring_case(word, "ellig-secret:"); };
  if (is_secret(hidden)) return std::nullopt;
  if (is_secret(public_key)) {
    return KeyFault{Cause::damaged, "this is part of a line from keygen; give the whole line, or just one column"};
  }
  if (!is_secret(secret)) return std::nullopt;
  const std::string_view rest = text::trim(line.substr(0, text::find(line, '#')));
  if (!rest.empty() && could_be_key(rest)) return several_keys();

  const KeyOrFault read = read_key(KeyFormat::secret_line, secret);
  const Key* key = std::get_if<Key>(&read);
  if (key == nullptr || (expected.kind != Kind::hidden_key && !is_point(expected.kind))) {
    return value_of_key(read, KeyFormat::secret_line, expected);
  }
  const Expected column{.kind = expected.kind, .size = expected.size, .encoding = Encoding::x_only};
  Parsed parsed = parse_digits(expected.kind == Kind::hidden_key ? hidden : public_key, column, *key->suite);
  if (auto* value = std::get_if<Value>(&parsed)) {
    const std::optional<size_t> single = key->suite->hidden.representative;
    value->suite = key->suite;
    value->format = KeyFormat::secret_line;
    value->made_for_single_form = single && hidden.size() <= text::hex_size(*single);
  }
  return parsed;
}

// Signatures are the one kind that the splitter also finds in binary, or wrapped over lines.
std::optional<Parsed> parse_unusual_signature(std::string_view record, const Expected& expected, const Suite& suite) {
  const bool is_der = is_ecdsa(bytes_of(record));
  if (!is_der && recognise_key(record)) return std::nullopt;
  if (expected.format == Format::der || 6 * count_unprintable(record) > suite.signature->size) {
    if (auto value = value_of_bytes(bytes_of(record), expected, suite)) return std::move(*value);
    if (is_der) return wrong_scheme(expected, suite);
    if (!expected.format && record.size() < expected.raw_size(suite)) return short_raw(record.size(), expected, suite);
  }
  if (expected.format == Format::der) return wrong_format(expected);
  if (record.find('\n') == npos || looks_binary(record)) return std::nullopt;
  std::string digits;
  while (!record.empty()) digits += text::take_word(record);
  return parse_digits(digits, expected, suite);
}

}  // namespace

Parsed parse_value(std::string_view record, const Expected& expected, const Suite& suite,
                   const PassphraseSource& passphrase) {
  if (expected.format == Format::raw) {
    if (record.size() != expected.raw_size(suite)) return short_raw(record.size(), expected, suite);
    return *value_of_bytes(bytes_of(record), expected, suite);
  }
  if (is_signature(expected.kind)) {
    if (auto parsed = parse_unusual_signature(record, expected, suite)) return std::move(*parsed);
  }
  const std::optional<KeyFormat> required = expected.format ? key_format(*expected.format) : std::nullopt;
  const bool has_return = text::find(record, '\r') != npos;
  if (auto parsed = required || has_return ? std::nullopt : parse_keygen_line(record, expected))
    return std::move(*parsed);
  const std::optional<KeyFormat> format = recognise_key(record);
  const bool is_ssh_secret = required == KeyFormat::ssh && format == KeyFormat::pem;
  if (required && format != required && !is_ssh_secret) return wrong_format(expected);
  const bool is_one_line = format != KeyFormat::pem && format != KeyFormat::der;
  if (is_one_line && has_return) return wrong_digits(record, std::nullopt, expected, suite);
  if (is_one_line && is_joined_by_tabs(record)) return several_keys();
  try {
    if (format) return parse_key(*format, record, expected, passphrase);
  } catch (const InputError& no_passphrase) {
    return KeyFault{Cause::wrong_passphrase, no_passphrase.what()};
  }

  const std::string_view column = first_column(record);
  if (expected.kind == Kind::secret_key) {
    const Clamping clamping = expected.format == Format::wg ? Clamping::optional : Clamping::required;
    const std::optional<Key> key = read_wireguard_secret(column, clamping);
    if (!key) return unmarked_secret(looks_binary(record) ? record : column);
    return Value{.bytes = {key->secret->begin(), key->secret->end()}, .suite = key->suite};
  }
  if (is_point(expected.kind) && expected.format == Format::xy) {
    if (auto point = parse_coordinates(record)) return std::move(*point);  // here a tab may part X from Y
  }
  Parsed parsed = parse_digits(column, expected, suite);
  if (std::holds_alternative<Value>(parsed) || !looks_binary(record)) return parsed;
  return wrong_digits(record, std::nullopt, expected, suite);
}

}  // namespace ellig::cli
