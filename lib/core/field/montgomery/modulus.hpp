// An odd modulus of up to 256 bits, cut into limbs for Montgomery's multiplication with R = 2^(limbs·width).
#pragma once

#include "core/lanes/lanes.hpp"

namespace ellig {

// Splits a number into signed digits of `Width` bits, so that multiplying by it is cheap. The standard primes have long
// runs of ones, and a negative digit turns such a run into zero digits, which need no multiplication. A lowest digit of
// −1 needs none either, since in a reduction it only clears the bits that are about to be shifted out.
template <size_t Count, size_t Width, bool NegativeDigits>
constexpr std::array<int64_t, Count> recode(Natural<5> number) {
  constexpr uint64_t mask = (uint64_t{1} << Width) - 1;
  std::array<int64_t, Count> digits{};
  uint64_t carry = 0;
  for (size_t i = 0; i < Count; ++i) {
    const uint64_t value = (number[0] & mask) + carry;
    number = shifted_right(number, Width);
    carry = value > mask || (i == 0 && value == mask) || (NegativeDigits && value != 0 && (number[0] & mask) == mask);
    digits[i] = static_cast<int64_t>(value - (carry << Width));
  }
  return digits;
}

constexpr uint64_t magnitude_of(int64_t digit) { return static_cast<uint64_t>(digit < 0 ? -digit : digit); }

template <class Prime, size_t Width, bool NegativeDigits>
struct Modulus {
  static_assert(Prime::modulus[0] % 2 == 1 && bit_length_vartime(Prime::modulus) > 248);

  static constexpr size_t width = Width;
  static constexpr size_t limbs = 256 / Width + 1;
  static constexpr uint64_t mask = (uint64_t{1} << Width) - 1;
  static_assert(limbs * width >= 260);

  static constexpr uint64_t limb(size_t i) { return bit_field(Prime::modulus, i * width, width); }

  static constexpr uint64_t negated_inverse = ellig::negated_inverse(limb(0)) & mask;

  // The digits of p, and of its multiple whose lowest digit is −1.
  using Digits = std::array<int64_t, limbs + 1>;
  static constexpr Digits digits = recode<limbs + 1, Width, NegativeDigits>(slice<5>(Prime::modulus));
  static constexpr Digits multiple_digits =
      recode<limbs + 1, Width, NegativeDigits>(product(Prime::modulus, Natural<1>{negated_inverse}));

  static constexpr uint64_t magnitude(size_t i) { return magnitude_of(digits[i]); }

  // How many products of numbers below 2p can be summed, with a result below 2p.
  static constexpr size_t most_products = size_t{1} << (limbs * width - bit_length_vartime(Prime::modulus) - 3);
};

template <class Prime>
inline constexpr Uint256 two_to_512 =
    divide_shifted_vartime({0, 0, 0, uint64_t{1} << 56}, 264, Prime::modulus).remainder;

// Returns a·2^bits modulo p, for a constant a below p. Shifting one bit at a time would take the compiler seconds, so
// each 256 bits are done in one step, as a Montgomery product with 2^512.
template <class Prime>
constexpr Uint256 shifted_constant(Uint256 a, size_t bits) {
  constexpr Natural<9> p = slice<9>(Prime::modulus);
  for (; bits >= 256; bits -= 256) {
    Natural<9> sum = slice<9>(product(a, two_to_512<Prime>));
    for (int i = 0; i < 4; ++i) sum = slice<9, 1>(add_multiple(sum, p, sum[0] * negated_inverse(p[0])).value);
    const auto [reduced, is_less] = subtract(sum, p);
    a = slice<4>(is_less == 1 ? sum : reduced);
  }
  return divide_shifted_vartime(a, bits, Prime::modulus).remainder;
}

// The two operands of one product in a sum of products.
template <class Limbs>
struct Factors {
  const Limbs &a, &b;
};

}  // namespace ellig
