// 256-bit integers: constants in the source, bytes in memory, and plain arithmetic in constant time.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

#include "ct/mask.hpp"

namespace ellig {

using Uint256 = std::array<uint64_t, 4>;  // least significant word first
__extension__ using Uint128 = unsigned __int128;

// Digits in the usual order, most significant first.
consteval Uint256 hex(std::string_view digits) {
  Uint256 result{};
  size_t bit = 4 * digits.size();
  for (const char digit : digits) {
    bit -= 4;
    result.at(bit / 64) |= static_cast<uint64_t>(digit <= '9' ? digit - '0' : digit - 'a' + 10) << bit % 64;
  }
  return result;
}

// Converts between this machine's byte order and the given one.
template <std::endian Order, class T>
T in_byte_order(T value) {
  if constexpr (Order == std::endian::native) {
    return value;
  } else if constexpr (sizeof(T) == 8) {
    return __builtin_bswap64(value);
  } else {
    return __builtin_bswap32(value);
  }
}

template <class T = uint64_t, std::endian Order = std::endian::little>
T load_integer(const uint8_t* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return in_byte_order<Order>(value);
}

template <std::endian Order = std::endian::little, class T>
void store_integer(uint8_t* bytes, T value) {
  value = in_byte_order<Order>(value);
  std::memcpy(bytes, &value, sizeof value);
}

// Up to 32 little-endian bytes, in whole words.
inline Uint256 load_uint256(std::span<const uint8_t> bytes) {
  Uint256 value{};
  for (size_t i = 0; i < bytes.size() / 8; ++i) value[i] = load_integer(&bytes[8 * i]);
  return value;
}

inline void store_uint256(std::span<uint8_t> bytes, const Uint256& value) {
  for (size_t i = 0; i < value.size(); ++i) store_integer(&bytes[8 * i], value[i]);
}

// A 256-bit result, and what passed its top: a carry, a borrow, or a fifth word.
struct Overflowing {
  Uint256 value;
  uint64_t overflow;
};

// a + b·factor
constexpr Overflowing add_multiple(const Uint256& a, const Uint256& b, uint64_t factor) {
  Overflowing sum{};
  UNROLLED_FOR (size_t i = 0; i < a.size(); ++i) {
    const Uint128 word = Uint128{b[i]} * factor + a[i] + sum.overflow;
    sum.value[i] = static_cast<uint64_t>(word);
    sum.overflow = static_cast<uint64_t>(word >> 64);
  }
  return sum;
}

constexpr Overflowing subtract(const Uint256& a, const Uint256& b) {
  Overflowing difference{};
  UNROLLED_FOR (size_t i = 0; i < a.size(); ++i) {
    const uint64_t word = a[i] - b[i] - difference.overflow;
    difference.value[i] = word;
    difference.overflow = ((~a[i] & b[i]) | (~(a[i] ^ b[i]) & word)) >> 63;
  }
  return difference;
}

}  // namespace ellig
