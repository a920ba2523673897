// The integers modulo a prime, for a call with one record: four full 64-bit words, in Montgomery form with R = 2^256.
#pragma once

#include "core/field/montgomery/element.hpp"
#include "core/field/pseudo_mersenne/saturated.hpp"

namespace ellig {

// For primes of these two shapes, secp256k1's and P-256's, the multiple of p in a reduction step takes only one word
// product.
template <class Prime>
concept IsJustBelowR = bit_length_vartime(subtract({}, Prime::modulus).value)
<= 64;
template <class Prime>
concept EndsIn96Ones = slice<3>(Prime::modulus)
== Natural<3>{UINT64_MAX, UINT32_MAX};

// An element is always fully reduced, below p, so this form needs no weights.
template <class Prime, SaturatedLanes Backend>
requires IsJustBelowR<Prime> || EndsIn96Ones<Prime>
struct Residue<Prime, Backend, 1> {
  using P = Prime;
  using L = Backend;

  Words<L> words;

  static constexpr Residue constant(const Uint256& value) { return {broadcast<L>(shifted_constant<P>(value, 256))}; }
  static constexpr Residue constant(uint64_t value) { return constant(Uint256{value}); }
  static const Residue& one() { return held_as_two_to<256>(); }

  // These reduce any integer of 256 bits, or of 512. That works because one operand of a multiplication may be any
  // 256-bit integer.
  static Residue from_words(const Words<L>& a) { return Residue{a} * held_as_two_to<512>(); }
  static Residue from_words(const Words<L>& low, const Words<L>& high) {
    return from_words(low) + Residue{high} * held_as_two_to<768>();
  }

  // Precomputed tables hold a·2^260 mod p, as they do for every back end.
  static Residue from_stored(const Words<L>& a) { return Residue{a} * held_as_two_to<252>(); }
  [[nodiscard]] Words<L> stored() const { return (*this * held_as_two_to<260>()).words; }

  // The sum is at least p exactly when adding R − p to it overflows 256 bits.
  [[gnu::always_inline]] friend Residue operator+(const Residue& a, const Residue& b) {
    const auto [sum, carry] = L::sum(a.words, b.words, 0);
    const auto [less_p, is_large] = L::sum(sum, broadcast<L>(complement), carry);
    return {L::choose(is_large, less_p, sum)};
  }

  [[gnu::always_inline]] friend Residue operator-(const Residue& a, const Residue& b) {
    const auto [difference, borrow] = L::difference(a.words, b.words);
    return {L::choose(borrow, L::difference(difference, broadcast<L>(complement)).value, difference)};
  }

  [[gnu::always_inline]] friend Residue operator-(const Residue& a) { return Residue{} - a; }
  [[gnu::always_inline]] friend Residue twice(const Residue& a) { return a + a; }

  template <uint64_t Factor>
  [[gnu::always_inline]] friend Residue scale(const Residue& a) {
    if constexpr (Factor == 1) {
      return a;
    } else {
      return Factor % 2 == 1 ? twice(scale<Factor / 2>(a)) + a : twice(scale<Factor / 2>(a));
    }
  }

  friend Residue operator*(const Residue& a, const Residue& b) { return reduced(whole_product<L>(a.words, b.words)); }
  friend Residue square(const Residue& a) { return reduced(L::whole_square(a.words)); }
  friend Residue sum_of_products(const Residue& a, const Residue& b, const Residue& c, const Residue& d) {
    return a * b + c * d;
  }

  [[gnu::noinline]] friend Residue square(Residue a, size_t count) {
    for (size_t i = 0; i < count; ++i) a = square(a);
    return a;
  }
  friend Pair<Residue> square(const Pair<Residue>& a, size_t count) {
    return {{square(a.items[0], count), square(a.items[1], count)}};
  }

  friend Words<L> to_words(const Residue& a) { return over_r(a.words); }
  friend Mask<L> is_zero(const Residue& a) { return ellig::is_zero<L>(a.words); }

 private:
  static constexpr Uint256 p = P::modulus;
  static constexpr Uint256 complement = subtract({}, p).value;

  template <size_t Bits>
  static const Residue& held_as_two_to() {
    static constexpr Residue value{broadcast<L>(shifted_constant<P>({1}, Bits))};
    return value;
  }

  // Divides a 512-bit product by R. The low half divided by R is at most p, and the high half is below p, so one
  // modular addition finishes it.
  [[gnu::always_inline]] static Residue reduced(const std::array<typename L::Word, 8>& whole) {
    return Residue{over_r(slice<4>(whole))} + Residue{slice<4, 4>(whole)};
  }

  [[gnu::always_inline]] static Words<L> over_r(Words<L> a) {
    UNROLLED_FOR (size_t i = 0; i < 4; ++i) a = over_word(a);
    return a;
  }

  // Returns (a + mp)/2^64, where m is chosen to make the division exact.
  [[gnu::always_inline]] static Words<L> over_word(const Words<L>& a) {
    constexpr uint64_t factor = negated_inverse(p[0]);
    const auto m = a[0] * factor;
    if constexpr (IsJustBelowR<P>) {  // mp = mR − m·complement
      return L::difference({a[1], a[2], a[3], m}, {L::product(m, complement[0])[1]}).value;
    } else {  // mp = 2^192·m·p₃ + 2^96·m − m
      const auto [low, high] = L::product(m, p[3]);
      return L::sum({a[1], a[2], a[3], high}, {m << 32, m >> 32, low}, 0).value;
    }
  }
};

}  // namespace ellig
