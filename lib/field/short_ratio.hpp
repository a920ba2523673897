// A public number as a ratio of two numbers half as long, by stopping Euclid's algorithm half way.
#pragma once

#include <algorithm>
#include <utility>

#include "field/lanes.hpp"

namespace ellig {

// top ≡ ±bottom·h, where `bottom` is odd.
struct ShortRatio {
  Uint256 top, bottom;
  bool negative;
};

inline size_t bit_length_vartime(const Uint256& a) {
  size_t word = a.size() - 1;
  while (word > 0 && a[word] == 0) --word;
  return 64 * word + static_cast<size_t>(std::bit_width(a[word]));
}

// For h below the modulus. The two numbers nearly always have about 128 bits; at worst `top` is longer.
inline ShortRatio short_ratio_vartime(const Uint256& h, const Uint256& modulus) {
  ShortRatio larger{modulus, {0}, true};
  ShortRatio smaller{h, {1}, false};
  while ((smaller.top[2] | smaller.top[3]) != 0) {
    // The leading bits give the quotient, or now and then a little less, which takes one more turn.
    const size_t shift = bit_length_vartime(larger.top) - 63;
    const uint64_t divisor = bit_field(smaller.top, shift, 63);
    if (divisor == 0) break;  // a quotient too large to be met by chance
    const uint64_t quotient = std::max<uint64_t>(1, bit_field(larger.top, shift, 63) / (divisor + 1));
    larger.top = subtract(larger.top, add_multiple({}, smaller.top, quotient).value).value;
    larger.bottom = add_multiple(larger.bottom, smaller.bottom, quotient).value;
    if (subtract(larger.top, smaller.top).overflow != 0) std::swap(larger, smaller);
  }
  return smaller.bottom[0] % 2 == 1 ? smaller : larger;  // the two are coprime
}

}  // namespace ellig
