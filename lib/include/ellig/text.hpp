// Bytes as text, and text taken apart. Unless a name ends in _vartime, only the text's structure (its length, its
// separators, whether it is valid) decides a branch or an address, so secrets may pass through.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ellig/secret.hpp"
#include "ellig/types.hpp"

namespace ellig {

using SecretText = SecretVector<char>;

inline std::string_view text_of(ByteView bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }
inline std::string_view text_of(const SecretText& text) { return {text.data(), text.size()}; }
inline void append(SecretText& text, std::string_view more) { text.insert(text.end(), more.begin(), more.end()); }
inline bool contains(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

namespace text {

// Writers fill `out`, which must have the right size. Readers that fail leave `out` unspecified.

constexpr size_t hex_size(size_t bytes) { return 2 * bytes; }
void to_hex(ByteView bytes, std::span<char> out);

// Whether `digits` is exactly hex_size(out.size()) digits, of either case.
[[nodiscard]] bool from_hex(std::string_view digits, std::span<uint8_t> out);

// The same after any 0x, and perhaps with a colon between every two pairs. Returns the count of bytes, if they fit.
[[nodiscard]] std::optional<size_t> from_written_hex(std::string_view digits, std::span<uint8_t> out);

constexpr size_t base64_size(size_t bytes) { return (bytes + 2) / 3 * 4; }
void to_base64(ByteView bytes, std::span<char> out);

// Takes the standard or the URL-safe alphabet, padded or not. Returns the count of bytes, if they fit.
[[nodiscard]] std::optional<size_t> from_base64(std::string_view digits, std::span<uint8_t> out);

// BIP 173, without its limit on length. `prefix` excludes the separator "1". Digits are written in the case of the
// prefix, and read in either.
constexpr size_t bech32_size(std::string_view prefix, size_t bytes) { return prefix.size() + (8 * bytes + 4) / 5 + 7; }
SecretText to_bech32(std::string_view prefix, ByteView bytes);
[[nodiscard]] bool from_bech32(std::string_view prefix, std::string_view text, std::span<uint8_t> out);

// Little-endian integers below 2²⁵⁶.
std::string to_decimal_vartime(const Bytes32& number);
std::optional<Bytes32> from_decimal_vartime(std::string_view digits);

bool starts_with_ignoring_case(std::string_view text, std::string_view prefix);
bool equals_ignoring_case(std::string_view text, std::string_view word);

// The positions of the separator, or of the marker's first character, are revealed. So it must not be a digit.
size_t find(std::string_view text, char separator);
size_t find_any_of(std::string_view text, std::string_view separators);
size_t find_ignoring_case(std::string_view text, std::string_view marker);

// These reveal only their answer.
bool has_any_of(std::string_view text, std::string_view characters);
bool has_upper_case(std::string_view text);
bool has_lower_case(std::string_view text);

// Whether that many letters, numerals and `signs` stand in a row, perhaps with one other character among them.
enum class Gaps : bool { none, one };
bool has_run(std::string_view text, size_t length, std::string_view signs, Gaps gaps = Gaps::none);

// Removes white space from both ends, with the invisible characters that editors and web pages leave behind.
std::string_view trim(std::string_view text);

// Removes the first word, and the white space before it, from `text`. It is empty only at the end.
std::string_view take_word(std::string_view& text);

// Removes the first line and its LF from `text`.
std::string_view take_line(std::string_view& text);

// The line without its comment, and without the columns after a tab, such as the file name that -H adds.
inline std::string_view first_column(std::string_view line) { return trim(line.substr(0, find_any_of(line, "\t#"))); }

// "a, b or c", if `last` is " or ".
template <class Words>
std::string join(const Words& words, std::string_view separator, std::string_view last = {}) {
  std::string whole;
  for (size_t i = 0; i < words.size(); ++i) {
    whole.append(i == 0 ? "" : i + 1 == words.size() && !last.empty() ? last : separator).append(words[i]);
  }
  return whole;
}

// The text as it is, then composed (NFC), then decomposed (NFD), without repeats. ASCII takes constant time.
std::vector<SecretText> unicode_forms_vartime(std::string_view text);

}  // namespace text
}  // namespace ellig
