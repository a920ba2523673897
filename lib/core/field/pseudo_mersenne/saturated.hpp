// GF(2^bits − c) for a call with one record, in four full 64-bit words. A multiplication takes 16 word products, where
// five limbs take 25. This suits a CPU with fast add-with-carry instructions.
#pragma once

#include "core/field/pseudo_mersenne/element.hpp"

namespace ellig {

// A back end with arithmetic on integers of four words.
template <class L>
concept SaturatedLanes = Lanes<L> && requires(Words<L> a, typename L::Word word) {
  { L::sum(a, a, word) } -> std::same_as<Overflowing<4, typename L::Word>>;  // `word` is added to the overflow
  { L::difference(a, a) } -> std::same_as<Overflowing<4, typename L::Word>>;
  { L::multiple(a, word) } -> std::same_as<Overflowing<4, typename L::Word>>;
  { L::whole_square(a) } -> std::same_as<std::array<typename L::Word, 8>>;
  { L::product(word, word) } -> std::same_as<std::array<typename L::Word, 2>>;
  { L::choose(word, a, a) } -> std::same_as<Words<L>>;  // the second operand if `word` is 0, else the first
};

template <SaturatedLanes L>
[[gnu::always_inline]] inline std::array<typename L::Word, 8> whole_product(const Words<L>& a, const Words<L>& b) {
  Words<L> low;
  Words<L> high{};
  UNROLLED_FOR (size_t j = 0; j < 4; ++j) {
    const auto term = L::multiple(a, b[j]);
    const auto [row, top] = j == 0 ? term : L::sum(term.value, high, term.overflow);
    low[j] = row[0];
    high = {row[1], row[2], row[3], top};
  }
  return {low[0], low[1], low[2], low[3], high[0], high[1], high[2], high[3]};
}

// An element is any 256-bit integer, not necessarily below p. Every sum is folded back into 256 bits at once, so this
// form needs no weights.
template <class Prime, SaturatedLanes Backend>
struct Fp<Prime, Backend, 1> {
  using P = Prime;
  using L = Backend;
  using FiveWords = Overflowing<4, typename L::Word>;

  Words<L> words;

  static constexpr Fp from_words(const Words<L>& a) { return {{a[0], a[1], a[2], a[3] & top_mask}}; }
  static constexpr Fp constant(const Uint256& value) { return {broadcast<L>(value)}; }
  static constexpr Fp constant(uint64_t value) { return {{value}}; }
  static constexpr Fp one() { return {{1}}; }
  static Fp from_stored(const Words<L>& a) { return {a}; }
  [[nodiscard]] Words<L> stored() const { return to_words(*this); }

  [[gnu::always_inline]] friend Fp operator+(const Fp& a, const Fp& b) { return folded(L::sum(a.words, b.words, 0)); }

  [[gnu::always_inline]] friend Fp operator-(const Fp& a, const Fp& b) {
    const auto [difference, borrow] = L::difference(a.words, b.words);
    auto [result, again] = L::difference(difference, {borrow * fold});
    result[0] -= again * fold;  // after a second borrow the result is just below 2^256, so this cannot borrow
    return {result};
  }

  [[gnu::always_inline]] friend Fp operator-(const Fp& a) { return Fp{} - a; }
  [[gnu::always_inline]] friend Fp twice(const Fp& a) { return a + a; }

  friend Fp operator*(const Fp& a, const Fp& b) { return reduced(whole_product<L>(a.words, b.words)); }

  friend Fp square(const Fp& a) { return reduced(L::whole_square(a.words)); }

  [[gnu::noinline]] friend Fp square(Fp a, size_t count) {
    for (size_t i = 0; i < count; ++i) a = square(a);
    return a;
  }
  friend Pair<Fp> square(const Pair<Fp>& a, size_t count) {
    return {{square(a.items[0], count), square(a.items[1], count)}};
  }

  template <uint64_t Factor>
  [[gnu::always_inline]] friend Fp scale(const Fp& a) {
    static_assert(Factor < 1 << 20);
    return folded(L::multiple(a.words, Factor));
  }

  // Folding the bits above the prime's leaves a value below 2p.
  friend Words<L> to_words(const Fp& a) {
    const Words<L> value = L::sum(from_words(a.words).words, {(a.words[3] >> (P::bits - 192)) * P::c}, 0).value;
    const auto [smaller, is_less] = L::difference(value, broadcast<L>(P::modulus));
    return select(Mask<L>::from_low_bit(is_less), value, smaller);
  }

 private:
  static constexpr uint64_t fold = P::c << (256 - P::bits);  // 2^256 mod p
  static constexpr uint64_t top_mask = P::modulus[3];

  [[gnu::always_inline]] static Fp reduced(const std::array<typename L::Word, 8>& whole) {
    const auto [term, top] = L::multiple(slice<4, 4>(whole), fold);
    return folded(L::sum(term, slice<4>(whole), top));
  }

  [[gnu::always_inline]] static Fp folded(const FiveWords& number) {
    auto [result, again] = L::sum(number.value, {number.overflow * fold}, 0);
    result[0] += again * fold;  // after a second carry the result is small, so this cannot carry
    return {result};
  }
};

}  // namespace ellig
