// Reads a string as one big-endian integer, and splits off its lowest digits in a mixed radix. This is how field
// elements are packed into a hidden key. Written side by side, they could be recognised, because each would be below
// its modulus. As digits of one large integer, they can fill the whole range of the string.
#pragma once

#include "core/integer/divide.hpp"

namespace ellig {

// The first radix is that of the lowest digit. The `parts` of a string are its digits, 32 bytes each, followed by the
// quotient that remains. All of them are little-endian.
template <size_t Size, Uint256... Radices>
struct Digits {
  static constexpr size_t count = sizeof...(Radices);
  static constexpr size_t words = Size / 8;
  static constexpr size_t parts_size = 32 * count + Size;

  static void split(const uint8_t* string, uint8_t* parts) {
    Natural<words> number = load_natural<words, std::endian::big>(string);
    const auto take = [&](const Division<words>& division) {
      store_natural(std::exchange(parts, parts + 32), division.remainder);
      number = division.quotient;
    };
    (take(divide<Radices>(number)), ...);
    store_natural(parts, number);
  }

  // The inverse of split. Returns whether the integer fits in the string.
  static Mask<ScalarLanes> join(const uint8_t* parts, uint8_t* string) {
    constexpr std::array radices{Radices...};
    Natural<words> number = load_natural<words>(parts + 32 * count);
    uint64_t excess = 0;
    for (size_t k = count; k-- > 0;) {
      const auto whole =
          add_multiple(product(number, radices[k]), slice<words + 4>(load_natural(parts + 32 * k)), 1).value;
      number = slice<words>(whole);
      for (size_t i = words; i < whole.size(); ++i) excess |= whole[i];
    }
    store_natural<std::endian::big>(string, number);
    return Mask<ScalarLanes>::is_zero(excess);
  }
};

}  // namespace ellig
