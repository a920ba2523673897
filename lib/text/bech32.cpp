// BIP 173: a prefix, "1", then digits of five bits, the last six of which are a checksum.
#include "ellig/text.hpp"
#include "text/block.hpp"

namespace ellig::text {
namespace {

constexpr std::string_view bech32_lower = "qpzry9x8gf2tvdw0s3jn54khce6mua7l";
constexpr std::string_view bech32_upper = "QPZRY9X8GF2TVDW0S3JN54KHCE6MUA7L";
constexpr size_t check_digits = 6;

class Bech32Checksum {
 public:
  explicit Bech32Checksum(std::string_view prefix) {
    for (const uint8_t c : bytes_of(prefix)) add((c >= 'A' && c <= 'Z' ? c | 0x20U : c) >> 5U);  // as if in lower case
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

}  // namespace

SecretText to_bech32(std::string_view prefix, ByteView bytes) {
  const std::string_view alphabet = has_upper_case(prefix) ? bech32_upper : bech32_lower;
  SecretText text(prefix.begin(), prefix.end());
  text.push_back('1');
  Bech32Checksum checksum(prefix);
  for (size_t bit = 0; bit < 8 * bytes.size(); bit += 5) {
    const uint32_t next = bit / 8 + 1 < bytes.size() ? bytes[bit / 8 + 1] : 0U;
    const uint32_t digit = (uint32_t{bytes[bit / 8]} << 8U | next) >> (11 - bit % 8) & 31U;
    checksum.add(digit);
    text.push_back(character_at(alphabet, digit));
  }
  for (size_t i = 0; i < check_digits; ++i) checksum.add(0);
  for (size_t i = check_digits; i-- > 0;) text.push_back(character_at(alphabet, checksum.residue() >> (5 * i) & 31U));
  return text;
}

bool from_bech32(std::string_view prefix, std::string_view text, std::span<uint8_t> out) {
  if (text.size() != bech32_size(prefix, out.size())) return false;
  if (!starts_with_ignoring_case(text, std::string(prefix) + '1')) return false;
  text.remove_prefix(prefix.size() + 1);

  Bech32Checksum checksum(prefix);
  const size_t data_digits = text.size() - check_digits;
  uint32_t faults = 0;
  uint32_t bits = 0;
  for (size_t i = 0; i < text.size(); ++i) {
    // Copying bit 6 to bit 5 turns capitals into small letters, and nothing else into a digit.
    const uint32_t position = position_in(bech32_lower, static_cast<char>(text[i] | (text[i] >> 1 & 0x20)));
    const uint32_t digit = position & 31U;
    faults |= position >> 5U;
    checksum.add(digit);
    if (i >= data_digits) continue;
    bits = bits << 5U | digit;
    const size_t count = 5 * (i + 1);
    if (count % 8 < 5) out[count / 8 - 1] = static_cast<uint8_t>(bits >> count % 8);
  }
  const uint32_t spare_bits = bits & ((1U << 5 * data_digits % 8) - 1);
  return declassify((faults | spare_bits | checksum.residue()) == 0);  // validity is reported to the user
}

}  // namespace ellig::text
