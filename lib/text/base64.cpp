// RFC 4648. Records are written by the million, so sixteen digits at a time; the reading is libsodium's.
#include <sodium.h>

#include <algorithm>

#include "ellig/text.hpp"
#include "text/block.hpp"

namespace ellig::text {
namespace {

constexpr size_t bytes_in_block = 12;
using Quads = uint32_t __attribute__((vector_size(block_size)));  // a lane holds four digits, or their three bytes
using Chunk = std::array<uint8_t, bytes_in_block>;

Block base64_digits(const Chunk& bytes) {
  const auto group = [&](size_t at) {
    return static_cast<uint32_t>(bytes[at] << 16 | bytes[at + 1] << 8 | bytes[at + 2]);
  };
  const Quads groups{group(0), group(3), group(6), group(9)};
  const auto six =
      std::bit_cast<Block>(groups >> 18 | (groups >> 12 & 63) << 8 | (groups >> 6 & 63) << 16 | groups << 24) & 63;
  return (between(six, 0, 25) & (six + 'A')) | (between(six, 26, 51) & (six - 26 + 'a')) |
         (between(six, 52, 61) & (six - 52 + '0')) | (equal(six, 62) & '+') | (equal(six, 63) & '/');
}

int variant_of(std::string_view digits) {
  const bool padded = declassify(digits.back() == '=');
  if (has_any(digits, [](Block block) { return equal(block, '-') | equal(block, '_'); })) {
    return padded ? sodium_base64_VARIANT_URLSAFE : sodium_base64_VARIANT_URLSAFE_NO_PADDING;
  }
  return padded ? sodium_base64_VARIANT_ORIGINAL : sodium_base64_VARIANT_ORIGINAL_NO_PADDING;
}

}  // namespace

void to_base64(ByteView bytes, std::span<char> out) {
  for (size_t from = 0, to = 0; from < bytes.size(); from += bytes_in_block, to += block_size) {
    Chunk chunk{};
    std::memcpy(chunk.data(), &bytes[from], std::min(bytes_in_block, bytes.size() - from));
    const Block digits = base64_digits(chunk);
    std::memcpy(&out[to], &digits, std::min(block_size, out.size() - to));
  }
  std::ranges::fill(out.subspan((4 * bytes.size() + 2) / 3), '=');
}

std::optional<size_t> from_base64(std::string_view digits, std::span<uint8_t> out) {
  if (digits.empty()) return 0;
  // libsodium 1.0.18 would take bytes above 127 for digits.
  if (out.empty() || has_any(digits, [](Block block) { return block & 0x80; })) return std::nullopt;
  size_t size = 0;
  const int failed = sodium_base642bin(out.data(), out.size(), digits.data(), digits.size(), nullptr, &size, nullptr,
                                       variant_of(digits));
  return failed == 0 ? std::optional(size) : std::nullopt;
}

}  // namespace ellig::text
