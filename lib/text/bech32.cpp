// BIP 173: a prefix, "1", then digits of five bits, the last six of which are a checksum.
#include "ellig/text.hpp"
#include "text/block.hpp"

namespace ellig::text {
namespace {

constexpr std::string_view alphabet = "qpzry9x8gf2tvdw0s3jn54khce6mua7l";
constexpr size_t data_digits = 52;  // 256 bits, and four spare zeros
constexpr size_t check_digits = 6;

class Checksum {
 public:
  explicit Checksum(std::string_view prefix) {
    for (const uint8_t c : bytes_of(prefix)) add(c >> 5U);
    add(0);
    for (const uint8_t c : bytes_of(prefix)) add(c & 31U);
  }

  void add(uint32_t digit) {
    constexpr std::array<uint32_t, 5> generator{0x3b6a57b2, 0x26508e6d, 0x1ea119fa, 0x3d4233dd, 0x2a1462b3};
    const uint32_t top = state_ >> 25U;
    state_ = (state_ & 0x1ffffffU) << 5U ^ digit;
    for (size_t i = 0; i < generator.size(); ++i) state_ ^= generator[i] & (0 - (top >> i & 1U));
  }

  // Zero after a valid string.
  [[nodiscard]] uint32_t residue() const { return state_ ^ 1U; }

 private:
  uint32_t state_ = 1;
};

// Compares the character with the whole alphabet. Gives a number above 31 if it is no digit.
uint32_t value_of(char character) {
  constexpr Block lanes{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  Block spread = Block{} + static_cast<uint8_t>(character);
  spread |= between(spread, 'A', 'Z') & 0x20;
  const auto low = std::bit_cast<Block>(spread == load_block(alphabet, 0));
  const auto high = std::bit_cast<Block>(spread == load_block(alphabet.substr(block_size), 0));
  uint64_t found = fold((low & (lanes + 32)) | (high & (lanes + 48)));
  for (const unsigned shift : {32U, 16U, 8U}) found |= found >> shift;
  return static_cast<uint32_t>(found & 63U) ^ 32U;
}

}  // namespace

std::string to_bech32_vartime(std::string_view prefix, const Bytes32& bytes) {
  std::string text = std::string(prefix) + '1';
  Checksum checksum(prefix);
  for (size_t bit = 0; bit < 5 * data_digits; bit += 5) {
    const uint32_t next = bit / 8 + 1 < bytes.size() ? bytes[bit / 8 + 1] : 0U;
    const uint32_t digit = (uint32_t{bytes[bit / 8]} << 8U | next) >> (11 - bit % 8) & 31U;
    checksum.add(digit);
    text += alphabet[digit];
  }
  for (size_t i = 0; i < check_digits; ++i) checksum.add(0);
  for (size_t i = check_digits; i-- > 0;) text += alphabet[checksum.residue() >> (5 * i) & 31U];
  return text;
}

bool from_bech32(std::string_view prefix, std::string_view text, Bytes32& out) {
  if (text.size() != prefix.size() + 1 + data_digits + check_digits) return false;
  if (!starts_with_ignoring_case(text, std::string(prefix) + '1')) return false;
  text.remove_prefix(prefix.size() + 1);

  Checksum checksum(prefix);
  uint32_t faults = 0;
  uint32_t bits = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    const uint32_t digit = value_of(text[i]);
    faults |= digit >> 5U;
    checksum.add(digit & 31U);
    if (i >= data_digits) continue;
    bits = bits << 5U | (digit & 31U);
    const size_t count = 5 * (i + 1);
    if (count % 8 < 5) out[count / 8 - 1] = static_cast<uint8_t>(bits >> count % 8);
  }
  return declassify((faults | (bits & 15U) | checksum.residue()) == 0);  // validity is reported to the user
}

}  // namespace ellig::text
