// How an element of GF(2^bits − c) is cut into limbs.
#pragma once

#include "core/lanes/lanes.hpp"

namespace ellig {

template <size_t Bits, uint64_t C>
struct PseudoMersennePrime {
  static_assert(Bits > 192 && Bits < 256 && C < 32, "limbs, folds and the spare top bit assume this");

  static constexpr size_t bits = Bits;
  static constexpr uint64_t c = C;
  static constexpr Uint256 modulus{0 - C, ~uint64_t{0}, ~uint64_t{0}, ~uint64_t{0} >> (256 - Bits)};
};

// Limbs of nearly equal width that together span `Span` bits, at least as many as the prime has. Since 2^Span ≡ fold
// modulo p, a carry out of the top limb is multiplied by `fold` and added to the bottom one.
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

  // Whether limbs of this weight fit their Words, and one round of carries gives weight 1.
  static constexpr bool can_carry(unsigned weight) {
    return weight <= UINT64_MAX / bound(0, 1) && 2 * uint64_t{weight} * fold < mask(Limbs - 1) / 128;
  }

  // Limb i of 2^Span − fold. That number is a multiple of p, so adding it does not change an element.
  static constexpr uint64_t zero(size_t i) { return mask(i) - (i == 0 ? fold - 1 : 0); }

  // How many copies of `zero` it takes to exceed, in every limb, any element of this weight.
  static constexpr auto zeros_above(auto weight) { return weight + 1 + (weight >> 6); }

  // Limb i of a − b. Enough copies of `zero` are added that the limb cannot go negative.
  template <class Word>
  [[gnu::always_inline]] static Word difference(size_t i, const Word& a, const Word& b, auto weight_of_b) {
    return a + zeros_above(weight_of_b) * zero(i) - b;
  }
};

// The radix for a 32-bit multiplier: the fewest limbs for which fold·limb still fits in 32 bits.
template <class Prime>
using Radix32 = Radix<Prime, (16 > Prime::c && 9 * 28 >= Prime::bits) ? 9 : 10>;

// Moves the excess of limb i to the next.
template <class R, class Word>
[[gnu::always_inline]] inline void carry_limb(std::array<Word, R::limbs>& limbs, size_t i) {
  const Word excess = limbs[i] >> R::width(i);
  limbs[i] &= R::mask(i);
  limbs[(i + 1) % R::limbs] += i == R::limbs - 1 ? times<R::fold>(excess) : excess;
}

// Carries out of every limb in parallel. The limbs may still exceed their widths slightly, which weight 1 allows.
template <class R, Lanes L, class Word>
[[gnu::always_inline]] inline std::array<Word, R::limbs> carry(const std::array<Word, R::limbs>& a) {
  constexpr size_t top = R::limbs - 1;
  std::array<Word, R::limbs> result;
  const Word excess = a[top] >> R::width(top);
  if constexpr (requires { L::add_low_product(excess, excess, excess); }) {
    result[0] = L::add_low_product(a[0] & R::mask(0), excess, broadcast<L>(R::fold));
  } else {
    result[0] = (a[0] & R::mask(0)) + times<R::fold>(excess);
  }
  UNROLLED_FOR (size_t i = 1; i <= top; ++i) result[i] = (a[i] & R::mask(i)) + (a[i - 1] >> R::width(i - 1));
  return result;
}

}  // namespace ellig
