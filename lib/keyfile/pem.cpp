// RFC 7468's armour.
#include "keyfile/formats.hpp"

namespace ellig::keyfile {
namespace {

constexpr std::string_view dashes = "-----";
constexpr std::string_view begin_marker = "-----BEGIN ";
constexpr std::string_view end_marker = "-----END ";
constexpr size_t bytes_in_line = 48;

[[noreturn]] void refuse_label(std::string_view label) {
  const auto is = [&](std::string_view prefix) { return text::starts_with(label, prefix); };
  if (is("CERTIFICATE")) throw InputError("this is a certificate; take its key out with 'openssl x509 -pubkey -noout'");
  if (is("RSA ")) refuse_unsupported("an RSA key");
  if (is("DSA ")) refuse_unsupported("a DSA key");
  if (is("EC ")) refuse_unsupported("an EC key (on P-256, secp256k1 or the like)");
  if (is("PGP ")) refuse_unsupported("an OpenPGP block");
  if (is("AGE ")) throw InputError("this file is encrypted with age; decrypt it first, with 'age -d'");
  throw InputError("this PEM block holds no key");
}

// Lines may have any length, and may even have been joined by spaces.
SecretBytes decode_body(std::string_view body) {
  SecretText digits;
  while (!body.empty()) append(digits, text::trim(text::take_word(body)));
  return decode_base64(text_of(digits), "the PEM block is damaged: it is not all base64");
}

}  // namespace

bool is_pem(std::string_view record) { return text::starts_with(record, begin_marker); }

Key read_pem(std::string_view block, const PassphraseSource& passphrase) {
  const std::string_view rest = is_pem(block) ? block.substr(begin_marker.size()) : "";
  const size_t label_end = text::find(rest, dashes);
  const size_t body_end = text::find(rest, end_marker);
  if (body_end == std::string_view::npos || body_end < label_end + dashes.size()) {
    throw InputError("the PEM block is cut short: it needs a BEGIN line and an END line");
  }
  const std::string_view label = rest.substr(0, label_end);
  const std::string_view body = rest.substr(0, body_end).substr(label_end + dashes.size());
  const auto is = [&](std::string_view name) { return label.size() == name.size() && text::starts_with(label, name); };
  if (is("OPENSSH PRIVATE KEY")) return read_ssh_secret(decode_body(body));
  if (!is("PUBLIC KEY") && !is("PRIVATE KEY") && !is("ENCRYPTED PRIVATE KEY")) refuse_label(label);
  return read_der(decode_body(body), passphrase);
}

SecretText write_pem(const Key& key) {
  const std::string_view label = key.is_secret ? "PRIVATE KEY-----" : "PUBLIC KEY-----";
  const SecretBytes der = write_der(key);
  SecretText pem;
  append(pem, begin_marker);
  append(pem, label);
  for (size_t at = 0; at < der.size(); at += bytes_in_line) {
    pem.push_back('\n');
    append_base64(pem, ByteView(der).subspan(at, std::min(bytes_in_line, der.size() - at)));
  }
  pem.push_back('\n');
  append(pem, end_marker);
  append(pem, label);
  return pem;
}

}  // namespace ellig::keyfile
