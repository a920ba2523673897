#include <algorithm>

#include "core/ct/poison.hpp"
#include "core/lanes/shuffle.hpp"
#include "ellig/text.hpp"
#include "text/block.hpp"

namespace ellig::text {
namespace {

using Pairs = uint16_t __attribute__((vector_size(block_size)));  // a lane holds a byte's two digits

Block digits_of(Block nibbles) { return nibbles + '0' + (between(nibbles, 10, 15) & ('a' - '0' - 10)); }

Block nibbles_from(Block digits, Block& valid) {
  const Block is_letter = between(digits | 0x20, 'a', 'f');
  valid &= is_letter | between(digits, '0', '9');
  return (digits & 15) + (is_letter & 9);
}

inline void write_block(const uint8_t* from, char* to) {
  Block bytes;
  std::memcpy(&bytes, from, block_size);
  const Block high = bytes >> 4, low = bytes & 15;
  const Block first = digits_of(shuffled<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>(high, low));
  const Block second = digits_of(shuffled<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>(high, low));
  std::memcpy(to, &first, block_size);
  std::memcpy(to + block_size, &second, block_size);
}

inline void read_block(const char* from, uint8_t* to, Block& valid) {
  const auto joined = [&](const char* digits) {
    const auto pairs = std::bit_cast<Pairs>(nibbles_from(load_block({digits, block_size}, 0), valid));
    return std::bit_cast<Block>(pairs << 4 | pairs >> 8);
  };
  const Block first = joined(from), second = joined(from + block_size);
  const Block bytes = shuffled<0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30>(first, second);
  std::memcpy(to, &bytes, block_size);
}

// Bytes that do not fill one block go through one that is padded.

[[gnu::noinline]] void write_short(ByteView bytes, char* to) {
  Secret<std::array<uint8_t, block_size>> padded;
  Secret<std::array<char, 2 * block_size>> digits;
  std::ranges::copy(bytes, padded.begin());
  write_block(padded.data(), digits.data());
  std::copy_n(digits.begin(), hex_size(bytes.size()), to);
}

[[gnu::noinline]] Block read_short(std::string_view digits, uint8_t* to, Block valid) {
  Secret<std::array<char, 2 * block_size>> padded;
  Secret<std::array<uint8_t, block_size>> bytes;
  padded.fill('0');
  std::ranges::copy(digits, padded.begin());
  read_block(padded.data(), bytes.data(), valid);
  std::copy_n(bytes.begin(), digits.size() / 2, to);
  return valid;
}

}  // namespace

void to_hex(ByteView bytes, std::span<char> out) {
  if (bytes.size() < block_size) return write_short(bytes, out.data());
  const size_t last = bytes.size() - block_size;  // which may overlap the one before
  for (size_t at = 0; at < last; at += block_size) write_block(&bytes[at], &out[hex_size(at)]);
  write_block(&bytes[last], &out[hex_size(last)]);
}

bool from_hex(std::string_view digits, std::span<uint8_t> out) {
  if (digits.size() != hex_size(out.size())) return false;
  Block valid = ~Block{};
  if (out.size() < block_size) {
    valid = read_short(digits, out.data(), valid);
  } else {
    const size_t last = out.size() - block_size;
    for (size_t at = 0; at < last; at += block_size) read_block(&digits[hex_size(at)], &out[at], valid);
    read_block(&digits[hex_size(last)], &out[last], valid);
  }
  uint64_t faults = fold(~valid);
  ct::unpoison(&faults, sizeof faults);  // declassifies, without a call: validity is reported to the user
  return faults == 0;
}

std::optional<size_t> from_written_hex(std::string_view digits, std::span<uint8_t> out) {
  if (starts_with_ignoring_case(digits, "0x")) digits.remove_prefix(2);
  const size_t step = find(digits.substr(0, 3), ':') == 2 ? 3 : 2;
  const size_t size = (digits.size() + step - 2) / step;
  if (size * step != digits.size() + step - 2 || size > out.size()) return std::nullopt;
  if (step == 2) return from_hex(digits, out.first(size)) ? std::optional(size) : std::nullopt;
  for (size_t i = 0; i < size; ++i) {
    if (!from_hex(digits.substr(3 * i, 2), out.subspan(i, 1))) return std::nullopt;
    if (i > 0 && !starts_with_ignoring_case(digits.substr(3 * i - 1), ":")) return std::nullopt;
  }
  return size;
}

}  // namespace ellig::text
