// Four-way arithmetic, for a call with only one record. That record would leave most of a vector idle, so four of its
// own field elements, such as the coordinates of a point, are put side by side in four lanes. One vector multiplication
// then does four of a formula's products. linear.hpp has the additions between them.
#pragma once

#include "core/field/roots.hpp"

namespace ellig {

// A back end for one record offers four-way arithmetic by naming a back end with four lanes as FourLanes.
template <class L>
concept HasFourLanes = Lanes<typename L::FourLanes>;

// FourWay<C> is the curve C over that back end.
template <class T>
struct InFourLanes;
template <template <class> class Curve, class L>
struct InFourLanes<Curve<L>> : std::type_identity<Curve<typename L::FourLanes>> {};
template <class C>
using FourWay = typename InFourLanes<C>::type;

// Puts four elements of one record into the four lanes of one element.
template <class Four, class F>
Four side_by_side(const std::array<F, 4>& elements) {
  const std::array stored{elements[0].stored(), elements[1].stored(), elements[2].stored(), elements[3].stored()};
  return Four::from_stored(in_lanes<typename Four::L>([&](size_t i) { return stored[i]; }));
}

// The inverse of side_by_side.
template <class F, class Four>
std::array<F, 4> apart(const Four& four) {
  const auto words = four.stored();
  std::array<F, 4> elements;
  for (size_t i = 0; i < 4; ++i) {
    const auto word = [&](size_t k) { return broadcast<typename F::L>(words[k][i]); };
    elements[i] = F::from_stored({word(0), word(1), word(2), word(3)});
  }
  return elements;
}

// Separates a point in four lanes into four ordinary points.
template <class C>
std::array<typename C::Point, 4> points_apart(const typename FourWay<C>::Point& four) {
  using F = typename C::F;
  constexpr size_t count = sizeof(typename C::Point) / sizeof(F);
  const auto coordinates = std::bit_cast<std::array<typename FourWay<C>::F, count>>(four);
  std::array<std::array<F, count>, 4> points;
  for (size_t k = 0; k < count; ++k) {
    const auto elements = apart<F>(coordinates[k]);
    for (size_t i = 0; i < 4; ++i) points[i][k] = elements[i];
  }
  return std::bit_cast<std::array<typename C::Point, 4>>(points);
}

// Selects all four lanes by the one record's condition.
template <HasFourLanes L, class Four>
[[gnu::always_inline]] inline Four select_all(Mask<L> condition, const Four& yes, const Four& no) {
  using Wide = typename L::FourLanes;
  const auto bits = from_lanes<typename Wide::Word>([&](size_t) { return condition.bit(); });
  return select(Mask<Wide>::from_low_bit(bits), yes, no);
}

}  // namespace ellig
