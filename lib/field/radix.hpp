// How an element of GF(2^bits − c) is cut into limbs.
#pragma once

#include "field/lanes.hpp"

namespace ellig {

struct Prime25519 {
  static constexpr size_t bits = 255;
  static constexpr uint64_t c = 19;
  static constexpr Uint256 sqrt_minus_one = hex("2b8324804fc1df0b2b4d00993dfbd7a72f431806ad2fe478c4ee1b274a0ea0b0");
};

struct Prime1174 {
  static constexpr size_t bits = 251;
  static constexpr uint64_t c = 9;
};

// p − value, for writing constants.
template <class Prime>
constexpr Uint256 negated_constant(const Uint256& value) {
  constexpr uint64_t ones = ~uint64_t{0};
  return subtract({0 - Prime::c, ones, ones, ones >> (256 - Prime::bits)}, value).value;
}

// Limbs of nearly equal width that together span `Span` bits, at least the prime's. What passes the top comes
// back at the bottom, multiplied by `fold`.
//
// An element has *weight* W if every limb is at most W · 2^width · (1 + 1/128). Carrying gives weight 1.
template <class Prime, size_t Limbs, size_t Span = Prime::bits>
struct Radix {
  static constexpr size_t limbs = Limbs;
  static constexpr uint64_t fold = Prime::c << (Span - Prime::bits);  // 2^Span mod p

  static constexpr size_t position(size_t i) { return (Span * i + Limbs - 1) / Limbs; }
  static constexpr size_t width(size_t i) { return position(i + 1) - position(i); }
  static constexpr uint64_t mask(size_t i) { return (uint64_t{1} << width(i)) - 1; }
  static constexpr uint64_t bound(size_t i, unsigned weight) { return weight * (mask(i) + 1) / 128 * 129; }

  // Limb i of 2^Span − fold, a multiple of p.
  static constexpr uint64_t zero(size_t i) { return mask(i) - (i == 0 ? fold - 1 : 0); }
};

// For 32-bit multipliers: the fewest limbs for which fold · limb is still an operand.
template <class Prime>
using Radix32 = Radix < Prime,
      Prime::c<16 && Prime::bits <= 9 * 28 ? 9 : 10>;

// Multiplies by a small constant. Vector units lack a cheap 64-bit product, so the shifts are spelled out.
template <uint64_t Factor, class Word>
Word times(Word word) {
  if constexpr (Factor == 1) {
    return word;
  } else if constexpr (Factor % 2 == 1) {
    return times<Factor - 1>(word) + word;
  } else {
    return times<(Factor >> std::countr_zero(Factor))>(word) << std::countr_zero(Factor);
  }
}

// Moves the excess of limb i to the next.
template <class R, class Word>
[[gnu::always_inline]] inline void carry_limb(std::array<Word, R::limbs>& limbs, size_t i) {
  const Word excess = limbs[i] >> R::width(i);
  limbs[i] &= R::mask(i);
  limbs[(i + 1) % R::limbs] += i == R::limbs - 1 ? times<R::fold>(excess) : excess;
}

// Carries every limb at once. The result has weight 1 if each limb's excess, times `fold`, is under 2^width/128.
template <class R, class Word>
[[gnu::always_inline]] inline std::array<Word, R::limbs> carry(const std::array<Word, R::limbs>& a) {
  constexpr size_t top = R::limbs - 1;
  std::array<Word, R::limbs> result;
  result[0] = (a[0] & R::mask(0)) + times<R::fold>(a[top] >> R::width(top));
  UNROLLED_FOR (size_t i = 1; i <= top; ++i) result[i] = (a[i] & R::mask(i)) + (a[i - 1] >> R::width(i - 1));
  return result;
}

}  // namespace ellig
