// Helpers from which the back ends build their carryless multiplication.
#pragma once

#include <array>

#include "core/ct/mask.hpp"

namespace ellig {

// The carryless square of a word whose upper half is empty: bit i moves to bit 2i.
template <class Word>
[[gnu::always_inline]] inline Word spread_bits(Word word) {
  UNROLLED_FOR (size_t stage = sizeof(Word) == 8 ? 5 : 4; stage > 0; --stage) {
    const size_t distance = size_t{1} << (stage - 1);
    word = (word | word << distance) & ~Word{0} / ((Word{1} << distance) + 1);
  }
  return word;
}

// Carryless multiplication for vector units, where one instruction multiplies either the even or the odd 64-bit lanes.
//
// Unit is a back end's lanes, with two more functions. carryless_lanes<Parity>(a, b) returns the 128-bit products of
// the lanes of that parity. interleave<Parity>(a, b) returns those lanes of a and of b alternately.
template <class Unit>
struct PairedCarryless : Unit {
  using Word = typename Unit::Word;

  struct Product {
    Word even, odd;

    friend Product operator^(const Product& a, const Product& b) { return {a.even ^ b.even, a.odd ^ b.odd}; }
  };

  static Product carryless(Word a, Word b) {
    return {Unit::template carryless_lanes<0>(a, b), Unit::template carryless_lanes<1>(a, b)};
  }
  static Product carryless_square(Word a) { return carryless(a, a); }

  static std::array<Word, 2> halves(const Product& product) {
    return {Unit::template interleave<0>(product.even, product.odd),
            Unit::template interleave<1>(product.even, product.odd)};
  }
};

}  // namespace ellig
