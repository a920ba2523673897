// Compresses coefficients to D bits and back (equations 4.7 and 4.8 of FIPS 203), and finds the coefficients that
// compress to a given value, which Kemeleon needs.
#pragma once

#include "core/mlkem/modular.hpp"

namespace ellig::mlkem {

// ⌊(a·2^D + q/2) / q⌋ modulo 2^D, for a in [0, q). The estimate is that quotient or one less.
template <CoefficientLanes L, unsigned D, class C = typename L::Coefficients>
[[gnu::always_inline]] inline C compress(const C& a) {
  const C estimate = L::multiply_high(a << 3, L::repeat((1 << (D + 13)) / q));
  const C rest = L::subtract_product(L::multiply_low(a, L::repeat(1 << D)), estimate, L::repeat(q));
  return (estimate - negative<L>(L::repeat(q / 2) - rest)) & L::repeat((1 << D) - 1);
}

// c·q / 2^D, rounded, for c below 2^D.
template <CoefficientLanes L, unsigned D, class C = typename L::Coefficients>
[[gnu::always_inline]] inline C decompress(const C& c) {
  return (L::multiply_high(c << (15 - D), L::repeat(4 * q)) + L::repeat(1)) >> 1;
}

// The coefficients that compress to c are consecutive modulo q, and there are either `fewest` of them or one more.
template <unsigned D>
struct Preimages {
  static constexpr int16_t fewest = q >> D;

  // A random draw has draw_bits bits, and is kept only if it is below draw_bound. That is a multiple of both possible
  // counts, so the draw is uniform modulo either.
  static constexpr int common_multiple = fewest * (fewest + 1);
  static constexpr unsigned draw_bits = common_multiple < 16 ? 4 : 16;
  static constexpr uint16_t draw_bound = (1 << draw_bits) / common_multiple * common_multiple;

  // Returns preimage number (draw mod count) of c, where c has `count` preimages. The result is in [0, q).
  template <RingLanes L, class C = typename L::Coefficients>
  [[gnu::always_inline]] static C choose(const C& c, const C& draw) {
    const C start = first<L>(c);
    const C count = first<L>(c + L::repeat(1)) - start;
    const C has_more = negative<L>(L::repeat(fewest) - count);
    const C reciprocal = L::repeat(inverse<fewest>) ^ (has_more & L::repeat(inverse<fewest> ^ inverse<fewest + 1>));
    const C quotient = L::multiply_high_unsigned(draw, reciprocal);  // draw/count, or one less
    const C chosen = start + reduce_once<L>(L::subtract_product(draw, quotient, count), count);
    return chosen + (negative<L>(chosen) & L::repeat(q));
  }

 private:
  // The first preimage of c, ⌈(c − 1/2)·q / 2^D⌉, for c up to 2^D. For c = 0 it is zero or negative.
  template <RingLanes L, class C = typename L::Coefficients>
  [[gnu::always_inline]] static C first(const C& c) {
    return -L::multiply_high(L::repeat(1 << (13 - D)) - (c << (14 - D)), L::repeat(4 * q));
  }

  template <int Count>
  static constexpr auto inverse = static_cast<int16_t>(0xffff / Count);
};

}  // namespace ellig::mlkem
