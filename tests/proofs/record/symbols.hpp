// Fields whose elements are symbols. The library's curves take them in the place of limbs, given these lanes.
#pragma once

#include "core/field/binary/gf254.hpp"
#include "core/field/montgomery/element.hpp"
#include "core/field/pseudo_mersenne/element.hpp"
#include "core/field/tower/quadratic.hpp"
#include "word.hpp"

namespace ellig::proofs {

struct FourSymbolic;

struct Symbolic : BlendingLanes {
  using FourLanes = FourSymbolic;

  // Only so that these count as BinaryLanes.
  static Word carryless(const Word& a, const Word& b);
  static Word carryless_square(const Word& a);
  static std::array<Word, 2> halves(const Word& product);
};

inline Mask<Symbolic> condition(const char* operation, std::initializer_list<Word> operands) {
  return Mask<Symbolic>::from_low_bit(Word::made_by(operation, operands));
}

// Overload resolution prefers these friends to the library's templates.
template <class F>
struct Symbol {  // NOLINT(bugprone-crtp-constructor-accessibility): the library's code needs an aggregate
  using L = Symbolic;

  Word word;

  static constexpr F constant(const Uint256& value) {
    F element{};
    element.word.constant = value;
    return element;
  }
  static constexpr F constant(uint64_t value) { return constant(Uint256{value}); }
  static constexpr F one() { return constant(1); }
  static F made_by(const char* operation, std::initializer_list<Word> operands) {
    return {{Word::made_by(operation, operands)}};
  }

  friend F operator+(const F& a, const F& b) { return made_by("sum", {a.word, b.word}); }
  friend F operator-(const F& a, const F& b) { return made_by("difference", {a.word, b.word}); }
  friend F operator*(const F& a, const F& b) { return made_by("product", {a.word, b.word}); }
  friend F square(const F& a) { return a * a; }
  friend F square(F a, size_t count) {
    for (size_t i = 0; i < count; ++i) a = a * a;
    return a;
  }
  friend F invert(const F& a) { return made_by("inverse", {a.word}); }
  friend Mask<L> is_zero(const F& a) { return condition("is_zero", {a.word}); }
};

template <class F, class Prime>
struct PrimeSymbol : Symbol<F> {  // NOLINT(bugprone-crtp-constructor-accessibility): likewise
  using P = Prime;

  static F from_stored(const Words<Symbolic>& words) { return {{words[0]}}; }
  [[nodiscard]] Words<Symbolic> stored() const { return {this->word}; }

  friend F operator-(const F& a) { return F{} - a; }
  friend F twice(const F& a) { return a + a; }
  friend F sum_of_products(const F& a, const F& b, const F& c, const F& d) { return a * b + c * d; }
  template <uint64_t Factor>
  friend F scale(const F& a) {
    return a * F::constant(Factor);
  }
  friend Pair<F> square(const Pair<F>& a, size_t count) {
    return {{square(a.items[0], count), square(a.items[1], count)}};
  }
  friend F root_power(const F& a) { return F::made_by("root_power", {a.word}); }
  friend Mask<Symbolic> is_square(const F& a) { return condition("is_square", {a.word}); }
  friend Mask<Symbolic> is_odd(const F& a) { return condition("is_odd", {a.word}); }
  friend void swap_if(Mask<Symbolic> mask, F& a, F& b) {
    std::tie(a, b) = std::pair{select(mask, b, a), select(mask, a, b)};
  }
};

}  // namespace ellig::proofs

namespace ellig {

template <class Prime>
struct Fp<Prime, proofs::Symbolic> : proofs::PrimeSymbol<Fp<Prime, proofs::Symbolic>, Prime> {};

template <class Prime>
struct Residue<Prime, proofs::Symbolic> : proofs::PrimeSymbol<Residue<Prime, proofs::Symbolic>, Prime> {};

template <>
struct Gf127<proofs::Symbolic> : proofs::Symbol<Gf127<proofs::Symbolic>> {
  static Gf127 from_words(const proofs::Word& low, const proofs::Word& high) { return made_by("join", {low, high}); }

  friend Gf127 wide_product(const Gf127& a, const Gf127& b) { return a * b; }
  friend Gf127 reduce(const Gf127& a) { return a; }
  template <size_t Shift>
  friend Gf127 times_z(const Gf127& a) {
    return a * constant(uint64_t{1} << Shift);
  }
  friend Mask<L> low_bit(const Gf127& a) { return proofs::condition("trace", {a.word}); }
  friend void half_traces(Batch<Gf127, L>& values) {
    for (size_t i = 0; i < values.size(); ++i) values[i] = made_by("half_trace", {values[i].word});
  }
};

// An element of an extension is tested whole, or either coefficient's being zero would count as an exceptional input.

template <class Prime>
Mask<proofs::Symbolic> is_zero(const Fp2<Residue<Prime, proofs::Symbolic>>& a) {
  return proofs::condition("are_zero", {a.re.word, a.im.word});
}

inline Mask<proofs::Symbolic> is_zero(const Gf254<proofs::Symbolic>& a) {
  return proofs::condition("are_zero", {a.f0.word, a.f1.word});
}

}  // namespace ellig
