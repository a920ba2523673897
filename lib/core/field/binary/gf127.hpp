// GF(2^127) = GF(2)[z]/(z^127 + z^63 + 1) in lanes.
#pragma once

#include "core/field/power.hpp"
#include "core/lanes/lanes.hpp"

namespace ellig {

// L::carryless(a, b) gives the 128-bit carryless products of two Words, in whatever layout the CPU makes them.
// Products can be added with ^, and L::halves(product) gives their low and high Words.
template <class L>
concept BinaryLanes = Lanes<L> && requires(typename L::Word word) {
  { L::halves(L::carryless(word, word) ^ L::carryless_square(word)) } -> std::same_as<std::array<typename L::Word, 2>>;
};

// An element is any polynomial of 128 bits, so it has two representations. Products are reduced modulo z times the
// modulus, by z^128 = z^64 + z, because that moves whole words.
template <Lanes Backend>
struct Gf127 {
  using L = Backend;
  typename L::Word low, high;

  static Gf127 from_words(typename L::Word low, typename L::Word high) { return {low, high}; }
  static constexpr Gf127 constant(const Uint256& bits) { return {broadcast<L>(bits[0]), broadcast<L>(bits[1])}; }
  static constexpr Gf127 one() { return constant({1}); }

  [[nodiscard]] std::array<typename L::Word, 2> words() const { return {low, high}; }

  friend Gf127 operator+(const Gf127& a, const Gf127& b) { return {a.low ^ b.low, a.high ^ b.high}; }
};

// A product not yet reduced, as Karatsuba's three parts. Sums of products share one reduction.
template <BinaryLanes L>
struct Gf127Product {
  using Part = decltype(L::carryless_square(typename L::Word{}));
  Part lows, highs, sums;

