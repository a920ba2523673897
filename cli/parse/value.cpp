#include "parse/value.hpp"

#include <algorithm>

#include "diagnostics.hpp"
#include "group/prose.hpp"
#include "parse/mistakes.hpp"

namespace ellig::cli {
namespace {

using Reading = std::optional<Parsed>;  // nothing if the record is not in the form that was tried

// What is left without a comment, or the column of file names that -H adds.
std::string_view first_column(std::string_view line) {
  return text::trim(line.substr(0, std::min(text::find(line, '\t'), text::find(line, '#'))));
}

// A record, and all that its meaning depends on.
struct Attempt {
  std::string_view record;
  const Expected& expected;
  const Suite& suite;
  const PassphraseSource& passphrase;
  std::optional<KeyFormat> marked = recognise_key(record);

  [[nodiscard]] bool may_be(Format format) const { return expected.format.value_or(format) == format; }
  [[nodiscard]] bool is_one_line() const { return marked != KeyFormat::pem && marked != KeyFormat::der; }
};

bool is_ecdsa(ByteView bytes) { return signature_from_der(bytes, sizeof(Bytes64)).has_value(); }

Reading from_bytes(ByteView bytes, const Expected& expected, const Suite& suite) {
  if (expected.kind == Kind::signature && suite.signature->has_der && expected.format != Format::raw) {
    const auto pair = signature_from_der(bytes, suite.signature->size);
    if (pair) return Value{expected.kind, {pair->begin(), pair->end()}};
  }
  if (const std::optional<Shape> shape = expected.shape_of(bytes.size(), suite)) {
    return Value{shape->kind, {bytes.begin(), bytes.end()}, shape->encoding};
  }
  return is_signature(expected.kind) && is_ecdsa(bytes) ? Reading(wrong_scheme(expected, suite)) : std::nullopt;
}

// "X Y" or "X, Y", perhaps in brackets, or Sage's "(X : Y : 1)".
Reading from_coordinates(std::string_view text, Kind kind) {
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
  Value value{kind, {x->begin(), x->end()}, Encoding::coordinates};
  value.bytes.insert(value.bytes.end(), y->begin(), y->end());
  return value;
}

Parsed from_digits(std::string_view digits, const Attempt& at) {
  SecretBytes bytes(digits.size());
  std::optional<size_t> size = at.may_be(Format::hex) ? text::from_written_hex(digits, bytes) : std::nullopt;
  if (!size && (at.may_be(Format::base64) || at.may_be(Format::wg)) && (at.expected.format || !is_all_hex(digits))) {
    size = text::from_base64(digits, bytes);
  }
  bytes.resize(size.value_or(0));
  Reading read = size ? from_bytes(bytes, at.expected, at.suite) : std::nullopt;
  if (!read && is_point(at.expected.kind) && at.may_be(Format::xy)) read = from_coordinates(digits, at.expected.kind);
  return read ? std::move(*read) : diagnose(looks_binary(at.record) ? at.record : digits, bytes, at.expected, at.suite);
}

Parsed from_key(KeyOrFault read, KeyFormat format, const Expected& expected) {
  const bool takes_secret = expected.takes(Kind::secret_key);
  if (auto* fault = std::get_if<KeyFault>(&read)) {
    return fault->cause == Cause::locked && !takes_secret ? wrong_key(true, expected) : Mistake{std::move(*fault)};
  }
  Key& key = std::get<Key>(read);
  const bool is_secret = key.secret.has_value();
  const bool is_point_too = expected.kind == Kind::point &&
                            expected.shape_of(key.public_key.size(), *key.suite) == Shape{Kind::point, key.encoding};
  if (is_secret ? !takes_secret : !expected.takes(Kind::public_key) && !is_point_too)
    return wrong_key(is_secret, expected);
  if (expected.format == Format::ssh && !suits(Format::ssh, expected.kind, *key.suite)) return wrong_format(expected);
  Value value = is_secret ? Value{Kind::secret_key, *key.secret}
                          : Value{is_point_too ? Kind::point : Kind::public_key,
                                  {key.public_key.begin(), key.public_key.end()},
                                  key.encoding};
  value.suite = key.suite;
  value.format = format;
  value.stated = std::move(key);
  return value;
}

// The forms

Reading raw_bytes(const Attempt& at) {
  if (at.expected.format != Format::raw) return std::nullopt;
  if (at.record.size() != at.expected.raw_size(at.suite)) return short_raw(at.record.size(), at.expected, at.suite);
  return from_bytes(bytes_of(at.record), at.expected, at.suite);
}

Reading binary_signature(const Attempt& at) {
  if (!is_signature(at.expected.kind) || (at.marked && !is_ecdsa(bytes_of(at.record)))) return std::nullopt;
  if (at.expected.format != Format::der && !is_raw_signature(at.record, at.suite.signature->size)) return std::nullopt;
  if (Reading read = from_bytes(bytes_of(at.record), at.expected, at.suite)) return read;
  if (at.expected.format == Format::der) return wrong_format(at.expected);
  if (at.expected.format || at.record.size() >= at.expected.raw_size(at.suite)) return std::nullopt;
  return short_raw(at.record.size(), at.expected, at.suite);
}

Reading wrapped_signature(const Attempt& at) {
  if (!is_signature(at.expected.kind) || at.marked || !contains(at.record, "\n")) return std::nullopt;
  std::string digits;
  for (std::string_view rest = at.record; !rest.empty();) digits += text::take_word(rest);
  return from_digits(digits, at);
}

Reading other_format(const Attempt& at) {
  const std::optional<KeyFormat> required = at.expected.format ? key_format(*at.expected.format) : std::nullopt;
  const bool is_allowed = !required || at.marked == required ||
                          (required == KeyFormat::ssh && at.marked == KeyFormat::pem) ||
                          (required == KeyFormat::der && at.marked == KeyFormat::der_text);
  return is_allowed ? std::nullopt : Reading(wrong_format(at.expected));
}

Reading lines_ended_by_returns(const Attempt& at) {
  if (!at.is_one_line() || !text::has_any_of(at.record, "\r")) return std::nullopt;
  return diagnose(at.record, {}, at.expected, at.suite);
}

// HIDDEN, PUBLIC and SECRET, between tabs or the spaces that a terminal has made of them.
Reading keygen_line(const Attempt& at) {
  std::string_view line = at.record;
  const std::array columns{text::take_word(line), text::take_word(line), text::take_word(line)};
  const auto* secret = std::ranges::find_if(columns, is_secret_line);
  if (!at.is_one_line() || secret == &columns[0] || secret == columns.end()) return std::nullopt;
  if (secret == &columns[1])
    return Mistake{{Cause::damaged, "this is part of a line from keygen; give the whole line, or just one column"}};
  const std::string_view rest = text::trim(line.substr(0, text::find(line, '#')));
  if (!rest.empty() && could_be_key(rest)) return several_keys();

  KeyOrFault read = read_key(KeyFormat::secret_line, *secret);
  const Key* key = std::get_if<Key>(&read);
  const Kind kind = at.expected.takes(Kind::public_key) ? Kind::public_key : at.expected.kind;
  if (key == nullptr || (kind != Kind::hidden_key && !is_point(kind))) {
    return from_key(std::move(read), KeyFormat::secret_line, at.expected);
  }
  const Expected column{.kind = kind, .size = at.expected.size, .encoding = Encoding::x_only};
  const std::string_view digits = columns[kind == Kind::hidden_key ? 0 : 1];
  Parsed parsed = from_digits(digits, {digits, column, *key->suite, at.passphrase, {}});
  if (auto* value = std::get_if<Value>(&parsed)) {
    value->suite = key->suite;
    value->format = KeyFormat::secret_line;
    value->made_for_one_form = columns[0].size() <= text::hex_size(key->suite->hidden.representative.value_or(0));
  }
  return parsed;
}

// A second column may be anything. But three of one width are a list that has lost its newlines.
Reading list_joined_by_tabs(const Attempt& at) {
  const size_t width = text::find(at.record, '\t');
  if (!at.is_one_line() || width == npos || width < sizeof(Bytes32) || at.record.size() < 3 * width + 2)
    return std::nullopt;
  const auto fits = [&](size_t column) { return first_column(at.record.substr(column * (width + 1))).size() == width; };
  return fits(0) && fits(1) && fits(2) ? Reading(several_keys()) : std::nullopt;
}

// The blocks that the grouper has joined: at most one secret key, and certificates or public keys, of which the first
// stands for the rest.
Reading pem_blocks(const Attempt& at) {
  if (!begins_pem(at.record)) return std::nullopt;
  std::optional<KeyOrFault> secret;
  std::vector<KeyOrFault> others;
  std::string_view text = at.record;
  for (size_t start = 0; start != npos; start = text::find_ignoring_case(text, pem_begin)) {
    text.remove_prefix(start);
    const std::string_view block = text.substr(0, pem_block_size(text).value_or(npos));
    text.remove_prefix(block.size());
    if (pem_label(block) == PemLabel::secret_key) {
      secret = read_key(KeyFormat::pem, block, at.passphrase);
    } else if (pem_label(block) != PemLabel::parameters || block.data() == at.record.data()) {
      others.push_back(read_key(KeyFormat::pem, block));
    }
  }
  const bool gives_secret = secret && (others.empty() || at.expected.kind == Kind::secret_key);
  Parsed parsed = from_key(gives_secret ? *secret : others.front(), KeyFormat::pem, at.expected);
  if (auto* value = std::get_if<Value>(&parsed); value != nullptr && secret && std::holds_alternative<Key>(*secret)) {
    value->stated = std::get<Key>(std::move(*secret));
    value->companions = std::move(others);
  }
  return parsed;
}

Reading marked_key(const Attempt& at) {
  const std::string_view column = first_column(at.record);
  const std::optional<KeyFormat> format = at.marked ? at.marked : recognise_key(column);
  if (!format) return std::nullopt;
  // Digits of an expected size are a value, whatever else they spell.
  if (format == KeyFormat::der_text && std::holds_alternative<Value>(from_digits(column, at))) return std::nullopt;
  if (!is_one_word(*format)) return from_key(read_key(*format, at.record, at.passphrase), *format, at.expected);
  std::string_view words = at.record.substr(0, text::find(at.record, '#'));
  text::take_word(words);
  if (recognise_key(text::take_word(words)) == format) return several_keys();
  return from_key(read_key(*format, column, at.passphrase), *format, at.expected);
}

Reading wireguard_secret(const Attempt& at) {
  if (at.expected.kind != Kind::secret_key) return std::nullopt;
  const std::string_view column = first_column(at.record);
  const Clamping clamping = at.expected.format == Format::wg ? Clamping::optional : Clamping::required;
  const std::optional<Key> key = read_wireguard_secret(column, clamping);
  if (key) return from_key(*key, KeyFormat::wireguard, at.expected);
  return diagnose(looks_binary(at.record) ? at.record : column, {}, at.expected, at.suite);
}

Reading doubtful_base64(const Attempt& at) {
  if (!at.expected.doubts_clamped || !read_wireguard_secret(first_column(at.record))) return std::nullopt;
  return Mistake{{Cause::damaged,
                  "this base64 may be a WireGuard secret key; if it is, 'ellig pubkey' gives its public key, and if it "
                  "is a public key, give --public"}};
}

// The ciphertext and the shared secret, once a terminal has made spaces of the tab between them.
Reading encapsulate_line(const Attempt& at) {
  std::string_view rest = first_column(at.record);
  const std::string_view ciphertext = text::take_word(rest);
  const size_t secret_size = text::take_word(rest).size();
  const bool has_secret =
      secret_size == text::hex_size(sizeof(Bytes32)) || secret_size == text::base64_size(sizeof(Bytes32));
  return is_ciphertext(at.expected.kind) && has_secret ? Reading(from_digits(ciphertext, at)) : std::nullopt;
}

// Only under --from xy may a tab part X from Y.
Reading coordinates(const Attempt& at) {
  return at.expected.format == Format::xy ? from_coordinates(at.record, at.expected.kind) : std::nullopt;
}

// The first that knows the record reads it. What none knows is taken for digits, and else named by `diagnose`.
constexpr std::array forms{
    raw_bytes,       binary_signature,    wrapped_signature, other_format, lines_ended_by_returns,
    keygen_line,     list_joined_by_tabs, pem_blocks,        marked_key,   wireguard_secret,
    doubtful_base64, encapsulate_line,    coordinates};

}  // namespace

std::pair<std::string_view, std::string_view> split_pair(std::string_view line) {
  const std::string_view first = text::take_word(line);
  std::string_view rest = line;
  const std::string_view second = is_secret_line(first) ? "" : text::take_word(rest);
  const std::string_view third = second.empty() ? "" : text::take_word(rest);
  return is_secret_line(third) ? std::pair(third, text::trim(rest)) : std::pair(first, text::trim(line));
}

Parsed parse_value(std::string_view record, const Expected& expected, const Suite& suite,
                   const PassphraseSource& passphrase) {
  if (expected.is_pair) record = split_pair(record).first;
  const PassphraseSource none;
  const Attempt attempt{record, expected, suite, expected.takes(Kind::secret_key) ? passphrase : none};
  try {
    for (const auto& form : forms) {
      if (Reading read = form(attempt)) return std::move(*read);
    }
  } catch (const InputError& no_passphrase) {
    return Mistake{{Cause::wrong_passphrase, no_passphrase.what()}};
  }
  return from_digits(first_column(record), attempt);
}

}  // namespace ellig::cli
