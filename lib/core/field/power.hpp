// The addition chains that inversions and roots share, in every field.
#pragma once

#include "core/integer/natural.hpp"

namespace ellig {

// a^(2^Count − 1). Multiplying a count by 5 takes three products, which beats doubling and adding for the counts that
// occur: 250 takes 10 in place of 12.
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

// a^Exponent. The exponent is public, and is taken in runs of ones.
template <Uint256 Exponent, class F>
[[gnu::noinline]] F power(const F& a) {
  constexpr size_t length = bit_length_vartime(Exponent);
  constexpr size_t leading = ones_below(Exponent, length);

  // An exponent from a prime 2^n − c is all ones but for its last few bits. Those take fewer products one by one than
  // a table of runs would.
  constexpr bool has_short_tail = length - leading < 8;

  // runs[k] is a^(2^(2^k) − 1). Runs of up to 32 cost 31 squarings, but an exponent that leads with 32 ones, as those
  // of P-256 and secp256k1 do, needs these anyway. In one like BN254's, runs above 4 are too rare to repay theirs.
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
    const size_t kind = std::min<size_t>(kinds, std::bit_width(ones_below(Exponent, next))) - 1;
    next -= size_t{1} << kind;
    result = square(result, end - next) * runs[kind];
  }
  return result;
}

}  // namespace ellig
