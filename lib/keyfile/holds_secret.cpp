// Whether a file holds a secret key. A wrong yes costs its user an option, and a wrong no costs the key.
#include "keyfile/der.hpp"

namespace ellig {
namespace {

using namespace keyfile;

bool has(std::string_view text, std::string_view marker) {
  return text::find_ignoring_case(text, marker) != std::string_view::npos;
}

// Every kind of secret key begins with its version, but for an encrypted one, which is known by being locked.
bool is_der_secret(ByteView bytes) {
  if (!is_der(bytes)) return false;
  try {
    const ByteView first = bytes.first(std::min(bytes.size(), der_element_size(bytes).value_or(0)));
    if (der::is_next(der::contents_of(first), der::integer)) return true;
    read_der(first, {{}, {}});
  } catch (const Refusal& refusal) {
    return refusal.cause == Cause::locked;
  }
  return false;
}

bool has_secret_marker(std::string_view text) {
  const auto markers = {
      " PRIVATE KEY-----", " PRIVATE KEY BLOCK-----", " PRIVATE KEY ----",    "-SECRET-KEY-1",
      "-SECRET-KEY-PQ-1",  "-User-Key-File-",         "\nPrivateKey ",        "\nPrivateKey=",
      "\nAGE-PLUGIN-",     " ed25519v1-secret",       ": signify secret key", " encrypted secret key\n",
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

// One public key in 16 looks clamped too, so in a list all must.
bool is_wireguard_secrets(std::string_view text) {
  bool any = false;
  while (!text.empty()) {
    const std::string_view whole = text.substr(0, text::find(text, '\n'));
    text.remove_prefix(std::min(whole.size() + 1, text.size()));
    const std::string_view line = text::trim(whole.substr(0, text::find(whole, '#')));
    if (line.empty()) continue;
    if (!read_wireguard_secret(line)) return false;
    any = true;
  }
  return any;
}

}  // namespace

bool holds_secret_key(ByteView contents) {
  if (is_der_secret(contents)) return true;
  // Without its zeros and its byte-order mark, UTF-16 reads as ASCII.
  SecretText plain{'\n'};
  for (const uint8_t byte : contents) {
    const bool is_text = declassify((byte != 0) & (byte != '\r') & (byte < 0x80));  // as every digit of a secret is
    if (is_text) plain.push_back(static_cast<char>(byte));
  }
  const std::string_view text = text_of(plain);
  return has_secret_marker(text) || has_secret_line(text) || is_wireguard_secrets(text);
}

}  // namespace ellig
