// What ML-KEM asks of a back end. It uses its registers in two ways. Hashes and long integers have one to each lane of
// a Word, as records have on curves. A polynomial lies along the 16-bit lanes of a few Coefficients, in its own order.
#pragma once

#include "core/lanes/lanes.hpp"

namespace ellig::mlkem {

// The lanes of Coefficients are signed, and their + and − must not overflow. A pair is lanes 2i and 2i + 1, and Sums
// have 32 bits for each. backend/portable/ring.hpp defines each of these functions in plain C++.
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
  L::zip(a, a);                  // the pairs of both, in turns
  L::unzip(a, a);                // which this undoes
};

// Quads have 64 bits for each four coefficients. The lanes also name their Limbs, from limbs.hpp.
template <class L>
concept RingLanes = Lanes<L> && CoefficientLanes<L> &&
    requires(typename L::Coefficients a, typename L::Quads quads, std::array<typename L::Word, lane_count<L>> square,
             uint8_t* bytes, int16_t* values) {
  L::multiply_high_unsigned(a, a);
  L::below(a, uint16_t{});                     // a bit for each lane that, unsigned, is below a bound
  L::compact(values, a, uint32_t{});           // writes and counts the lanes that public bits name; any values follow
  L::template load_fields<48>(bytes);          // so many bits to the low end of each quad, and any bits above them
  L::template store_fields<48>(bytes, quads);  // the reverse, from quads that have no other bits
  L::multiply(square[0], square[0]);           // of the low 32 bits of each lane
  L::repeat_halves(uint32_t{});                // a Word with those 32 bits
  L::transpose(square);
};

// An address for each lane.
template <class L, class Byte>
using Rows = std::array<Byte*, lane_count<L>>;

// As many words from each row as there are lanes: the first Word has the first word of each.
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
