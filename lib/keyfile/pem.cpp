// PEM (RFC 7468). A record is one block, or a secret key with its certificates and any text between them.
#include <sodium.h>

#include "keyfile/der.hpp"

namespace ellig {
namespace {

using namespace keyfile;

constexpr std::string_view dashes = "-----", pem_end = "-----END ";

std::string_view label_of(std::string_view block) {
  block.remove_prefix(pem_begin.size());
  return block.substr(0, text::find_ignoring_case(block, dashes));
}

// Lines may have any length, and may even have been joined by spaces.
SecretBytes decode_body(std::string_view body) {
  SecretText digits;
  while (!body.empty()) append(digits, text::trim(text::take_word(body)));
  return decode_base64(text_of(digits), "the PEM block is damaged: it is not all base64");
}

Key read_block(std::string_view block, const KeyReader& reader) {
  const std::string_view label = label_of(block);
  const size_t start = pem_begin.size() + label.size() + dashes.size(), end = text::find_ignoring_case(block, pem_end);
  if (end > block.size() || end < start) throw KeyError("the PEM block is cut short: it has no END line");
  if (pem_label(block) >= PemLabel::parameters) throw KeyError("this PEM block holds no key");
  std::string_view body = block.substr(start, end - start);
  if (label == "OPENSSH PRIVATE KEY") return read_ssh_secret(decode_body(body), reader);
  if (text::starts_with_ignoring_case(text::trim(body), "Proc-Type:")) {
    std::string headers;  // "Proc-Type: 4,ENCRYPTED" and "DEK-Info: CIPHER,IV"
    for (const char separator : {' ', '\n', ' ', '\n'}) headers.append(text::take_word(body)).push_back(separator);
    return read_der(decrypt_pem(headers, decode_body(body), reader), reader);
  }
  SecretBytes bytes = decode_body(body);
  // What such a certificate is trusted for comes after it.
  if (label == "TRUSTED CERTIFICATE") bytes.resize(std::min(der_element_size(bytes).value_or(0), bytes.size()));
  return read_der(bytes, reader);
}

bool holds_public_half(std::string_view block, const Key& secret, const KeyReader& reader) try {
  return is_key_pair(secret, read_block(block, reader), reader);
} catch (const KeyError& error) {
  if (error.cause != Cause::unusable) throw;
  return false;  // the authority's key may be RSA
}

Key read_pem(std::string_view record, const KeyReader& reader) {
  std::string_view secret_block;
  std::vector<std::string_view> others;
  for (size_t start = 0; start < record.size(); start = text::find_ignoring_case(record, pem_begin)) {
    const std::string_view block = record.substr(start, pem_block_size(record.substr(start)).value_or(record.size()));
    record.remove_prefix(start + block.size());
    if (pem_label(block) == PemLabel::secret_key) {
      secret_block = block;
    } else if (pem_label(block) != PemLabel::parameters || (secret_block.empty() && others.empty())) {
      others.push_back(block);
    }
  }
  if (secret_block.empty() || others.empty()) return read_block(others.empty() ? secret_block : others[0], reader);
  Key key;
  try {
    key = read_block(secret_block, reader);
  } catch (const KeyError& error) {
    if (error.cause != Cause::locked || reader.wanted == Half::secret_key) throw;
  }
  const auto is_its_own = [&](std::string_view block) { return holds_public_half(block, key, reader); };
  if (key.secret && std::ranges::none_of(others, is_its_own))
    throw KeyError("the secret key does not match the public key or certificate beside it");
  if (reader.wanted == Half::public_key) return read_block(others[0], reader);
  if (pem_label(others[0]) == PemLabel::certificate) key.companion = "its certificate";
  if (others.size() > 1) key.companion = "another key or certificate beside it";
  return key;
}

SecretText write_pem(const Key& key, std::string_view passphrase) {
  const std::string_view label = !key.secret          ? "PUBLIC KEY"
                                 : passphrase.empty() ? "PRIVATE KEY"
                                                      : "ENCRYPTED PRIVATE KEY";
  return armoured(label, write_der(key, passphrase));
}

std::optional<Half> recognise_pem(std::string_view record) {
  if (!begins_pem(record)) return std::nullopt;
  return pem_label(record) == PemLabel::secret_key ? Half::secret_key : Half::public_key;
}

}  // namespace

constexpr Format formats::pem{.name = "pem",
                              .holds = Format::Holds::keys,
                              .can_encrypt = true,
                              .recognise = recognise_pem,
                              .read = read_pem,
                              .encoding = der_encoding,
                              .write = write_pem};

PemLabel pem_label(std::string_view block) {
  const std::string_view label = label_of(block);
  if (label.ends_with("PRIVATE KEY")) return PemLabel::secret_key;
  if (label.ends_with("PUBLIC KEY")) return PemLabel::public_key;
  if (label.ends_with("CERTIFICATE")) return PemLabel::certificate;
  return label == "EC PARAMETERS" ? PemLabel::parameters : PemLabel::other;
}

std::optional<size_t> pem_block_size(std::string_view text) {
  constexpr size_t npos = std::string_view::npos;
  for (size_t at = 1;; ++at) {
    const size_t next = text::find_ignoring_case(text.substr(at), dashes);
    if (next == npos) return std::nullopt;
    at += next;
    if (begins_pem(text.substr(at))) return at;
    if (!text::starts_with_ignoring_case(text.substr(at), pem_end)) continue;
    at += pem_end.size();
    const size_t line_end = text::find(text.substr(at), '\n');
    const size_t last = text::find_ignoring_case(text.substr(at, line_end), dashes);
    return last != npos ? at + last + dashes.size() : only_if(line_end != npos, at + line_end);
  }
}

SecretText keyfile::armoured(std::string_view label, ByteView body) {
  constexpr size_t bytes_in_line = 48;
  SecretText pem;
  for (const std::string_view part : {pem_begin, label, dashes}) append(pem, part);
  for (size_t at = 0; at < body.size(); at += bytes_in_line) {
    pem.push_back('\n');
    append_base64(pem, body.subspan(at, std::min(bytes_in_line, body.size() - at)));
  }
  pem.push_back('\n');
  for (const std::string_view part : {pem_end, label, dashes}) append(pem, part);
  return pem;
}

// This is libsodium's encoder, and not our faster one, so that the constant-time check can tell which digits of a key
// file depend on its secret.
void keyfile::append_base64(SecretText& text, ByteView bytes) {
  const size_t start = text.size();
  text.resize(start + text::base64_size(bytes.size()) + 1);
  sodium_bin2base64(&text[start], text.size() - start, bytes.data(), bytes.size(), sodium_base64_VARIANT_ORIGINAL);
  text.pop_back();  // its terminator
}

SecretBytes keyfile::decode_base64(std::string_view digits, const char* complaint) {
  SecretBytes bytes(digits.size());
  const auto size = text::from_base64(digits, bytes);
  if (!size) throw KeyError(complaint);
  bytes.resize(*size);
  return bytes;
}

}  // namespace ellig
