// Four symbols side by side, on which the library's four-way formulas run. An element has one limb, which is all of it.
#pragma once

#include "core/field/linear.hpp"
#include "symbols.hpp"

namespace ellig::proofs {

struct FourWords {
  std::array<Word, 4> words;

  static constexpr FourWords of(const auto& value) { return {{value(0), value(1), value(2), value(3)}}; }
  static FourWords made_by(const char* operation, const auto&... operands) {
    return of([&](size_t i) { return Word::made_by(operation, {operands[i]...}); });
  }
  const Word& operator[](size_t i) const { return words[i]; }

  // Only limbs are added, and only masks are subtracted.
  friend FourWords operator+(const FourWords& a, const FourWords& b) { return made_by("sum", a, b); }
  friend FourWords operator-(const FourWords& a, const FourWords& b) { return made_by("subtract", a, b); }
  friend FourWords operator&(const FourWords& a, uint64_t b) {
    return of([&](size_t i) { return a[i] & b; });
  }
};

struct FourSymbolic {
  using Word = FourWords;
  static constexpr size_t lanes = 4;
  static constexpr size_t batch = 1;

  static Word opaque(const Word& word) { return word; }
  static Word blend(const Word& mask, const Word& yes, const Word& no) { return Word::made_by("blend", mask, yes, no); }

  template <size_t... Lane>
  static Word shuffle(const Word& a, const Word& b) {
    return {{(Lane < 4 ? a : b)[Lane % 4]...}};
  }

  template <int... Factor>
  static Word times_lanes(const Word& word) {
    const auto times = [&](auto... factor) { return Word::made_by("product", word, Word{{magnitude_of(factor)...}}); };
    return Word::made_by("difference", times(std::max(Factor, 0)...), times(std::min(Factor, 0)...));
  }
};

// One record has one lane, so a word that is taken out of the four stays as it is.
template <std::same_as<Symbolic>>
Word broadcast(const Word& word) {
  return word;
}

template <class F>
struct FourSymbols {  // NOLINT(bugprone-crtp-constructor-accessibility): the library's code needs an aggregate
  using L = FourSymbolic;

  std::array<FourWords, 1> limb;

  static constexpr F constant(const Uint256& value) {
    F element{};
    for (Word& word : element.limb[0].words) word.constant = value;
    return element;
  }
  static constexpr F constant(uint64_t value) { return constant(Uint256{value}); }
  static constexpr F one() { return constant(1); }
  static F from_stored(const Words<L>& words) { return {{{words[0]}}}; }
  [[nodiscard]] Words<L> stored() const { return {limb[0]}; }

  friend F operator+(const F& a, const F& b) { return {{{a.limb[0] + b.limb[0]}}}; }
  friend F operator*(const F& a, const F& b) { return {{{FourWords::made_by("product", a.limb[0], b.limb[0])}}}; }
  friend F square(const F& a) { return a * a; }
  friend F sum_of_products(const F& a, const F& b, const F& c, const F& d) { return a * b + c * d; }
  friend Mask<L> is_zero(const F& a) { return Mask<L>::from_low_bit(FourWords::made_by("is_zero", a.limb[0])); }
  template <unsigned Added, unsigned Subtracted, class Function>
  friend F from_signed_limbs(const F& /*like*/, const Function& value) {
    return {{{value(0)}}};
  }
};

}  // namespace ellig::proofs

namespace ellig {

template <class Prime>
struct Fp<Prime, proofs::FourSymbolic> : proofs::FourSymbols<Fp<Prime, proofs::FourSymbolic>> {};

template <class Prime>
struct Residue<Prime, proofs::FourSymbolic> : proofs::FourSymbols<Residue<Prime, proofs::FourSymbolic>> {};

}  // namespace ellig
