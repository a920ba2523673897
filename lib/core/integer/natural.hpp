// Unsigned integers of a few 64-bit words: how to write them as constants, load and store them, and compute with them
// in constant time.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

#include "core/ct/mask.hpp"
#include "core/integer/uint128.hpp"

namespace ellig {

template <size_t N>
using Natural = std::array<uint64_t, N>;  // least significant word first
using Uint256 = Natural<4>;

// Parses lower-case hex digits, most significant first.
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

// Where word i of an integer of `count` words lies among its bytes.
template <std::endian Order>
constexpr size_t word_offset(size_t i, size_t count) {
  return 8 * (Order == std::endian::little ? i : count - 1 - i);
}

template <size_t N = 4, std::endian Order = std::endian::little>
Natural<N> load_natural(const uint8_t* bytes) {
  Natural<N> value;
  for (size_t i = 0; i < N; ++i) value[i] = load_integer<uint64_t, Order>(bytes + word_offset<Order>(i, N));
  return value;
}

template <std::endian Order = std::endian::little, size_t N>
void store_natural(uint8_t* bytes, const Natural<N>& value) {
  for (size_t i = 0; i < N; ++i) store_integer<Order>(bytes + word_offset<Order>(i, N), value[i]);
}

// Words `First` to `First + M − 1`, with zeros past the end.
template <size_t M, size_t First = 0, class Word, size_t N>
constexpr std::array<Word, M> slice(const std::array<Word, N>& a) {
  constexpr size_t count = std::min(M, N - First);
  std::array<Word, M> part{};
  UNROLLED_FOR (size_t i = 0; i < count; ++i) part[i] = a[First + i];
  return part;
}

template <size_t N>
constexpr size_t bit_length_vartime(const Natural<N>& a) {
  size_t word = N - 1;
  while (word > 0 && a[word] == 0) --word;
  return 64 * word + static_cast<size_t>(std::bit_width(a[word]));
}

template <size_t N>
constexpr uint64_t bit_of(const Natural<N>& a, size_t bit) {
  return a[bit / 64] >> bit % 64 & 1;
}

// The N words of a result, and the part that did not fit in them: a carry, a borrow, or one more word.
template <size_t N, class Word = uint64_t>
struct Overflowing {
  std::array<Word, N> value;
  Word overflow;
};

// a + b·factor
template <size_t N = 4>
[[gnu::always_inline]] constexpr Overflowing<N> add_multiple(const Natural<N>& a, const Natural<N>& b,
                                                             uint64_t factor) {
  Overflowing<N> sum{};
  UNROLLED_FOR (size_t i = 0; i < N; ++i) {
    const Uint128 word = Uint128{b[i]} * factor + a[i] + sum.overflow;
    sum.value[i] = static_cast<uint64_t>(word);
    sum.overflow = static_cast<uint64_t>(word >> 64);
  }
  return sum;
}

// Given difference = a − b − (borrow in), returns the borrow out, 0 or 1. It uses no comparison, so it also works on
// vectors of words.
template <class Word>
constexpr Word borrow_of(Word a, Word b, Word difference) {
  return ((~a & b) | (~(a ^ b) & difference)) >> 63;
}

template <size_t N = 4>
constexpr Overflowing<N> subtract(const Natural<N>& a, const Natural<N>& b) {
  Overflowing<N> difference{};
  UNROLLED_FOR (size_t i = 0; i < N; ++i) {
    difference.value[i] = a[i] - b[i] - difference.overflow;
    difference.overflow = borrow_of(a[i], b[i], difference.value[i]);
  }
  return difference;
}

template <size_t M, size_t N>
constexpr Natural<M + N> product(const Natural<M>& a, const Natural<N>& b) {
  Natural<M + N> whole{};
  Natural<M> rest{};
  UNROLLED_FOR (size_t j = 0; j < N; ++j) {
    const auto [sum, overflow] = add_multiple(rest, a, b[j]);
    whole[j] = sum[0];
    rest = slice<M, 1>(sum);
    rest[M - 1] = overflow;
  }
  std::copy(rest.begin(), rest.end(), whole.begin() + N);
  return whole;
}

template <size_t N = 4>
constexpr Natural<N> shifted_right(Natural<N> a, size_t bits) {
  UNROLLED_FOR (size_t i = 0; i < N; ++i) a[i] = a[i] >> bits | (i + 1 < N ? a[i + 1] << (64 - bits) : 0);
  return a;
}

// −1/odd modulo 2^64, by Newton's iteration.
constexpr uint64_t negated_inverse(uint64_t odd) {
  uint64_t inverse = odd;
  for (int i = 0; i < 5; ++i) inverse *= 2 - odd * inverse;
  return 0 - inverse;
}

template <size_t N>
struct Division {
  Natural<N> quotient;
  Uint256 remainder;
};

// Divides a·2^bits by the divisor, for a < divisor. It works one bit at a time, and is meant for computing constants.
template <size_t N = 1>
constexpr Division<N> divide_shifted_vartime(const Uint256& a, size_t bits, const Uint256& divisor) {
  Division<N> result{{}, a};
  while (bits-- > 0) {
    const auto [doubled, carry] = add_multiple({}, result.remainder, 2);
    const auto [reduced, borrow] = subtract(doubled, divisor);
    result.remainder = carry == borrow ? reduced : doubled;
    if (carry == borrow && bits < 64 * N) result.quotient[bits / 64] |= uint64_t{1} << bits % 64;
  }
  return result;
}

}  // namespace ellig
