#include "group/prose.hpp"

#include <algorithm>
#include <cctype>

#include "diagnostics.hpp"
#include "ellig/keyfile.hpp"
#include "split/splitter.hpp"

namespace ellig::cli {
namespace {

bool begins_with_digits(std::string_view line) {
  Secret<std::array<uint8_t, 18>> bytes;
  const size_t count = text::base64_size(bytes.size());
  if (text::has_any_of(line, ".") && line.starts_with('/')) return false;  // a path, and no secret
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
  return fits && std::ssize(line) - digits <= 2 && 4 * signs < digits && !contains(line, "://");
}

bool has_word_of_digits(std::string_view line) {
  constexpr size_t shortest = 42;  // longer than a SHA-1 in hex, and shorter than any key in base64
  while (!line.empty()) {
    std::string_view word = line.substr(0, line.find_first_of(" \t\r,;=\"'`()[]<>"));
    line.remove_prefix(std::min(word.size() + 1, line.size()));
    if (word.ends_with('.')) word.remove_suffix(1);
    if (word.starts_with("SHA256:") || contains(word, "://")) continue;  // a fingerprint or a URL
    word.remove_prefix(word.rfind(':') + 1);
    if (word.size() >= shortest && std::ranges::all_of(bytes_of(word), is_digit) && !consists_of(word, "-_+"))
      return true;
  }
  return false;
}

// Text can look binary too, if it ends in a NUL or a Ctrl-Z, is padded with zeros, or has words in an 8-bit code page.
// So a raw key must have enough bytes that are not zero, and a control character if it has a space.
bool could_be_raw_key(std::string_view line) {
  constexpr ptrdiff_t shortest = 8;  // a key's own newlines may have cut it up
  if (!looks_binary(line) || std::ssize(line) - std::ranges::count(line, '\0') < shortest) return false;
  return !contains(line, " ") || std::ranges::any_of(bytes_of(line), [](uint8_t c) { return c < ' ' && c != '\t'; });
}

}  // namespace

bool is_all_hex(std::string_view text) {
  if (text::starts_with_ignoring_case(text, "0x")) text.remove_prefix(2);
  return consists_of(text, "0123456789abcdefABCDEF");
}

// A raw key may begin with '#', and in a file whose lines end in CR alone, one comment would swallow all the keys.
bool is_blank(std::string_view line) {
  return line.empty() ||
         (text::starts_with_ignoring_case(line, "#") && !contains(line, "\r") && !could_be_raw_key(line));
}

bool could_be_key(std::string_view line, bool behind_labels) {
  if (is_secret_line(line) || begins_with_digits(line) || recognise_key(line)) return true;
  const std::optional<ForeignFormat> foreign = recognise_foreign(line);
  return (foreign && foreign->is_key) || line == "-" || line.starts_with("-\t") || line.starts_with("ssh-") ||
         contains(line, pem_end) || contains(line, "ellig-secret") || could_be_raw_key(line) || is_long_hex(line) ||
         (behind_labels && (has_word_of_digits(line) || (is_nearly_a_key(line) && !foreign)));
}

}  // namespace ellig::cli
