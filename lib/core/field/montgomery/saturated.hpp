// The integers modulo a prime for one record, in four whole words and Montgomery's form with R = 2^256.
#pragma once

#include "core/field/montgomery/element.hpp"
#include "core/field/pseudo_mersenne/saturated.hpp"

namespace ellig {

// The two shapes of prime whose multiples take only one product of words.
template <class Prime>
concept IsJustBelowR = bit_length_vartime(subtract({}, Prime::modulus).value)
<= 64;
template <class Prime>
concept EndsIn96Ones = slice<3>(Prime::modulus)
== Natural<3>{UINT64_MAX, UINT32_MAX};

// Always below p, so there are no weights.
template <class Prime, SaturatedLanes Backend>
requires IsJustBelowR<Prime> || EndsIn96Ones<Prime>
struct Residue<Prime, Backend, 1> {
  using P = Prime;
  using L = Backend;

  Words<L> words;

  static constexpr Residue constant(const Uint256& value) { return {broadcast<L>(shifted_constant<P>(value, 256))}; }
  static constexpr Residue constant(uint64_t value) { return constant(Uint256{value}); }
  static const Residue& one() { return held_as_two_to<256>(); }

  // Any integer of 256 bits, or of 512. One factor of a product may be as large as that.
  static Residue from_words(const Words<L>& a) { return Residue{a} * held_as_two_to<512>(); }
  static Residue from_words(const Words<L>& low, const Words<L>& high) {
    return from_words(low) + Residue{high} * held_as_two_to<768>();
  }

  // Tables hold a·2^260.
  static Residue from_stored(const Words<L>& a) { return Residue{a} * held_as_two_to<252>(); }
  [[nodiscard]] Words<L> stored() const { return (*this * held_as_two_to<260>()).words; }

  // Adding R − p passes R just if the sum is p or more.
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

  // The low half over R is at most p, and the high half is below p.
  [[gnu::always_inline]] static Residue reduced(const std::array<typename L::Word, 8>& whole) {
    return Residue{over_r(slice<4>(whole))} + Residue{slice<4, 4>(whole)};
  }

  [[gnu::always_inline]] static Words<L> over_r(Words<L> a) {
    UNROLLED_FOR (size_t i = 0; i < 4; ++i) a = over_word(a);
    return a;
  }

  // (a + mp)/2^64, for the m that makes this exact.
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
