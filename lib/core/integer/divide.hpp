// Division by a constant of 256 bits, in constant time.
#pragma once

#include "core/lanes/lanes.hpp"

namespace ellig {

// Barrett's method. The reciprocal is rounded down, so the estimated quotient is exact or one too small, and one
// conditional subtraction corrects it.
template <Uint256 Divisor, size_t N>
Division<N> divide(const Natural<N>& number) {
  static_assert(Divisor[3] != 0);
  static constexpr auto reciprocal = divide_shifted_vartime<N - 3>({1}, 64 * N, Divisor).quotient;
  const Natural<N> quotient = slice<N, N>(product(number, reciprocal));
  const Natural<5> rest = subtract(slice<5>(number), slice<5>(product(slice<5>(quotient), Divisor))).value;
  const auto [reduced, is_less] = subtract(rest, slice<5>(Divisor));
  return {add_multiple(quotient, {1}, 1 - is_less).value,
          slice<4>(select(Mask<ScalarLanes>::from_low_bit(is_less), rest, reduced))};
}

}  // namespace ellig
