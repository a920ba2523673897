// A back end's lanes for prime fields, on recording words: its own multipliers, over a model of its primitives.
#pragma once

#include "core/field/montgomery/saturated.hpp"
#include "word.hpp"

namespace ellig::proofs {

// 128 bits.
struct Wide {
  Word word;

  static Wide of(const Word& narrow) { return {Word::made_by("unsigned", {narrow})}; }
  friend Wide operator+(const Wide& a, const Wide& b) { return {a.word + b.word}; }
  friend Wide operator+(const Wide& a, const Word& b) { return a + of(b); }
  friend Wide operator>>(const Wide& a, size_t bits) { return {Word::made_by("shift_wide", {a.word, bits})}; }
};

// The low or high 52 bits of the product of two words' low 52 bits.
struct HalfProducts : BlendingLanes {
  static Word add_low_product(const Word& sum, const Word& a, const Word& b) { return sum + (whole(a, b) & mask); }
  static Word add_high_product(const Word& sum, const Word& a, const Word& b) {
    return sum + (Wide{whole(a, b)} >> 52).word;
  }
  static Word multiply_words(const Word& a, const Word& b) { return a * b; }

 private:
  static constexpr uint64_t mask = (uint64_t{1} << 52) - 1;
  static Word whole(const Word& a, const Word& b) { return (a & mask) * (b & mask); }
};

// The whole product of two words' low `Bits` bits.
template <size_t Bits>
struct WholeProducts : BlendingLanes {
  using Wide = std::conditional_t<Bits == 64, proofs::Wide, Word>;
  static constexpr size_t operand_bits = Bits;

  static Wide multiply(const Word& a, const Word& b) {
    if constexpr (Bits == 64) {
      return {Wide::of(a).word * Wide::of(b).word};
    } else {
      return (a & ((uint64_t{1} << Bits) - 1)) * (b & ((uint64_t{1} << Bits) - 1));
    }
  }
  static Wide multiply_stored(const Word& a, const Word& b) { return multiply(a, b); }
  static Wide accumulate(const Wide& sum, const Wide& term) { return sum + term; }
  static Word narrow(const Word& wide) { return wide; }
  static Word narrow(const proofs::Wide& wide) { return wide.word; }
};

// What SaturatedLanes asks for.
struct CarryChains : WholeProducts<64> {
  using Four = std::array<Word, 4>;

  static Overflowing<4, Word> sum(const Four& a, const Four& b, const Word& top) {
    const auto [value, carry] = chain<4>(0, [&](size_t i) { return Wide::of(a[i]) + bits(b[i]); });
    return {value, top + carry};
  }
  static Overflowing<4, Word> difference(const Four& a, const Four& b) {
    const auto [value, carry] = chain<4>(1, [&](size_t i) { return Wide::of(bits(a[i])) + bits(~b[i]); });
    return {value, 1 - carry};
  }
  static Overflowing<4, Word> multiple(const Four& a, const Word& factor) {
    return chain<4>(0, [&](size_t i) { return multiply(a[i], factor); });
  }
  static std::array<Word, 8> whole_square(const Four& a) {
    std::array<Word, 8> whole;
    for (size_t j = 0; j < 4; ++j) {
      const auto [row, top] = chain<4>(0, [&](size_t i) { return multiply(a[i], a[j]) + whole[i + j]; });
      std::ranges::copy(row, &whole[j]);
      whole[j + 4] = top;
    }
    return whole;
  }
  static std::array<Word, 2> product(const Word& a, const Word& b) {
    const Wide whole = multiply(bits(a), b);
    return {bits(whole.word), (whole >> 64).word};
  }
  static Four choose(const Word& condition, const Four& yes, Four no) {
    for (size_t i = 0; i < 4; ++i) no[i] = Word::made_by("choose", {condition, yes[i], no[i]});
    return no;
  }

 private:
  // Of a word that may have wrapped.
  static Word bits(const Word& word) { return word & UINT64_MAX; }

  template <size_t N>
  static Overflowing<N, Word> chain(const Word& carry, const auto& column) {
    Overflowing<N, Word> result{{}, carry};
    for (size_t i = 0; i < N; ++i) {
      const Wide total = column(i) + result.overflow;
      result.value[i] = bits(total.word);
      result.overflow = (total >> 64).word;
    }
    return result;
  }
};

template <class Real>
auto primitives_of() {
  if constexpr (SaturatedLanes<Real>) {
    return CarryChains{};
  } else if constexpr (requires { Real::add_low_product; }) {
    return HalfProducts{};
  } else {
    return WholeProducts<Real::operand_bits>{};
  }
}

// The same multiplier on another unit.
template <class Unit, template <class, class> class Multiplier, class Real, class Parameter>
Multiplier<Unit, Parameter> on_unit(Multiplier<Real, Parameter>);

template <class Multiplier>
struct Marking : Multiplier {
  static auto over_r(const auto& a) {
    auto limbs = Multiplier::over_r(a);
    for (Word& limb : limbs) limb = Word::made_by("mark", {limb});
    return limbs;
  }
};

template <class Real, class Primitives = decltype(primitives_of<Real>())>
struct PrimeLanes : Primitives {
  template <class Prime>
  using Multiplier = decltype(on_unit<Primitives>(typename Real::template Multiplier<Prime>{}));
  template <class Prime>
  using Montgomery = Marking<decltype(on_unit<Primitives>(typename Real::template Montgomery<Prime>{}))>;
};

}  // namespace ellig::proofs
