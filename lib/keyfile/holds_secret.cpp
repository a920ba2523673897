// Whether a file holds a secret key. A wrong yes costs its user an option, and a wrong no costs the key.
#include "keyfile/der.hpp"

namespace ellig {
namespace {

using namespace keyfile;

bool has(std::string_view text, std::string_view marker) {
  return text::find_ignoring_case(text, marker) != std::string_view::npos;
}

// It may follow certificates, public keys and newlines.
bool has_der_secret(ByteView bytes) {
  while (true) {
    while (!bytes.empty() && text::trim(text_of(bytes.first(1))).empty()) bytes = bytes.subspan(1);
    if (begins_as_secret(bytes)) return true;
    const size_t size = is_der(bytes) ? der_element_size(bytes).value_or(SIZE_MAX) : SIZE_MAX;
    if (size > bytes.size()) return false;
    bytes = bytes.subspan(size);
  }
}

// OpenPGP's packet of a secret key: its tag and length, version 4, a time, and RSA or EdDSA.
bool is_openpgp_secret(std::string_view start) {
  const bool has_tag = text::starts_with_ignoring_case(start, "\x94") || text::starts_with_ignoring_case(start, "\x95");
  return has_tag && recognise_foreign(start);
}

bool has_secret_marker(std::string_view text) {
  const auto markers = {
      " PRIVATE KEY-----",    " PRIVATE KEY BLOCK-----", " PRIVATE KEY ----", "-SECRET-KEY-1",
      "-SECRET-KEY-PQ-1",     "-User-Key-File-",         "\nAGE-PLUGIN-",     " ed25519v1-secret",
      ": signify secret key", " encrypted secret key\n",
  };
  return std::ranges::any_of(markers, [&](const char* marker) { return has(text, marker); }) ||
         (has(text, "\"kty\"") && has(text, "\"d\""));
}

bool has_secret_line(std::string_view text) {
  constexpr std::string_view first_word = "ellig";
  for (size_t at = 0; (at = text::find_ignoring_case(text, "-secret:")) != std::string_view::npos;) {
    if (at >= first_word.size() && is_secret_line(text.substr(at - first_word.size()))) return true;
    text.remove_prefix(at + 1);
  }
  return false;
}

// Secrets whose markers are made of digits, and so are looked for only where a value may begin.
bool has_secret_word(std::string_view text) {
  const auto is_secret = [](std::string_view value) {
    const auto begins_with = [&](std::string_view start) { return text::starts_with_ignoring_case(value, start); };
    constexpr size_t nearly_a_key = 40;
    return (value.size() >= nearly_a_key && (begins_with("nsec1") || begins_with("nostr:nsec1"))) ||
           begins_with("ncryptsec1") || begins_with("b3BlbnNzaC1rZXktdjE") ||  // OpenSSH's, without its PEM lines
           begins_as_secret(start_of_der_text(value)) || is_stratum_secret(value);
  };
  while (!text.empty()) {
    // As in KEY=VALUE, in quotes, and in JSON.
    for (std::string_view word = text::take_word(text); !word.empty();) {
      const size_t end = text::find_any_of(word, "\"'=,");
      if (is_secret(word.substr(0, end))) return true;
      word = end < word.size() ? word.substr(end + 1) : "";
    }
  }
  return false;
}

// In a configuration, or alone. One public key in 16 looks clamped too, so in a list all must.
bool has_wireguard_secret(std::string_view text) {
  bool any = false, all = true;
  while (!text.empty()) {
    const std::string_view whole = text.substr(0, text::find(text, '\n'));
    text.remove_prefix(std::min(whole.size() + 1, text.size()));
    std::string_view line = whole.substr(0, text::find(whole, '#'));
    const size_t sign = text::find(line, '=');
    if (sign < line.size() && text::equals_ignoring_case(text::trim(line.substr(0, sign)), "PrivateKey")) return true;
    const std::string_view word = text::take_word(line);
    any = any || !word.empty();
    all = all && (word.empty() || read_wireguard_secret(word));
  }
  return any && all;
}

}  // namespace

bool holds_secret_key(ByteView contents) {
  if (has_der_secret(contents) || is_openpgp_secret(text_of(contents))) return true;
  // Without its zeros and its byte-order mark, UTF-16 reads as ASCII.
  SecretText plain{'\n'};
  for (const uint8_t byte : contents) {
    const bool is_text = declassify((byte != 0) & (byte != '\r') & (byte < 0x80));  // as every digit of a secret is
    if (is_text) plain.push_back(static_cast<char>(byte));
  }
  const std::string_view text = text_of(plain);
  return has_secret_marker(text) || has_secret_line(text) || has_secret_word(text) || has_wireguard_secret(text);
}

}  // namespace ellig
