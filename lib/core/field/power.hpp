// The addition chains that inversions and roots share, in every field.
#pragma once

#include "core/integer/natural.hpp"

namespace ellig {

// Returns a^(2^Count − 1), whose exponent is Count one bits. Besides doubling the count and adding 1 to it, the chain
// can multiply it by 5 with three products. That is shorter for the counts that occur: 250 takes 10 products instead of
// 12.
template <size_t Count, class F>
F power_of_ones(const F& a) {
  if constexpr (Count == 1) {
    return a;
  } else if constexpr (Count % 10 == 5) {
    const F fifth = power_of_ones<Count / 5>(a);
    const F two_fifths = square(fifth, Count / 5) * fifth;
    return square(square(two_fifths, Count / 5 * 2) * two_fifths, Count / 5) * fifth;
  } else if constexpr (Count % 2 == 1) {
    return square(power_of_ones<Count - 1>(a)) * a;
  } else {
    const F half = power_of_ones<Count / 2>(a);
    return square(half, Count / 2) * half;
  }
}

// The length of the run of ones that ends just below bit `end`.
constexpr size_t ones_below(const Uint256& exponent, size_t end) {
  size_t count = 0;
  while (count < end && bit_of(exponent, end - 1 - count) == 1) ++count;
  return count;
}

// Returns a^Exponent. The exponent is public, and is processed from the top, one run of one bits at a time.
template <Uint256 Exponent, class F>
[[gnu::noinline]] F power(const F& a) {
  constexpr size_t length = bit_length_vartime(Exponent);
  constexpr size_t leading = ones_below(Exponent, length);

  // An exponent that comes from a prime 2^n − c is all ones except for its last few bits. Handling those bits one by
  // one takes fewer products than building a table of runs would.
  constexpr bool has_short_tail = length - leading < 8;

  // runs[k] is a^(2^(2^k) − 1), the power for a run of 2^k ones. A table of runs up to 32 costs 31 squarings, but an
  // exponent that begins with 32 ones, as those of P-256 and secp256k1 do, needs those squarings anyway. In an
  // irregular exponent like BN254's, runs longer than 4 are too rare to be worth an entry.
  constexpr size_t kinds = has_short_tail ? 1 : leading >= 32 ? 6 : 3;
  std::array<F, kinds> runs;
  runs[0] = a;
  for (size_t k = 1; k < kinds; ++k) runs[k] = square(runs[k - 1], size_t{1} << (k - 1)) * runs[k - 1];

  constexpr size_t taken = has_short_tail ? leading : std::min(std::bit_floor(leading), size_t{1} << (kinds - 1));
  F result = runs[has_short_tail ? 0 : std::bit_width(taken) - 1];
  if constexpr (has_short_tail) result = power_of_ones<leading>(a);
  for (size_t end = length - taken, next = end; end > 0; end = next) {
    while (next > 0 && bit_of(Exponent, next - 1) == 0) --next;
    if (next == 0) return square(result, end);
    const size_t kind = std::min(kinds, static_cast<size_t>(std::bit_width(ones_below(Exponent, next)))) - 1;
    next -= size_t{1} << kind;
    result = square(result, end - next) * runs[kind];
  }
  return result;
}

}  // namespace ellig
