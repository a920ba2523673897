// RFC 7468's armour.
#include <sodium.h>

#include "keyfile/der.hpp"

namespace ellig::keyfile {
namespace {

constexpr std::string_view dashes = "-----";
constexpr std::string_view begin_marker = "-----BEGIN ";
constexpr std::string_view end_marker = "-----END ";
constexpr size_t bytes_in_line = 48;

// Lines may have any length, and may even have been joined by spaces.
SecretBytes decode_body(std::string_view body) {
  SecretText digits;
  while (!body.empty()) append(digits, text::trim(text::take_word(body)));
  return decode_base64(text_of(digits), "the PEM block is damaged: it is not all base64");
}

// "Proc-Type: 4,ENCRYPTED" and "DEK-Info: CIPHER,IV" may come first.
Key read_traditional_body(std::string_view body, const Reading& reading) {
  if (!text::starts_with_ignoring_case(text::trim(body), "Proc-Type:")) return read_der(decode_body(body), reading);
  std::string headers;
  for (const char separator : {' ', '\n', ' ', '\n'}) headers.append(text::take_word(body)).push_back(separator);
  Key key = read_der(decrypt_pem(headers, decode_body(body), reading), reading);
  key.was_encrypted = true;
  return key;
}

}  // namespace

void append_base64(SecretText& text, ByteView bytes) {
  const size_t start = text.size();
  text.resize(start + text::base64_size(bytes.size()) + 1);
  sodium_bin2base64(&text[start], text.size() - start, bytes.data(), bytes.size(), sodium_base64_VARIANT_ORIGINAL);
  text.pop_back();  // its terminator
}

SecretBytes decode_base64(std::string_view digits, const char* complaint) {
  SecretBytes bytes(digits.size());
  const auto size = text::from_base64(digits, bytes);
  if (!size) throw Refusal(Cause::damaged, complaint);
  bytes.resize(*size);
  return bytes;
}

bool is_pem(std::string_view record) { return text::starts_with_ignoring_case(record, begin_marker); }

Key read_pem(std::string_view block, const Reading& reading) {
  const std::string_view rest = is_pem(block) ? block.substr(begin_marker.size()) : "";
  const size_t label_end = text::find_ignoring_case(rest, dashes);
  const size_t body_end = text::find_ignoring_case(rest, end_marker);
  const bool swallows_another = text::find_ignoring_case(rest, begin_marker) < body_end;
  if (body_end == std::string_view::npos || body_end < label_end + dashes.size() || swallows_another) {
    throw Refusal(Cause::damaged, "the PEM block is cut short: it needs a BEGIN line and an END line");
  }
  const std::string_view label = rest.substr(0, label_end);
  const std::string_view body = rest.substr(0, body_end).substr(label_end + dashes.size());
  const auto is = [&](auto... names) { return (text::equals_ignoring_case(label, names) || ...); };

  if (is("PUBLIC KEY", "PRIVATE KEY", "ENCRYPTED PRIVATE KEY", "CERTIFICATE", "X509 CERTIFICATE")) {
    return read_der(decode_body(body), reading);
  }
  if (is("OPENSSH PRIVATE KEY")) return read_ssh_secret(decode_body(body), reading);
  if (is("EC PRIVATE KEY")) return read_traditional_body(body, reading);
  if (is("TRUSTED CERTIFICATE")) {  // what it is trusted for comes after it
    const SecretBytes bytes = decode_body(body);
    return read_der(Fields(bytes, der::damaged).take(der_element_size(bytes).value_or(SIZE_MAX)), reading);
  }
  if (is("EC PARAMETERS")) throw Refusal(Cause::parameters, "this PEM block names a curve, and holds no key");
  refuse_if_foreign(block);
  throw Refusal(Cause::no_key, "this PEM block holds no key");
}

SecretText armoured(std::string_view label, ByteView body) {
  SecretText pem;
  for (const std::string_view part : {begin_marker, label, dashes}) append(pem, part);
  for (size_t at = 0; at < body.size(); at += bytes_in_line) {
    pem.push_back('\n');
    append_base64(pem, body.subspan(at, std::min(bytes_in_line, body.size() - at)));
  }
  pem.push_back('\n');
  for (const std::string_view part : {end_marker, label, dashes}) append(pem, part);
  return pem;
}

SecretText write_pem(const Key& key) { return armoured(key.secret ? "PRIVATE KEY" : "PUBLIC KEY", write_der(key)); }

SecretText encrypt_pem(const Key& key, std::string_view passphrase) {
  return armoured("ENCRYPTED PRIVATE KEY", encrypt_pkcs8(write_der(key), passphrase));
}

}  // namespace ellig::keyfile
