// What ML-KEM needs from a back end, which uses vector registers in two ways. For hashes and long integers, each 64-bit
// lane of a Word holds a separate computation, as on the curves. For polynomials, one polynomial fills several vectors
// of 16-bit lanes (Coefficients), with its coefficients in their natural order.
#pragma once

#include "core/lanes/lanes.hpp"

namespace ellig::mlkem {

// The lanes of Coefficients are signed, and + and − on them must not overflow. A pair means lanes 2i and 2i + 1, and a
// Sums has one 32-bit lane for each pair. backend/portable/ring.hpp defines each of these functions in plain C++.
template <class L>
concept CoefficientLanes = requires(typename L::Coefficients a, typename L::Sums sums, const int16_t* values) {
  { L::width } -> std::convertible_to<size_t>;
  L::hide(a);                    // the same value, behind an optimiser barrier
  L::load(values);               //
  L::repeat(*values);            //
  L::multiply_low(a, a);         // the low half of each product
  L::multiply_high(a, a);        // and the high half
  L::subtract_product(a, a, a);  // a − b·c modulo 2^16
  L::multiply_pairs(a, a);       // a₀·b₀ + a₁·b₁
  L::swap_pairs(a);              //
  L::halves(sums, sums);         // the low halves of two Sums as pairs, and their high halves
  L::zip(a, a);                  // interleaves the pairs of the two vectors
  L::unzip(a, a);                // the inverse of zip
};

// Quads have 64 bits for each four coefficients. The lanes also name their Limbs, from limbs.hpp.
template <class L>
concept RingLanes = Lanes<L> && CoefficientLanes<L> &&
    requires(typename L::Coefficients a, typename L::Quads quads, std::array<typename L::Word, lane_count<L>> square,
             uint8_t* bytes, int16_t* values) {
  L::multiply_high_unsigned(a, a);
  L::below(a, uint16_t{});                     // a bit mask of the lanes that, as unsigned, are below a bound
  L::compact(values, a, uint32_t{});           // stores the lanes in a public mask, then junk; returns their count
  L::template load_fields<48>(bytes);          // one field of this many bits into each quad, with junk above it
  L::template store_fields<48>(bytes, quads);  // the inverse; the bits above each field must be zero
  L::multiply(square[0], square[0]);           // the product of the low 32 bits of each lane
  L::repeat_halves(uint32_t{});                // this value in the low 32 bits of each lane, for multiply
  L::transpose(square);
};

// An address for each lane.
template <class L, class Byte>
using Rows = std::array<Byte*, lane_count<L>>;

// Loads a square of 64-bit words, with as many from each row as there are lanes, and transposes it. Word k of the
// result holds the k-th word of every row.
template <class L>
[[gnu::always_inline]] inline auto load_square(const Rows<L, const uint8_t>& rows, size_t offset) {
  std::array<typename L::Word, lane_count<L>> square;
  UNROLLED_FOR (size_t i = 0; i < square.size(); ++i) std::memcpy(&square[i], rows[i] + offset, sizeof square[i]);
  L::transpose(square);
  return square;
}

template <class L>
[[gnu::always_inline]] inline void store_square(const Rows<L, uint8_t>& rows, size_t offset,
                                                const typename L::Word* words) {
  std::array<typename L::Word, lane_count<L>> square;
  UNROLLED_FOR (size_t i = 0; i < square.size(); ++i) square[i] = words[i];
  L::transpose(square);
  UNROLLED_FOR (size_t i = 0; i < square.size(); ++i) std::memcpy(rows[i] + offset, &square[i], sizeof square[i]);
}

}  // namespace ellig::mlkem