  friend Gf127Product operator+(const Gf127Product& a, const Gf127Product& b) {
    return {a.lows ^ b.lows, a.highs ^ b.highs, a.sums ^ b.sums};
  }
};

template <BinaryLanes L>
[[gnu::always_inline]] inline Gf127Product<L> wide_product(const Gf127<L>& a, const Gf127<L>& b) {
  return {L::carryless(a.low, b.low), L::carryless(a.high, b.high), L::carryless(a.low ^ a.high, b.low ^ b.high)};
}

// Reduces w0 + w1·z^64 + w2·z^128 + w3·z^192, of degree below 255.
template <Lanes L, class Word>
[[gnu::always_inline]] inline Gf127<L> fold_words(Word w0, Word w1, Word w2, Word w3) {
  const Word top = w2 ^ w3;
  return {w0 ^ (top + top), w1 ^ (w3 + w3) ^ top ^ (top >> 63)};
}

template <BinaryLanes L>
[[gnu::always_inline]] inline Gf127<L> reduce(const Gf127Product<L>& product) {
  const auto low = L::halves(product.lows);
  const auto high = L::halves(product.highs);
  const auto sum = L::halves(product.sums);
  const auto shared = low[1] ^ high[0];
  return fold_words<L>(low[0], shared ^ low[0] ^ sum[0], shared ^ high[1] ^ sum[1], high[1]);
}

template <BinaryLanes L>
[[gnu::always_inline]] inline Gf127<L> operator*(const Gf127<L>& a, const Gf127<L>& b) {
  return reduce(wide_product(a, b));
}

template <BinaryLanes L>
[[gnu::always_inline]] inline Gf127<L> square(const Gf127<L>& a) {
  const auto low = L::halves(L::carryless_square(a.low));
  const auto high = L::halves(L::carryless_square(a.high));
  return fold_words<L>(low[0], low[1], high[0], high[1]);
}

// A linear map over GF(2), stored as the image of each z^i for i < 128, in two words. The build computes these tables.
using BitMatrix = std::array<uint64_t, 256>;
extern const BitMatrix squaring_31_times, squaring_63_times;

template <Lanes L>
[[gnu::noinline]] Gf127<L> image_under(const BitMatrix& matrix, const Gf127<L>& a) {
  const auto words = a.words();
  std::array<Gf127<L>, 2> sums{};
  for (size_t i = 0; i < 64; ++i) {
    UNROLLED_FOR (size_t k = 0; k < 2; ++k) {
      const auto row = Gf127<L>::constant({matrix[128 * k + 2 * i], matrix[128 * k + 2 * i + 1]});
      sums[k] = sums[k] + keep(Mask<L>::from_low_bit(words[k] >> i), row);
    }
  }
  return sums[0] + sums[1];
}

// Returns a^(2^count). Squarings cannot overlap, so the two long runs in an inversion are faster as precomputed
// matrices. The scalar back end cannot use the matrices, because the build runs it to compute them.
template <BinaryLanes L>
[[gnu::noinline]] Gf127<L> square(Gf127<L> a, size_t count) {
  if constexpr (!std::is_integral_v<typename L::Word>) {
    if (count == 31 || count == 63) return image_under(count == 31 ? squaring_31_times : squaring_63_times, a);
  }
  for (size_t i = 0; i < count; ++i) a = square(a);
  return a;
}

// a·z^Shift, for a shift below 64.
template <size_t Shift, Lanes L>
Gf127<L> times_z(const Gf127<L>& a) {
  const auto top = a.high >> (64 - Shift);
  return {(a.low << Shift) ^ (top + top), (a.high << Shift) ^ (a.low >> (64 - Shift)) ^ top};
}

// The two words of the unique representation, whose degree is below 127.
template <Lanes L>
std::array<typename L::Word, 2> canonical(const Gf127<L>& a) {
  const auto [low, high] = a.words();
  const auto top = high >> 63;
  return {low ^ top ^ (top << 63), high ^ (top << 63)};
}

template <Lanes L>
Mask<L> is_zero(const Gf127<L>& a) {
  const auto [low, high] = canonical(a);
  return Mask<L>::is_zero(low | high);
}

// The constant term. With this modulus it is also the trace.
template <Lanes L>
Mask<L> low_bit(const Gf127<L>& a) {
  const auto [low, high] = a.words();
  return Mask<L>::from_low_bit(low ^ (high >> 63));
}

template <Lanes L>
Gf127<L> plus_bit(const Gf127<L>& a, Mask<L> bit) {
  return a + Gf127<L>::from_words(bit.bit(), typename L::Word{});
}

template <Lanes L>
Gf127<L> with_low_bit(const Gf127<L>& a, Mask<L> bit) {
  return plus_bit(a, low_bit(a) ^ bit);
}

// Bits 0, 2, 4, … of a word, side by side.
template <class Word>
Word even_bits(Word word) {
  constexpr std::array<uint64_t, 5> masks{0x3333333333333333, 0x0f0f0f0f0f0f0f0f, 0x00ff00ff00ff00ff,
                                          0x0000ffff0000ffff, 0x00000000ffffffff};
  word &= 0x5555555555555555;
  UNROLLED_FOR (size_t i = 0; i < masks.size(); ++i) word = (word | word >> (1U << i)) & masks[i];
  return word;
}

// With a = even(z)² + z·odd(z)², the root is even + √z·odd, and √z = z^64 + z^32.
template <Lanes L>
Gf127<L> sqrt(const Gf127<L>& a) {
  const auto [low, high] = a.words();
  const auto even = even_bits(low) | even_bits(high) << 32;
  const auto odd = even_bits(low >> 1) | even_bits(high >> 1) << 32;
  return Gf127<L>::from_words(even ^ (odd << 32), odd ^ (odd >> 32));
}

// a^(2^127 − 2), by Itoh and Tsujii's method; so 1/0 = 0.
template <BinaryLanes L>
Gf127<L> invert(const Gf127<L>& a) {
  return square(power_of_ones<126>(a));
}

}  // namespace ellig
