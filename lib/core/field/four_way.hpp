// One record leaves a vector's lanes idle, unless four elements of its own lie there side by side. A product is then
// four of a formula's products, and linear.hpp has what comes between them.
#pragma once

#include "core/field/roots.hpp"

namespace ellig {

// The lanes of one record may name such FourLanes.
template <class L>
concept HasFourLanes = Lanes<typename L::FourLanes>;

// A curve in those lanes.
template <class T>
struct InFourLanes;
template <template <class> class Curve, class L>
struct InFourLanes<Curve<L>> : std::type_identity<Curve<typename L::FourLanes>> {};
template <class C>
using FourWay = typename InFourLanes<C>::type;

template <class Four, class F>
Four side_by_side(const std::array<F, 4>& elements) {
  const std::array stored{elements[0].stored(), elements[1].stored(), elements[2].stored(), elements[3].stored()};
  return Four::from_stored(in_lanes<typename Four::L>([&](size_t i) { return stored[i]; }));
}

template <class F, class Four>
std::array<F, 4> apart(const Four& four) {
  const auto words = four.stored();
  std::array<F, 4> elements;
  for (size_t i = 0; i < 4; ++i) {
    const std::array stored{words[0][i], words[1][i], words[2][i], words[3][i]};
    elements[i] = F::from_stored(in_lanes<typename F::L>([&](size_t) { return stored; }));
  }
  return elements;
}

// The point in each lane.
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

template <HasFourLanes L, class Four>
[[gnu::always_inline]] inline Four select_all(Mask<L> condition, const Four& yes, const Four& no) {
  using Wide = typename L::FourLanes;
  const auto bits = from_lanes<typename Wide::Word>([&](size_t) { return condition.bit(); });
  return select(Mask<Wide>::from_low_bit(bits), yes, no);
}

}  // namespace ellig
