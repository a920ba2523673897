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

// Not zero if any lane is not.
inline uint64_t fold(Block block) {
  const auto halves = std::bit_cast<std::array<uint64_t, 2>>(block);
  return halves[0] | halves[1];
}

inline uint8_t or_of_lanes(Block block) {
  uint64_t bits = fold(block);
  for (const unsigned shift : {32U, 16U, 8U}) bits |= bits >> shift;
  return static_cast<uint8_t>(bits);
}

// Whether any character is of the `kind`, a function from a block to a mask. Callers ask only about a text's dialect.
template <class Kind>
bool has_any(std::string_view text, const Kind& kind) {
  Block found{};
  for (size_t at = 0; at < text.size(); at += block_size) found |= kind(load_block(text.substr(at), text[at]));
  return declassify(fold(found) != 0);
}

// Look-ups in an alphabet of up to 128 characters, which touch all of it.

inline constexpr Block lane_numbers{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

// 128 if the character is not in it; a NUL may give any number from the alphabet's size up.
inline uint32_t position_in(std::string_view alphabet, char character) {
  constexpr uint8_t absent = 0x80;
  Block found{};
  for (size_t at = 0; at < alphabet.size(); at += block_size) {
    found |= equal(load_block(alphabet.substr(at), 0), character) & (lane_numbers + static_cast<uint8_t>(absent + at));
  }
  return or_of_lanes(found) ^ absent;
}

inline char character_at(std::string_view alphabet, uint32_t position) {
  Block found{};
  for (size_t at = 0; at < alphabet.size(); at += block_size) {
    found |= equal(lane_numbers, static_cast<char>(position - at)) & load_block(alphabet.substr(at), 0);
  }
  return static_cast<char>(or_of_lanes(found));
}

}  // namespace ellig::text
