// A key in DER: binary, or on one line of base64 or hex, as cloud key services give it. DER has no marker, so it is
// known by the tags that begin it.
#include "keyfile/der.hpp"

namespace ellig {
namespace {

using namespace std::string_view_literals;
using namespace keyfile;

// The bytes may be a bare secret, so they are only compared with markers, in constant time. Each accepted beginning has
// a control character, which text never has; that is tested before the first byte, which could be the digit 0.
std::optional<Half> half_in_der(std::string_view bytes) {
  const auto has = [&](size_t at, std::string_view marker) {
    return at <= bytes.size() && text::starts_with_ignoring_case(bytes.substr(at), marker);
  };
  const auto contents_at = [&](size_t element) {
    size_t length_size = 0;
    for (const std::string_view long_form : {"\x84", "\x83", "\x82", "\x81"}) {
      if (has(element + 1, long_form)) length_size = long_form[0] & 7;
    }
    return element + 2 + length_size;
  };
  const size_t first = contents_at(0), inner = contents_at(first);
  const auto versions = {"\x02\x01\x00"sv, "\x02\x01\x01"sv, "\x02\x01\x03"sv, "\x02\x81\x01"sv, "\x02\x82\x00\x01"sv};
  if (std::ranges::any_of(versions, [&](auto version) { return has(first, version); }))
    return only_if(has(0, "0"), Half::secret_key);
  const bool has_algorithm = has(inner, "\x06"), is_certificate = has(inner, "\xa0\x03\x02") || has(inner, "\x02");
  const bool is_encrypted =
      has_algorithm && (has(contents_at(inner), der::pkcs5) || has(contents_at(inner), der::pkcs12));
  return only_if((has_algorithm || is_certificate) && has(first, "0") && has(0, "0"), Half{is_encrypted});
}

// The bytes of the first `most_digits`, if the line could be DER in digits. Its first byte is 0x30, and it is longer
// than a bare secret, whose first digit must not decide a branch.
SecretBytes decode_der_text(std::string_view line, size_t most_digits) {
  constexpr size_t shortest_key = 39;  // an ECPrivateKey with nothing but its scalar
  std::string_view word = text::take_word(line);
  if (text::starts_with_ignoring_case(word, "0x3")) word.remove_prefix(2);
  const bool is_hex = word.size() >= text::hex_size(shortest_key) && text::starts_with_ignoring_case(word, "30");
  if (!is_hex && (word.size() < text::base64_size(shortest_key) || !text::starts_with_ignoring_case(word, "M")))
    return {};
  word = word.substr(0, most_digits);
  SecretBytes bytes(word.size());
  bytes.resize((is_hex ? text::from_written_hex(word, bytes) : text::from_base64(word, bytes)).value_or(0));
  return bytes;
}

std::optional<Half> recognise_der(std::string_view record) {
  constexpr size_t telltale_digits = 56;  // whole bytes in base64 and in hex, with or without colons
  const std::optional<Half> half = half_in_der(record);
  return half ? half : half_in_der(text_of(decode_der_text(record, telltale_digits)));
}

Key read_der_record(std::string_view record, const KeyReader& reader) {
  if (begins_der(record)) return read_der(bytes_of(record), reader);
  const SecretBytes bytes = decode_der_text(text::first_column(record), SIZE_MAX);
  if (der_element_size(bytes) != bytes.size())
    throw KeyError("this key in DER is damaged or cut short; it must all be on one line, or inside a whole PEM block");
  return read_der(bytes, reader);
}

SecretText write_der_record(const Key& key, std::string_view passphrase) {
  const SecretBytes bytes = write_der(key, passphrase);
  return {bytes.begin(), bytes.end()};
}

}  // namespace

bool begins_der(std::string_view bytes) { return half_in_der(bytes).has_value(); }

constexpr Format formats::der{.name = "der",
                              .holds = Format::Holds::keys,
                              .is_binary = true,
                              .can_encrypt = true,
                              .recognise = recognise_der,
                              .read = read_der_record,
                              .encoding = der_encoding,
                              .write = write_der_record};

}  // namespace ellig
