// DER in base64 or hex, on one line, as cloud key services give it. It has no marker, so only its structure tells it
// from a key or a hidden key in the same digits.
#include "keyfile/der.hpp"

namespace ellig::keyfile {
namespace {

using namespace der;

constexpr size_t shortest_key = 39;  // an ECPrivateKey with nothing but its scalar

std::string_view without_0x(std::string_view word) {
  return word.substr(text::starts_with_ignoring_case(word, "0x3") ? 2 : 0);
}

// The first byte is 0x30. A bare secret is too short to get as far as that question.
bool is_hex(std::string_view word) {
  return word.size() >= text::hex_size(shortest_key) && text::starts_with_ignoring_case(word, "30");
}

bool is_base64(std::string_view word) {
  return word.size() >= text::base64_size(shortest_key) && text::starts_with_ignoring_case(word, "M");
}

// Empty if the word is in neither.
SecretBytes decode(std::string_view word) {
  const bool in_hex = is_hex(word);
  if (!in_hex && !is_base64(word)) return {};
  SecretBytes bytes(word.size());
  bytes.resize((in_hex ? text::from_written_hex(word, bytes) : text::from_base64(word, bytes)).value_or(0));
  return bytes;
}

bool has_shape_of_key(ByteView bytes) try {
  Fields fields = contents_of(bytes);
  if (is_next(fields, integer)) {
    take(fields, integer);
    if (!is_next(fields, integer) && !is_next(fields, sequence) && !is_next(fields, octet_string)) return false;
  } else {
    skip_elements(take(fields, sequence));
    if (!is_next(fields, bit_string) && !is_next(fields, sequence) && !is_next(fields, octet_string)) return false;
  }
  skip_elements(fields);
  return true;
} catch (const Refusal&) {
  return false;
}

}  // namespace

bool is_der_text(std::string_view record) {
  record = without_0x(record);
  if (!is_hex(record) && !is_base64(record)) return false;
  record = record.substr(0, text::find(record, '#'));
  const SecretBytes bytes = decode(text::take_word(record));
  return is_der(bytes) && has_shape_of_key(bytes);
}

Key read_der_text(std::string_view record, const Reading& reading) {
  return read_der(decode(without_0x(record)), reading);
}

SecretBytes start_of_der_text(std::string_view word) {
  constexpr size_t hex_digits = 80;  // whole bytes, with or without colons between them
  word = without_0x(word);
  SecretBytes start = decode(word.substr(0, is_hex(word) ? hex_digits : text::base64_size(shortest_key)));
  if (!is_der(start)) start.clear();
  return start;
}

}  // namespace ellig::keyfile
