#include "parse/value.hpp"

#include "diagnostics.hpp"
#include "engines.hpp"

namespace ellig::cli {
namespace {

using std::to_string;

bool is_secret_line(std::string_view word) { return formats::secret_line.recognise(word).has_value(); }

[[noreturn]] void refuse(const Expected& expected, std::string_view finding, std::string_view remedy = {}) {
  throw KeyError(with_remedy(concat({"expected ", describe(expected.kind), ", but this ", finding}), remedy));
}

std::optional<Value> from_ecdsa_der(ByteView bytes, const Expected& expected, const Suite& suite) {
  if (expected.kind != Kind::signature || !suite.signature->has_der) return std::nullopt;
  const auto pair = signature_from_der(bytes, suite.signature->size);
  return pair ? std::optional(Value{expected.kind, {pair->begin(), pair->end()}}) : std::nullopt;
}

std::optional<Value> from_bytes(ByteView bytes, const Expected& expected, const Suite& suite) {
  if (std::optional<Value> signature = from_ecdsa_der(bytes, expected, suite)) return signature;
  const std::optional<Shape> shape = expected.shape_of(bytes.size(), suite);
  return shape ? std::optional(Value{shape->kind, {bytes.begin(), bytes.end()}, shape->encoding}) : std::nullopt;
}

// "X Y" or "X, Y", perhaps in brackets, or Sage's "(X : Y : 1)".
std::optional<Value> from_coordinates(std::string_view text, Kind kind) {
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

Value from_key(const Format& format, std::string_view record, const Parser& parser) {
  const Expected& expected = parser.expected;
  const KeyReader reader{engine_for, Half{expected.kind == Kind::secret_key},
                         expected.takes(Kind::secret_key) ? parser.passphrase : PassphraseSource()};
  Key key = reader.read(format, record);
  if (key.ssh_options.is_revoked) throw KeyError("this SSH key is marked @revoked", KeyError::Cause::unusable);
  if (key.secret && expected.takes(Kind::secret_key)) return {Kind::secret_key, *key.secret, Encoding::standard, key};
  if (key.secret)
    refuse(expected, "is a secret key", is_point(expected.kind) ? "'ellig pubkey' prints its public key" : "");
  const bool is_point_too = expected.shape_of(key.public_key.size(), *key.suite) == Shape{Kind::point, key.encoding};
  if (!is_point_too && !expected.takes(Kind::public_key))
    refuse(expected, "is a public key", expected.kind == Kind::hidden_key ? "'ellig encode' hides one" : "");
  return {
      is_point_too ? Kind::point : Kind::public_key, {key.public_key.begin(), key.public_key.end()}, key.encoding, key};
}

// Further columns are ignored, unless they are keys that would be lost: one with a marker, or a whole list that has
// had its newlines replaced by tabs.
void refuse_further_keys(std::string_view line, const Expected& expected) {
  const size_t width = text::find_any_of(line, "\t#");
  if (width == npos || line[width] == '#') return;
  const auto has_width = [&](size_t at) {
    return at < line.size() && text::first_column(line.substr(at)).size() == width;
  };
  const bool is_list = width >= sizeof(Bytes32) && has_width(width + 1) && has_width(2 * width + 2);
  if (is_list || classify(text::trim(line.substr(width))).format != nullptr)
    refuse(expected, "line holds more than one key");
}

// For a record with no marker, which decodes to `size` bytes, or to none.
[[noreturn]] void refuse_unmarked(std::string_view record, size_t size, const Expected& expected, const Suite& suite) {
  if (looks_binary(record)) {
    const bool has_raw = !expected.is_option && !expected.is_pair && expected.kind != Kind::secret_key;
    const std::string_view remedy = expected.raw_hint.empty() ? "for raw bytes, give --from raw" : expected.raw_hint;
    refuse(expected, "is binary data, or text that is not in UTF-8", has_raw ? remedy : "");
  }
  if (record == "-") refuse(expected, "is the - that --keep-going prints for a record that failed");
  if (expected.kind == Kind::secret_key) {
    refuse(expected, "does not say that it is one",
           "use PEM, DER, OpenSSH, age, Nostr, ellig-secret:CURVE:HEX, or WireGuard's clamped base64; 'ellig pubkey "
           "--from wg' also takes base64 that is not clamped");
  }
  if (size == 0) {
    const std::string_view name = expected.format != nullptr ? expected.format->name : "hex or base64";
    refuse(expected,
           concat({"is not one value of ", expected.sizes(suite), " bytes in ", name, ", nor a key that ellig reads"}),
           expected.hint);
  }
  const std::string others =
      curves_where([&](const Suite& other) { return expected.shape_of(size, other).has_value(); });
  std::string remedy =
      others.empty() ? std::string(expected.hint) : "that is the size on " + others + ", which -c chooses";
  if (expected.kind == Kind::public_key && size == suite.keys.x_only) remedy = "if it is x alone, give --x-only";
  refuse(expected, concat({"value has ", to_string(size), " bytes, not ", expected.sizes(suite)}), remedy);
}

// Bare digits of an expected size are a value, whatever else they spell.
Value from_text(std::string_view record, const Classification& marked, const Parser& parser) {
  const Expected& expected = parser.expected;
  const Format* from = expected.format;
  const bool is_secret = expected.kind == Kind::secret_key || (marked.is_secret && expected.takes(Kind::secret_key));
  std::string unwrapped;
  if (is_signature(expected.kind) && contains(record, "\n") && !begins_pem(record)) {
    while (!record.empty()) unwrapped += text::take_word(record);
    record = unwrapped;
  }
  std::string_view column = text::first_column(record);
  // A terminal turns the tab in a line of encapsulate into spaces.
  if (const size_t gap = is_ciphertext(expected.kind) ? text::find(column, ' ') : npos;
      gap != npos && column.size() - gap <= 72)
    column = column.substr(0, gap);
  const SecretBytes bytes = is_secret ? SecretBytes() : decode_digits(column, from);
  std::optional<Value> value = from_bytes(bytes, expected, parser.suite());
  if (value) return std::move(*value);

  if (!marked.foreign.empty()) {
    throw KeyError(concat({"expected ", describe(expected.kind), ", but this is ", marked.foreign}),
                   marked.is_key ? KeyError::Cause::unusable : KeyError::Cause::malformed);
  }
  const bool from_names_marker = from != nullptr && from->recognise != nullptr;
  if (from_names_marker && !from->recognise(record))
    refuse(expected, concat({"is not in the ", from->name, " format"}), "leave out --from to have it recognised");
  if (marked.format != nullptr) return from_key(*marked.format, record, parser);
  if (is_secret && (from == &formats::wireguard || is_clamped_base64(column)))
    return from_key(formats::wireguard, record, parser);

  // Only under --from xy may a tab separate X from Y.
  if (is_point(expected.kind) && (from == nullptr || from == &formats::xy)) {
    value = from_coordinates(column, expected.kind);
    if (!value && from != nullptr) value = from_coordinates(record, expected.kind);
  }
  if (!value) refuse_unmarked(looks_binary(record) ? record : column, bytes.size(), expected, parser.suite());
  if (!formats::xy.suits(expected.kind, parser.suite()))
    throw KeyError(concat({parser.suite().name, " has no xy format; use hex"}));
  return std::move(*value);
}

// HIDDEN, PUBLIC and SECRET, between tabs or the spaces that a terminal has made of them.
std::optional<Value> from_keygen_line(std::string_view line, const Parser& parser) {
  const std::string_view hidden = text::take_word(line), key = text::take_word(line), secret = text::take_word(line);
  if (!is_secret_line(secret) || is_secret_line(hidden)) return std::nullopt;
  if (text::has_run(line.substr(0, text::find(line, '#')), 42, "+/"))
    refuse(parser.expected, "line holds more than one key");
  const Kind kind = parser.expected.takes(Kind::public_key) ? Kind::public_key : parser.expected.kind;
  if (kind != Kind::hidden_key && !is_point(kind)) {
    Value value = from_key(formats::secret_line, secret, parser);
    value.stated.companion = "the hidden key beside it";
    return value;
  }
  const Suite* suite = KeyReader().read(formats::secret_line, secret).suite;
  const Expected column{
      .kind = kind, .size = parser.expected.size, .encoding = Encoding::x_only, .any_size = parser.expected.any_size};
  Value value = from_text(kind == Kind::hidden_key ? hidden : key, {}, {column, {suite}});
  value.stated.suite = suite;
  value.made_for_one_form = hidden.size() <= text::hex_size(suite->hidden.representative.value_or(0));
  return value;
}

}  // namespace

Value Parser::parse(const Record& record) const {
  const std::string_view text = expected.is_pair ? split_pair(record.text).first : record.text;
  if (record.style == Style::raw) {
    const std::optional<Shape> shape = expected.shape_of(text.size(), suite());
    if (text.size() == expected.raw_size(suite())) return {shape->kind, {text.begin(), text.end()}, shape->encoding};
    refuse(expected,
           concat({"last record has only ", to_string(text.size()), " of ", to_string(expected.raw_size(suite())),
                   " bytes"}),
           expected.raw_hint);
  }
  if (record.style == Style::der) {
    if (std::optional<Value> signature = from_ecdsa_der(bytes_of(text), expected, suite()))
      return std::move(*signature);
    if (!is_signature(expected.kind) || classify(text).is_secret) return from_key(formats::der, text, *this);
    refuse(expected, concat({"is not one in DER on ", suite().name}), "DER is for the plain ECDSA signatures of p256");
  }
  if (!begins_pem(text)) {
    if (text::has_any_of(text, "\r") && !text::has_any_of(text, "\n") && !looks_binary(text))
      refuse(expected, "input's lines end in a lone CR", "convert them with: tr '\\r' '\\n'");
    if (std::optional<Value> value = from_keygen_line(text, *this)) return std::move(*value);
  }
  const Classification marked = classify(text);
  if (!begins_pem(text) && marked.format != &formats::ssh) refuse_further_keys(text, expected);
  return from_text(text, marked, *this);
}

std::string Parser::explain(Status status, const Suite* named) const {
  constexpr std::array need_no_context{Status::no_bare_encoding, Status::not_ciphertext, Status::not_hidden,
                                       Status::bad_secret};
  if (std::ranges::count(need_no_context, status) != 0) return describe(status);
  const std::string_view name = (named != nullptr ? *named : suite()).name;
  if (expected.kind == Kind::signature) {
    return concat({"this signature cannot be hidden on ", name,
                   ", since it would not come back unchanged: a scalar is ",
                   "out of range, as with libsignal's top bit, or a point is not of prime order"});
  }
  const bool was_hidden = expected.kind == Kind::hidden_key && named == nullptr;
  return with_remedy(concat({was_hidden ? "once decoded, " : "", "this is not ",
                             describe(expected.kind == Kind::hidden_key ? Kind::public_key : expected.kind), " on ",
                             name, ": ", describe(status)}),
                     named == nullptr ? expected.hint : "");
}

std::pair<std::string_view, std::string_view> split_pair(std::string_view line) {
  const std::string_view first = text::take_word(line);
  std::string_view rest = line;
  const std::string_view second = is_secret_line(first) ? "" : text::take_word(rest);
  const std::string_view third = second.empty() ? "" : text::take_word(rest);
  return is_secret_line(third) ? std::pair(third, text::trim(rest)) : std::pair(first, text::trim(line));
}

}  // namespace ellig::cli
