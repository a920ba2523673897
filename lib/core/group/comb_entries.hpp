// How a comb stores points. An addend is a point in the form that is cheapest to add to another.
//
// An entry is an affine addend as 64-bit words, XORed with the words of the identity's addend. The lookup for the digit
// 0 matches no entry and returns zeros, which therefore decode to the identity. On a curve whose identity has no affine
// form, the addition is done anyway and its result is discarded.
#pragma once

#include "core/group/windows.hpp"

namespace ellig {

// Gives the type that a table stores: the coefficients (F::Base) for an extension field, and otherwise F itself.
template <class F>
auto stored_element(const F& element) {
  if constexpr (requires { typename F::Base; }) {
    return typename F::Base{};
  } else {
    return element;
  }
}

template <class C>
class CombEntries {
  using F = typename C::F;
  using L = typename F::L;
  using Point = typename C::Point;
  using Addend = typename Point::AffineAddend;
  using Stored = decltype(stored_element(F{}));
  static constexpr size_t coordinates = sizeof(Addend) / sizeof(Stored);

 public:
  using Entry = std::array<Words<L>, coordinates>;
  static constexpr size_t words = 4 * coordinates;

  [[nodiscard]] Entry of(const Addend& addend) const {
    Entry entry = pack(addend);
    for (size_t i = 0; i < coordinates; ++i) entry[i] = toggled(entry, i);
    return entry;
  }

  [[gnu::always_inline]] void add(Point& sum, const Entry& entry, const Digit<L>& digit) const {
    Addend addend;
    UNROLLED_FOR (size_t i = 0; i < coordinates; ++i)
      rebuild(reinterpret_cast<Stored*>(&addend)[i], [&] { return Stored::from_stored(toggled(entry, i)); });
    addend.negate_if(digit.negative);
    if constexpr (Point::affine_has_identity) {
      sum += addend;
    } else {
      sum.add_unless(Mask<L>::is_zero(digit.magnitude), addend);
    }
  }

 private:
  static Entry pack(const Addend& addend) {
    const auto elements = std::bit_cast<std::array<Stored, coordinates>>(addend);
    Entry entry;
    for (size_t i = 0; i < coordinates; ++i) entry[i] = elements[i].stored();
    return entry;
  }

  [[nodiscard, gnu::always_inline]] Words<L> toggled(const Entry& entry, size_t i) const {
    const auto word = [&](size_t k) __attribute__((always_inline)) { return entry[i][k] ^ identity_[i][k]; };
    return {word(0), word(1), word(2), word(3)};
  }

  Entry identity_ = pack(Point::identity().affine_addend(F::one()));
};

}  // namespace ellig
