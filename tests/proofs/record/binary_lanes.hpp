// A back end's lanes for binary fields, on recording words: its own layout, over a model of its primitives.
#pragma once

#include "core/field/binary/gf254_joined.hpp"
#include "word.hpp"

namespace ellig::proofs {

// No primitive moves a word out of its pair of lanes, so one pair stands for a vector of any length.
template <size_t Count>
struct Vector {
  std::array<Word, Count> lane{};

  constexpr Vector() = default;
  constexpr Vector(uint64_t value) { lane.fill(value); }
  constexpr Vector(const Word& even, const Word& odd) : lane{even, odd} {}

  static constexpr Vector of(const auto& value) {
    Vector vector;
    for (size_t i = 0; i < Count; ++i) vector.lane[i] = value(i);
    return vector;
  }

  // NOLINTBEGIN(bugprone-macro-parentheses): the parameter is an operator
#define ELLIG_LANEWISE(op)                                       \
  friend Vector operator op(const Vector& a, const Vector& b) {  \
    return of([&](size_t i) { return a.lane[i] op b.lane[i]; }); \
  }                                                              \
  friend void operator op##=(Vector& a, const Vector& b) { a = a op b; }
  ELLIG_LANEWISE(+)
  ELLIG_LANEWISE(-)
  ELLIG_LANEWISE(&)
  ELLIG_LANEWISE(|)
  ELLIG_LANEWISE(^)
  ELLIG_LANEWISE(<<)
  ELLIG_LANEWISE(>>)
#undef ELLIG_LANEWISE
  // NOLINTEND(bugprone-macro-parentheses)
};

// What PairedCarryless asks for.
template <size_t Count>
struct CarrylessUnit {
  using Word = Vector<Count>;
  static constexpr size_t batch = 1;

  static Word opaque(const Word& word) { return word; }

  template <int Parity>
  static Word carryless_lanes(const Word& a, const Word& b) {
    return Word::of([&](size_t i) {
      const size_t source = i / 2 * 2 + Parity;
      return proofs::Word::made_by(i % 2 == 0 ? "carryless_low" : "carryless_high", {a.lane[source], b.lane[source]});
    });
  }

  template <int Parity>
  static Word interleave(const Word& a, const Word& b) {
    return Word::of([&](size_t i) { return (i % 2 == 0 ? a : b).lane[i / 2 * 2 + Parity]; });
  }
};

// For a CPU that makes two products in one instruction.
struct DoublingUnit : CarrylessUnit<2> {
  using Double = CarrylessUnit<4>;

  static Double::Word join(const Word& a, const Word& b) {
    return Double::Word::of([&](size_t i) { return (i < 2 ? a : b).lane[i % 2]; });
  }
  template <int Which>
  static Word part(const Double::Word& both) {
    return {both.lane[2 * Which], both.lane[2 * Which + 1]};
  }
  static constexpr int zeros = 2;
  template <int Low, int High>
  static Double::Word arrange(const Double::Word& both) {
    const std::array halves{part<0>(both), part<1>(both), Word(0)};
    return join(halves[Low], halves[High]);
  }
};

// A scalar back end supplies whole products, and the field's code for it is that of the vectors.
PairedCarryless<CarrylessUnit<2>> binary_lanes_like(const auto& real);

template <class Unit>
    Packed < std::conditional_t < requires {
  typename Unit::Double;
}
, DoublingUnit, CarrylessUnit < 2 >>> binary_lanes_like(const Packed<Unit>& real);

}  // namespace ellig::proofs
