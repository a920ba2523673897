#include "ellig/text.hpp"
#include "text/block.hpp"

namespace ellig::text {
namespace {

constexpr size_t half_size = block_size / 2;
using Half = uint8_t __attribute__((vector_size(half_size)));
using Pairs = uint16_t __attribute__((vector_size(block_size)));

Block digits_of(Half bytes) {
  const auto wide = __builtin_convertvector(bytes, Pairs);
  const auto nibbles = std::bit_cast<Block>(wide >> 4 | wide << 8) & 15;
  return nibbles + '0' + (between(nibbles, 10, 15) & ('a' - '0' - 10));
}

Half bytes_from(Block digits, Block& valid) {
  const Block is_letter = between(digits | 0x20, 'a', 'f');
  valid &= is_letter | between(digits, '0', '9');
  const auto nibbles = std::bit_cast<Pairs>((digits & 15) + (is_letter & 9));
  return __builtin_convertvector(nibbles << 4 | nibbles >> 8, Half);
}

}  // namespace

void to_hex(ByteView bytes, std::span<char> out) {
  const auto convert = [&](size_t at, size_t count) {
    Half half{};
    std::memcpy(&half, &bytes[at], count);
    const Block digits = digits_of(half);
    std::memcpy(&out[hex_size(at)], &digits, hex_size(count));
  };
  size_t at = 0;
  for (; at + half_size <= bytes.size(); at += half_size) convert(at, half_size);
  if (at < bytes.size()) convert(at, bytes.size() % half_size);
}

bool from_hex(std::string_view digits, std::span<uint8_t> out) {
  if (digits.size() != hex_size(out.size())) return false;
  Block valid = ~Block{};
  const auto convert = [&](size_t at, size_t count) {
    const Half half = bytes_from(load_block({&digits[hex_size(at)], hex_size(count)}, '0'), valid);
    std::memcpy(&out[at], &half, count);
  };
  size_t at = 0;
  for (; at + half_size <= out.size(); at += half_size) convert(at, half_size);
  if (at < out.size()) convert(at, out.size() % half_size);
  return declassify(fold(~valid) == 0);  // whether text is well formed is reported to the user
}

}  // namespace ellig::text
