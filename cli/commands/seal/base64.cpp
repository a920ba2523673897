#include "commands/seal/base64.hpp"

#include "ellig/keyfile.hpp"

namespace ellig::cli {
namespace {

constexpr size_t bytes_per_line = 57, digits_per_line = 76;
constexpr size_t longest_word = 40;  // of any language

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

}  // namespace

void Base64Writer::write(Destination& output, ByteView bytes, bool is_end) {
  unwritten_.append(text_of(bytes));
  text_.truncate(0);
  std::string_view rest = unwritten_.view();
  while (rest.size() >= (is_end ? 1 : bytes_per_line)) {
    const std::string_view line = rest.substr(0, bytes_per_line);
    text::to_base64(bytes_of(line), text_.extend(text::base64_size(line.size())));
    text_.append("\n");
    rest.remove_prefix(line.size());
  }
  unwritten_.drop(unwritten_.size() - rest.size());
  output.write(text_.view());
}

bool holds_base64(std::string_view start) {
  size_t digits = 0;
  bool has_other_text = false;
  for (const uint8_t byte : bytes_of(start.substr(byte_order_mark(start).size()))) {
    if (byte != 0 && byte < '\t') return false;
    has_other_text |= characters[byte] == Character::other;
    digits = characters[byte] == Character::digit ? digits + 1 : has_other_text && byte != 0 ? 0 : digits;
    if (digits == (has_other_text ? 64 : longest_word)) return !has_other_text || !recognise_foreign(start);
  }
  return false;
}

void Base64Reader::end_line() {
  if (width_ != 0 && first_line_ == 0) first_line_ = line_;
  if (width_ > widest_ && odd_line_ == 0 && widest_ != 0) odd_line_ = first_line_;
  has_ended_ |= (width_ < widest_ && widest_ > longest_word) || width_ > digits_per_line || digits_.ends_with('=');
  widest_ = std::max(widest_, std::exchange(width_, 0));
  ++line_;
}

void Base64Reader::operator()(std::string_view piece, Buffer& out) {
  const bool is_end = piece.empty();
  for (const uint8_t byte : bytes_of(piece)) {
    if (characters[byte] == Character::digit) {
      digits_.push_back(static_cast<char>(byte));
      if (width_++ == 0 && has_ended_ && odd_line_ == 0) odd_line_ = line_;
    } else if (byte == '\n') {
      end_line();
    } else if (characters[byte] == Character::other) {
      odd_line_ = line_;
      refuse("");
    }
  }
  if (is_end) end_line();

  // Only the last group of four may be padded or short, so a group waits for a digit after it.
  const size_t ready = is_end || digits_.empty() ? digits_.size() : (digits_.size() - 1) / 4 * 4;
  std::vector<uint8_t> bytes(ready);
  const std::optional<size_t> size = text::from_base64({digits_.data(), ready}, bytes);
  if (!size || (!is_end && 4 * *size != 3 * ready)) refuse("does not open: the base64 has lost or gained characters");
  out.append(text_of(ByteView(bytes).first(*size)));
  digits_.erase(0, ready);
}

void Base64Reader::refuse(std::string_view cause) const {
  constexpr std::string_view other_text =
      "does not open: this line is not all base64, or not shaped like the rest; remove all else, such as the other "
      "text of a "
      "greeting or a footer. Any output is incomplete";
  throw Refusal(locate(name_, odd_line_, odd_line_ == 0 ? cause : other_text));
}

}  // namespace ellig::cli
