// The addition chain that inversions and roots share, in every field.
#pragma once

#include <cstddef>

namespace ellig {

// a^(2^Count − 1)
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

}  // namespace ellig
