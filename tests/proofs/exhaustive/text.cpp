// Hex and base64, with every value in every place of a block.
#include "report.hpp"
// NOLINTBEGIN(bugprone-suspicious-include): so that a planted fault can hide any of them
#include "text/base64.cpp"
#include "text/hex.cpp"
#include "text/scan.cpp"
// NOLINTEND(bugprone-suspicious-include)

namespace ellig {

void wipe(void* /*data*/, size_t /*size*/) {}
void declassify_bytes(const void* /*data*/, size_t /*size*/) {}

namespace {

constexpr std::string_view hex_digits = "0123456789abcdef";
constexpr std::string_view base64_digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr size_t absent = std::string_view::npos;

// Less than a block, a whole one, and two that overlap.
bool holds_in_every_place(const auto& holds) {
  for (const size_t size : {15U, 16U, 17U}) {
    for (size_t place = 0; place < size; ++place) {
      if (!holds(size, place)) return false;
    }
  }
  return true;
}

bool writes_hex(size_t size, size_t place) {
  std::vector<uint8_t> bytes(size);
  std::string found(2 * size, '?');
  std::string expected(2 * size, '0');
  for (size_t value = 0; value < 256; ++value) {
    bytes[place] = static_cast<uint8_t>(value);
    expected.replace(2 * place, 2, {hex_digits[value / 16], hex_digits[value % 16]});
    text::to_hex(bytes, found);
    if (found != expected) return false;
  }
  return true;
}

bool reads_hex(size_t size, size_t place) {
  const auto value_of = [](char c) { return hex_digits.find(static_cast<char>(c >= 'A' && c <= 'F' ? c + 32 : c)); };
  std::string digits(2 * size, '0');
  std::vector<uint8_t> found(size);
  std::vector<uint8_t> expected(size);
  for (size_t pair = 0; pair < 1 << 16; ++pair) {
    const size_t high = value_of(digits[2 * place] = static_cast<char>(pair >> 8));
    const size_t low = value_of(digits[2 * place + 1] = static_cast<char>(pair));
    const bool is_valid = high != absent && low != absent;
    expected[place] = static_cast<uint8_t>(16 * high + low);
    if (text::from_hex(digits, found) != is_valid || (is_valid && found != expected)) return false;
  }
  return true;
}

// Each of a block's four groups takes every value, and differs from the others.
bool writes_base64() {
  std::array<uint8_t, 12> bytes{};
  std::array<char, 16> found{};
  std::array<char, 16> expected{};
  for (uint32_t value = 0; value < 1 << 24; ++value) {
    for (uint32_t group = 0; group < 4; ++group) {
      const uint32_t bits = value + group * 0x3c5a97;
      for (uint32_t i = 0; i < 3; ++i) bytes[3 * group + i] = static_cast<uint8_t>(bits >> (16 - 8 * i));
      for (uint32_t i = 0; i < 4; ++i) expected[4 * group + i] = base64_digits[bits >> (18 - 6 * i) & 63];
    }
    text::to_base64(bytes, found);
    if (found != expected) return false;
  }
  return true;
}

// Padding may end the text, which makes it shorter.
bool reads_base64() {
  for (size_t place = 0; place < 20; ++place) {
    for (size_t code = 0; code < 256; ++code) {
      std::string digits(20, 'A');
      const char digit = digits[place] = static_cast<char>(code);
      const size_t value = base64_digits.find(digit == '-' ? '+' : digit == '_' ? '/' : digit);
      std::array<uint8_t, 15> found{};
      std::array<uint8_t, 15> expected{};
      for (size_t i = 0, bit = 6 * place; i < 6 && value != absent; ++i, ++bit)
        expected[bit / 8] |= static_cast<uint8_t>((value >> (5 - i) & 1) << (7 - bit % 8));
      const size_t size = value != absent ? 15 : digit == '=' && place == 19 ? 14 : 0;
      if (text::from_base64(digits, found).value_or(0) != size || (size > 0 && found != expected)) return false;
    }
  }
  return true;
}

}  // namespace
}  // namespace ellig

int main() {
  report("to_hex", ellig::holds_in_every_place(ellig::writes_hex));
  report("from_hex", ellig::holds_in_every_place(ellig::reads_hex));
  report("to_base64", ellig::writes_base64());
  report("from_base64", ellig::reads_base64());
}
