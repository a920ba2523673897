#include "commands/seal/base64.hpp"

#include <utility>

#include "ellig/text.hpp"
#include "split/reader.hpp"

namespace ellig::cli {
namespace {

enum class Character : uint8_t { other, digit, blank };

// With its zeros passed over, UTF-16 reads as ASCII.
constexpr std::array<Character, 256> characters = [] {
  std::array<Character, 256> table{};
  for (const char c : std::string_view("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=")) {
    table[static_cast<uint8_t>(c)] = Character::digit;
  }
  for (const char c : {' ', '\t', '\n', '\r', '\0'}) table[static_cast<uint8_t>(c)] = Character::blank;
  return table;
}();

ByteView after_byte_order_mark(ByteView start) {
  return start.subspan(has_utf16_mark(text_of(start)) ? 2 : text_of(start).starts_with("\xef\xbb\xbf") ? 3 : 0);
}

}  // namespace

void Base64Lines::write(Destination& output, ByteView bytes, bool is_end) {
  constexpr size_t enough_to_write = 60'000;
  std::string text;
  while (!bytes.empty() || (is_end && filled_ > 0)) {
    filled_ += hand_over(bytes, std::span(line_).subspan(filled_));
    if (filled_ < line_.size() && !is_end) break;
    const size_t at = text.size(), digits = text::base64_size(filled_);
    text.append(digits + 1, '\n');
    text::to_base64({line_.data(), std::exchange(filled_, 0)}, {&text[at], digits});
    if (text.size() < enough_to_write) continue;
    output.write(text);
    text.clear();
  }
  output.write(text);
}

bool begins_as_base64(ByteView start) {
  constexpr size_t enough = 40;
  size_t digits = 0;
  for (const uint8_t byte : after_byte_order_mark(start)) {
    if (characters[byte] == Character::other) return false;
    if (characters[byte] == Character::digit && ++digits == enough) return true;
  }
  return false;
}

Base64Stream::Base64Stream(Input& input, ByteView start) : Stream(input), text_(32768) {
  decode(after_byte_order_mark(start));
}

size_t Base64Stream::read_some(std::span<uint8_t> out) {
  while (unread_.empty() && !ended_) {
    const size_t count = Stream::read_some(text_);
    ended_ = count == 0;
    decode({text_.data(), count});
  }
  return hand_over(unread_, out);
}

void Base64Stream::decode(ByteView text) {
  size_t count = digits_.size();
  digits_.resize(count + text.size());
  for (const uint8_t byte : text) {
    if (characters[byte] == Character::other) refuse("this line is not all base64");
    if (characters[byte] == Character::digit) digits_[count++] = static_cast<char>(byte);
    if (byte == '\n') ++line_;
  }
  digits_.resize(count);

  // Only the last group of four may be padded or short, so a group waits for a digit after it.
  const size_t ready = ended_ || count == 0 ? count : (count - 1) / 4 * 4;
  decoded_.resize(ready);
  const std::optional<size_t> size = text::from_base64({digits_.data(), ready}, decoded_);
  if (!size || (!ended_ && 4 * *size != 3 * ready)) refuse("the base64 up to here has lost or gained characters");
  unread_ = {decoded_.data(), *size};
  digits_.erase(0, ready);
}

void Base64Stream::refuse(std::string_view cause) const {
  throw Refusal(locate(input().name(), line_, concat({"does not open: ", cause, "; any output is incomplete"})));
}

}  // namespace ellig::cli
