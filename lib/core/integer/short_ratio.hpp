// Writes a public number, modulo another, as a ratio of two numbers of half the length. The extended Euclidean
// algorithm gives them when it is stopped half way.
#pragma once

#include <algorithm>
#include <utility>

#include "core/lanes/lanes.hpp"

namespace ellig {

// numerator ≡ ±denominator·h, where `denominator` is odd.
struct ShortRatio {
  Uint256 numerator, denominator;
  bool negative;
};

// Steps of Euclid's algorithm, which take (a, b) to (aa·a − ab·b, bb·b − ba·a).
struct EuclidSteps {
  uint64_t aa = 1, ab = 0, ba = 0, bb = 1;
};

// Lehmer's method: runs Euclid's algorithm on just the leading 63 bits of two numbers a ≥ b, and returns the steps
// taken. It stops before a remainder falls below `floor`, which is at least 2^32. The remainders then exceed the
// factors, so applying the same steps to the full numbers cannot make them negative. To guarantee progress it always
// takes one step, if necessary with too small a quotient.
inline EuclidSteps leading_steps_vartime(uint64_t a, uint64_t b, uint64_t floor) {
  if (a % b < floor) return {.ab = std::max<uint64_t>(1, a / (b + 1))};
  EuclidSteps steps;
  while (a % b >= floor) {
    steps.aa += a / b * steps.ba;
    steps.ab += a / b * steps.bb;
    a %= b;
    if (b % a < floor) break;
    steps.ba += b / a * steps.aa;
    steps.bb += b / a * steps.ab;
    b %= a;
  }
  return steps;
}

// x·p − y·q, where p and q have opposite signs.
inline ShortRatio combine(uint64_t x, const ShortRatio& p, uint64_t y, const ShortRatio& q) {
  const auto times = [](uint64_t factor, const Uint256& a) { return add_multiple({}, a, factor).value; };
  return {subtract(times(x, p.numerator), times(y, q.numerator)).value,
          add_multiple(times(x, p.denominator), q.denominator, y).value, p.negative};
}

// Requires h < modulus. The two numbers nearly always have about 128 bits. In rare cases `numerator` is longer, which
// is slower but still correct.
inline ShortRatio short_ratio_vartime(const Uint256& h, const Uint256& modulus) {
  ShortRatio larger{modulus, {0}, true};
  ShortRatio smaller{h, {1}, false};
  while (bit_length_vartime(smaller.numerator) > 128) {
    const size_t shift = bit_length_vartime(larger.numerator) - 63;
    const uint64_t divisor = bit_field(smaller.numerator, shift, 63);
    if (divisor == 0) break;  // the quotient is huge, which random input never causes; settle for a longer ratio
    const uint64_t floor = uint64_t{1} << (128 - std::min<size_t>(shift, 96));
    const auto [aa, ab, ba, bb] = leading_steps_vartime(bit_field(larger.numerator, shift, 63), divisor, floor);
    const ShortRatio reduced = combine(aa, larger, ab, smaller);
    smaller = combine(bb, smaller, ba, larger);
    larger = reduced;
    if (subtract(larger.numerator, smaller.numerator).overflow != 0) std::swap(larger, smaller);
  }
  return smaller.denominator[0] % 2 == 1 ? smaller : larger;  // they are coprime, so one is odd
}

}  // namespace ellig
