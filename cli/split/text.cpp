#include "split/text.hpp"

#include <algorithm>
#include <cctype>

#include "diagnostics.hpp"
#include "ellig/keyfile.hpp"

namespace ellig::cli {
namespace {

constexpr size_t npos = std::string_view::npos;
constexpr std::string_view dashes = "-----";
constexpr std::string_view pem_end = "-----END ";

bool begins_with_digits(std::string_view line) {
  Secret<std::array<uint8_t, 18>> bytes;
  const size_t count = text::base64_size(bytes.size());
  if (text::find(line, '.') != npos && line.starts_with('/')) return false;  // a path, and no secret
  return line.size() >= count && !text::starts_with_ignoring_case(line, "---") &&
         text::from_base64(line.substr(0, count), bytes);
}

// The lines of OpenSSL's dumps have at most 20 bytes, between colons.
bool is_long_hex(std::string_view line) {
  if (!consists_of(line, "0123456789abcdefABCDEFx :,-\\")) return false;
  const auto digits = std::ranges::count_if(line, [](char c) { return std::isxdigit(c) != 0; });
  return digits >= (is_all_hex(line) ? 12 : 48);
}

bool is_digit(uint8_t c) { return std::isalnum(c) != 0 || c == '+' || c == '/' || c == '-' || c == '_'; }

// As when a key has gained a space or two stray characters. 32 bytes take 43 digits in base64, and 64 in hex.
bool is_nearly_a_key(std::string_view line) {
  line = line.substr(0, line.find_last_not_of('=') + 1);
  const auto digits = std::ranges::count_if(bytes_of(line), is_digit);
  const auto signs = std::ranges::count_if(line, [](char c) { return c == '-' || c == '_' || c == '+' || c == '/'; });
  const bool fits = std::abs(digits - 43) <= 2 || digits >= 62;
  return fits && std::ssize(line) - digits <= 2 && 4 * signs < digits && line.find("://") == npos;
}

bool has_word_of_digits(std::string_view line) {
  constexpr size_t shortest = 42;  // longer than a SHA-1 in hex, and shorter than any key in base64
  while (!line.empty()) {
    std::string_view word = line.substr(0, line.find_first_of(" \t\r,;=\"'`()[]<>"));
    line.remove_prefix(std::min(word.size() + 1, line.size()));
    if (word.ends_with('.')) word.remove_suffix(1);
    if (word.starts_with("SHA256:") || word.find("://") != npos) continue;  // a fingerprint or a URL
    word.remove_prefix(word.rfind(':') + 1);
    if (word.size() >= shortest && std::ranges::all_of(bytes_of(word), is_digit) && !consists_of(word, "-_+"))
      return true;
  }
  return false;
}

}  // namespace

PemLabel pem_label(std::string_view text) {
  text.remove_prefix(pem_begin.size());
  const std::string_view label = text.substr(0, text::find(text, '-'));
  if (label.ends_with("PRIVATE KEY")) return PemLabel::secret_key;
  if (label.ends_with("PUBLIC KEY")) return PemLabel::public_key;
  if (label.ends_with("CERTIFICATE")) return PemLabel::certificate;
  return label == "EC PARAMETERS" ? PemLabel::parameters : PemLabel::other;
}

std::optional<size_t> pem_block_size(std::string_view text) {
  for (size_t at = 1;; ++at) {
    const size_t next = text::find_ignoring_case(text.substr(at), dashes);
    if (next == npos) return std::nullopt;
    at += next;
    if (text::starts_with_ignoring_case(text.substr(at), pem_begin)) return at;
    if (!text::starts_with_ignoring_case(text.substr(at), pem_end)) continue;
    at += pem_end.size();
    const size_t line_end = text::find(text.substr(at), '\n');
    const size_t last = text::find_ignoring_case(text.substr(at, line_end), dashes);
    if (last != npos) return at + last + dashes.size();
    return line_end == npos ? std::nullopt : std::optional(at + line_end);
  }
}

bool consists_of(std::string_view text, std::string_view characters) {
  return !text.empty() && text.find_first_not_of(characters) == npos;
}

bool is_all_hex(std::string_view text) {
  if (text::starts_with_ignoring_case(text, "0x")) text.remove_prefix(2);
  return consists_of(text, "0123456789abcdefABCDEF");
}

// Not so a final NUL or Ctrl-Z, padding with zeros, or words in an 8-bit code page.
bool could_be_raw_key(std::string_view line) {
  constexpr ptrdiff_t shortest = 8;  // a key's own newlines may have cut it up
  if (!looks_binary(line) || std::ssize(line) - std::ranges::count(line, '\0') < shortest) return false;
  return line.find(' ') == npos || std::ranges::any_of(bytes_of(line), [](uint8_t c) { return c < ' ' && c != '\t'; });
}

bool could_be_key(std::string_view line, bool behind_labels) {
  if (begins_with_digits(line) || recognise_key(line)) return true;
  const std::optional<ForeignFormat> foreign = recognise_foreign(line);
  return (foreign && foreign->is_key) || line == "-" || line.starts_with("-\t") || line.starts_with("ssh-") ||
         line.find(pem_end) != npos || line.find("ellig-secret") != npos || could_be_raw_key(line) ||
         is_long_hex(line) || (behind_labels && (has_word_of_digits(line) || (is_nearly_a_key(line) && !foreign)));
}

// xxd -p writes 60 digits to a line, openssl base64 64, and base64 76.
bool is_wrapped(std::string_view line, size_t digits, size_t size) {
  if (line.size() == 60 && is_all_hex(line)) return digits < text::hex_size(size);
  return (line.size() == 64 || line.size() == 76) && 3 * digits < 4 * size && !is_all_hex(line) &&
         line.find_first_of("= \t#") == npos;
}

}  // namespace ellig::cli
