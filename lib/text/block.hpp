// Sixteen characters at once, in the vector extensions of GCC and Clang: one register on x86-64 and ARM, and loops
// elsewhere. A comparison gives a mask, all ones or all zeros in each lane, and never branches.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "ellig/secret.hpp"

namespace ellig::text {

static_assert(std::endian::native == std::endian::little, "wider lanes are read as little-endian groups of bytes");

inline constexpr size_t block_size = 16;
using Block = uint8_t __attribute__((vector_size(block_size)));
using SignedBlock = int8_t __attribute__((vector_size(block_size)));

// Takes the first characters of `text`, and `filler` where they run out.
inline Block load_block(std::string_view text, char filler) {
  Block block;
  if (text.size() >= block_size) {
    std::memcpy(&block, text.data(), block_size);
  } else {
    std::memset(&block, filler, block_size);
    text.copy(reinterpret_cast<char*>(&block), text.size());
  }
  return block;
}

inline Block equal(Block block, char c) { return std::bit_cast<Block>(block == static_cast<uint8_t>(c)); }

// Moves the range to the bottom of the signed numbers, where one comparison tests both its ends.
inline Block between(Block block, uint8_t first, uint8_t last) {
  const auto moved = std::bit_cast<SignedBlock>(block + static_cast<uint8_t>(0x80 - first));
  return std::bit_cast<Block>(moved < static_cast<int8_t>(INT8_MIN + 1 + last - first));
}

// Lanes 16 to 31 are those of `b`.
template <uint8_t... lanes>
Block shuffle(Block a, Block b) {
#ifdef __clang__
  return __builtin_shufflevector(a, b, lanes...);
#else
  return __builtin_shuffle(a, b, Block{lanes...});
#endif
}

// Not zero if any lane is not.
inline uint64_t fold(Block block) {
  const auto halves = std::bit_cast<std::array<uint64_t, 2>>(block);
  return halves[0] | halves[1];
}

}  // namespace ellig::text
