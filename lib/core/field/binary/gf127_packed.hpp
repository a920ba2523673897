// GF(2^127) for a call with one record, which would leave most lanes idle. Here the two words of an element share one
// 128-bit register. Any Word that is not an element, such as a mask, holds the same value in both halves.
#pragma once

#include "core/field/binary/carryless.hpp"
#include "core/field/binary/gf127.hpp"

namespace ellig {

struct RowComb;

// Unit has 128-bit Words, and supplies what PairedCarryless needs.
template <class Unit>
struct Packed : PairedCarryless<Unit> {
  using CombLayout = RowComb;
  static constexpr size_t lanes = 1;
  static constexpr size_t batch = 2;
};

template <class Unit>
struct Gf127<Packed<Unit>> {
  using L = Packed<Unit>;
  using Word = typename L::Word;
  Word both;

  static Gf127 from_words(Word low, Word high) { return {L::template interleave<0>(low, high)}; }
  static constexpr Gf127 constant(const Uint256& bits) { return {Word{bits[0], bits[1]}}; }
  static constexpr Gf127 one() { return constant({1}); }

  [[nodiscard]] std::array<Word, 2> words() const { return L::halves({both, both}); }

  friend Gf127 operator+(const Gf127& a, const Gf127& b) { return {a.both ^ b.both}; }

  // Multiplying and dividing by z^64, dropping what leaves the register.
  static Word up(Word word) { return L::template interleave<0>(Word{}, word); }
  static Word down(Word word) { return L::template interleave<1>(word, Word{}); }

  // The reduction of fold_words in gf127.hpp, on registers that hold two words each. A square has no odd powers of z,
  // so the top bits of its words are zero.
  template <bool IsSquare = false>
  static Gf127 fold(Word low, Word high) {
    const Word top = high ^ down(high);
    return {low ^ (top + top) ^ up(IsSquare ? top : top ^ top >> 63)};
  }

  template <int Half>
  static Word carryless(Word a, Word b) {
    return L::template carryless_lanes<Half>(a, b);
  }
};

template <class Unit>
struct PackedProduct {
  typename Unit::Word lows, highs, sums;

  friend PackedProduct operator+(const PackedProduct& a, const PackedProduct& b) {
    return {a.lows ^ b.lows, a.highs ^ b.highs, a.sums ^ b.sums};
  }
};

template <class Unit>
[[gnu::always_inline]] inline PackedProduct<Unit> wide_product(const Gf127<Packed<Unit>>& a,
                                                               const Gf127<Packed<Unit>>& b) {
  using F = Gf127<Packed<Unit>>;
  return {F::template carryless<0>(a.both, b.both), F::template carryless<1>(a.both, b.both),
          F::template carryless<0>(a.both ^ F::down(a.both), b.both ^ F::down(b.both))};
}

template <class Unit>
[[gnu::always_inline]] inline Gf127<Packed<Unit>> reduce(const PackedProduct<Unit>& product) {
  using F = Gf127<Packed<Unit>>;
  const auto middle = product.sums ^ product.lows ^ product.highs;
  return F::fold(product.lows ^ F::up(middle), product.highs ^ F::down(middle));
}

template <class Unit>
[[gnu::always_inline]] inline Gf127<Packed<Unit>> square(const Gf127<Packed<Unit>>& a) {
  using F = Gf127<Packed<Unit>>;
  return F::template fold<true>(F::template carryless<0>(a.both, a.both), F::template carryless<1>(a.both, a.both));
}

template <size_t Shift, class Unit>
Gf127<Packed<Unit>> times_z(const Gf127<Packed<Unit>>& a) {
  using F = Gf127<Packed<Unit>>;
  const auto spilled = a.both >> (64 - Shift);
  const auto top = F::down(spilled);
  return {(a.both << Shift) ^ (top + top) ^ F::up(spilled ^ top)};
}

}  // namespace ellig
