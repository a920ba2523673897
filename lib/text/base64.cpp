// RFC 4648, sixteen digits at a time, for records by the million. Key files use libsodium's, which takes one at a time.
#include <algorithm>

#include "ellig/text.hpp"
#include "text/block.hpp"

namespace ellig::text {
namespace {

constexpr size_t bytes_in_block = 12;
using Quads = uint32_t __attribute__((vector_size(block_size)));  // a lane holds four digits, or their three bytes
using Chunk = std::array<uint8_t, bytes_in_block>;

Block digits_of(const Chunk& bytes) {
  const auto group = [&](size_t at) {
    return static_cast<uint32_t>(bytes[at] << 16 | bytes[at + 1] << 8 | bytes[at + 2]);
  };
  const Quads groups{group(0), group(3), group(6), group(9)};
  const auto six =
      std::bit_cast<Block>(groups >> 18 | (groups >> 12 & 63) << 8 | (groups >> 6 & 63) << 16 | groups << 24) & 63;
  return (between(six, 0, 25) & (six + 'A')) | (between(six, 26, 51) & (six - 26 + 'a')) |
         (between(six, 52, 61) & (six - 52 + '0')) | (equal(six, 62) & '+') | (equal(six, 63) & '/');
}

// Masks of the kinds of character met so far.
struct Seen {
  Block standard{}, url_safe{}, invalid{};
};

Chunk bytes_from(Block digits, Seen& seen) {
  const Block upper = between(digits, 'A', 'Z');
  const Block lower = between(digits, 'a', 'z');
  const Block decimal = between(digits, '0', '9');
  const Block standard = equal(digits, '+') | equal(digits, '/');
  const Block url_safe = equal(digits, '-') | equal(digits, '_');
  const Block is_63 = equal(digits, '/') | equal(digits, '_');
  seen.standard |= standard;
  seen.url_safe |= url_safe;
  seen.invalid |= ~(upper | lower | decimal | standard | url_safe);

  const auto six = std::bit_cast<Quads>((upper & (digits - 'A')) | (lower & (digits - 'a' + 26)) |
                                        (decimal & (digits - '0' + 52)) | ((standard | url_safe) & 62) | (is_63 & 1));
  const Quads groups = (six & 63) << 18 | (six >> 8 & 63) << 12 | (six >> 16 & 63) << 6 | six >> 24;
  Chunk bytes;
  for (size_t i = 0; i < 4; ++i) {
    bytes[3 * i] = static_cast<uint8_t>(groups[i] >> 16U);
    bytes[3 * i + 1] = static_cast<uint8_t>(groups[i] >> 8U);
    bytes[3 * i + 2] = static_cast<uint8_t>(groups[i]);
  }
  return bytes;
}

std::string_view without_padding(std::string_view digits) {
  if (digits.size() % 4 != 0) return digits;
  for (int i = 0; i < 2 && !digits.empty() && starts_with(digits.substr(digits.size() - 1), "="); ++i) {
    digits.remove_suffix(1);
  }
  return digits;
}

}  // namespace

void to_base64(ByteView bytes, std::span<char> out) {
  for (size_t from = 0, to = 0; from < bytes.size(); from += bytes_in_block, to += block_size) {
    Chunk chunk{};
    std::memcpy(chunk.data(), &bytes[from], std::min(bytes_in_block, bytes.size() - from));
    const Block digits = digits_of(chunk);
    std::memcpy(&out[to], &digits, std::min(block_size, out.size() - to));
  }
  std::ranges::fill(out.subspan((4 * bytes.size() + 2) / 3), '=');
}

std::optional<size_t> from_base64(std::string_view digits, std::span<uint8_t> out) {
  digits = without_padding(digits);
  const size_t size = digits.size() * 3 / 4;
  if (digits.size() % 4 == 1 || size > out.size()) return std::nullopt;

  Seen seen;
  uint8_t spare_bits = 0;  // of the last digit, which must be zero
  for (size_t from = 0, to = 0; from < digits.size(); from += block_size, to += bytes_in_block) {
    const Chunk chunk = bytes_from(load_block(digits.substr(from), 'A'), seen);
    const size_t count = std::min(bytes_in_block, size - to);
    std::memcpy(&out[to], chunk.data(), count);
    if (count < bytes_in_block) spare_bits = chunk[count];
  }
  const auto any = [](uint64_t bits) { return (bits | (0 - bits)) >> 63U; };
  const uint64_t faults = fold(seen.invalid) | spare_bits | (any(fold(seen.standard)) & any(fold(seen.url_safe)));
  // Whether text is well formed is reported to the user.
  return declassify(faults == 0) ? std::optional(size) : std::nullopt;
}

}  // namespace ellig::text
