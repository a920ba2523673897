// Finds the structure of text that may hold secrets. Only the answers are declassified: where the separators and
// markers are, which is the same for every secret.
#include "ellig/text.hpp"
#include "text/block.hpp"

namespace ellig::text {
namespace {

// The position of the first character that `matches`, a function from a block to a mask.
template <class Matches>
size_t find_first(std::string_view text, Matches matches) {
  for (size_t at = 0; at < text.size(); at += block_size) {
    const Block mask = matches(load_block(text.substr(at), 'A'));
    const auto [low, high] = declassify(std::bit_cast<std::array<uint64_t, 2>>(mask));  // where the separators are
    if ((low | high) == 0) continue;
    const auto lane = static_cast<size_t>(low != 0 ? std::countr_zero(low) : 64 + std::countr_zero(high)) / 8;
    return at + lane < text.size() ? at + lane : std::string_view::npos;
  }
  return std::string_view::npos;
}

Block any_of(Block block, std::string_view characters) {
  Block found{};
  for (const char character : characters) found |= equal(block, character);
  return found;
}

Block spaces(Block block) { return equal(block, ' ') | between(block, '\t', '\r'); }

// The bytes that the white space at one end of `text` takes up, one character at a time.
size_t blank_size(std::string_view text, bool at_end) {
  const auto edge = [&](size_t size) { return at_end ? text.substr(text.size() - size) : text.substr(0, size); };
  if (text.empty()) return 0;
  if (declassify(static_cast<uint8_t>(edge(1)[0] - '!') <= '~' - '!')) return 0;  // as every digit of a secret is
  if (find_first(edge(1), spaces) == 0) return 1;
  // The no-break space, the zero-width space and the byte-order mark.
  for (const std::string_view blank : {"\xc2\xa0", "\xe2\x80\x8b", "\xef\xbb\xbf"}) {
    if (text.size() >= blank.size() && starts_with_ignoring_case(edge(blank.size()), blank)) return blank.size();
  }
  return 0;
}

std::string_view trim_front(std::string_view text) {
  while (const size_t size = blank_size(text, false)) text.remove_prefix(size);
  return text;
}

}  // namespace

bool starts_with_ignoring_case(std::string_view text, std::string_view prefix) {
  if (text.size() < prefix.size()) return false;
  // Each record is compared with dozens of markers, and one word rules out nearly all of them.
  if (std::array<uint64_t, 2> words{}; prefix.size() >= sizeof words[0]) {
    std::memcpy(&words.front(), text.data(), sizeof words[0]);
    std::memcpy(&words.back(), prefix.data(), sizeof words[0]);
    constexpr uint64_t all_but_case = 0xdfdfdfdfdfdfdfdf;
    if (declassify(((words[0] ^ words[1]) & all_but_case) != 0)) return false;  // whether a marker begins there
  }
  unsigned difference = 0;
  for (size_t i = 0; i < prefix.size(); ++i) {
    const bool is_letter = (prefix[i] | 0x20) >= 'a' && (prefix[i] | 0x20) <= 'z';
    difference |= static_cast<uint8_t>(text[i] ^ prefix[i]) & (is_letter ? 0xdfU : 0xffU);
  }
  return declassify(difference == 0);  // whether a marker is there
}

bool equals_ignoring_case(std::string_view text, std::string_view word) {
  return text.size() == word.size() && starts_with_ignoring_case(text, word);
}

size_t find(std::string_view text, char separator) {
  return find_first(text, [&](Block block) { return equal(block, separator); });
}

size_t find_ignoring_case(std::string_view text, std::string_view marker) {
  for (size_t at = 0;; ++at) {
    const size_t next = find(text.substr(at), marker[0]);
    if (next == std::string_view::npos) return next;
    at += next;
    if (starts_with_ignoring_case(text.substr(at), marker)) return at;
  }
}

size_t find_any_of(std::string_view text, std::string_view separators) {
  return find_first(text, [&](Block block) { return any_of(block, separators); });
}

bool has_any_of(std::string_view text, std::string_view characters) {
  return has_any(text, [&](Block block) { return any_of(block, characters); });
}

bool has_run(std::string_view text, size_t length, std::string_view signs, Gaps gaps) {
  size_t run = 0, before_gap = 0, found = 0;
  for (size_t at = 0; at < text.size() && declassify(found) == 0; at += block_size) {
    const Block block = load_block(text.substr(at), ' ');
    const auto counts =
        std::bit_cast<SignedBlock>(between(block | 0x20, 'a', 'z') | between(block, '0', '9') | any_of(block, signs));
    for (size_t lane = 0; lane < block_size; ++lane) {
      const auto is_digit = static_cast<size_t>(int{counts[lane]});  // all ones or all zeros
      if (gaps == Gaps::one) before_gap = (before_gap & is_digit) | (run & ~is_digit);
      run = (run + 1) & is_digit;
      found |= static_cast<size_t>(before_gap + run == length);
    }
  }
  return declassify(found) != 0;
}

bool has_upper_case(std::string_view text) {
  return has_any(text, [](Block block) { return between(block, 'A', 'Z'); });
}

bool has_lower_case(std::string_view text) {
  return has_any(text, [](Block block) { return between(block, 'a', 'z'); });
}

std::string_view trim(std::string_view text) {
  text = trim_front(text);
  while (const size_t size = blank_size(text, true)) text.remove_suffix(size);
  return text;
}

std::string_view take_word(std::string_view& text) {
  text = trim_front(text);
  const std::string_view word = text.substr(0, find_first(text, spaces));
  text.remove_prefix(word.size());
  return word;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, find(text, '\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

}  // namespace ellig::text
