// Multiplication of any point by a scalar, with signed windows, on every curve.
#pragma once

#include "core/field/four_way.hpp"
#include "core/group/multiples.hpp"

namespace ellig {

template <Lanes L>
struct Digit {
  typename L::Word magnitude;
  Mask<L> negative;
};

// Enough windows for a scalar of this size and the carry out of its top.
constexpr size_t window_count(size_t scalar_bits, size_t window) { return scalar_bits / window + 1; }

// Reads a scalar, lowest digit first, as digits in (−2^(Window − 1), 2^(Window − 1)].
template <Lanes L, size_t Window>
class SignedDigits {
 public:
  SignedDigits() = default;
  explicit SignedDigits(const Words<L>& scalar) : scalar_(scalar), carry_{}, position_(0) {}

  Digit<L> next() {
    constexpr uint64_t radix = uint64_t{1} << Window;
    const auto value = bit_field(scalar_, position_, Window) + carry_;
    position_ += Window;
    carry_ = (value + (radix / 2 - 1)) >> Window;
    const auto negative = Mask<L>::from_low_bit(carry_);
    return {select(negative, radix - value, value), negative};
  }

 private:
  Words<L> scalar_;
  typename L::Word carry_;
  size_t position_;
};

// A scalar in each lane, as a magnitude and a sign.
template <Lanes L>
struct SignedScalar {
  Words<L> magnitude;
  Mask<L> negative = Mask<L>::none();
};

template <class Point, size_t Count>
using SignedScalars = std::array<SignedScalar<typename Point::L>, Count>;

// Returns the sum over k of scalars[k] times the k-th point, with one shared chain of doublings. lookup(k, index)
// returns index times the k-th point. Each scalar must be below 2^bits.
template <size_t Window, class Point, size_t Count, class Lookup>
Point sum_in_windows(const SignedScalars<Point, Count>& scalars, size_t bits, const Lookup& lookup) {
  using L = typename Point::L;
  const size_t windows = window_count(bits, Window);
  std::array<std::array<Digit<L>, window_count(256, Window)>, Count> digits;
  for (size_t k = 0; k < Count; ++k) {
    SignedDigits<L, Window> reader(scalars[k].magnitude);
    for (size_t i = 0; i < windows; ++i) digits[k][i] = reader.next();
  }

  Point sum = Point::identity();
  for (size_t i = windows; i-- > 0;) {
    for (size_t k = 0; k < Count; ++k) {
      auto term = lookup(k, digits[k][i].magnitude);
      term.negate_if(digits[k][i].negative ^ scalars[k].negative);
      sum.add_then_double(term, k == Count - 1 && i > 0 ? Window : 0);
    }
  }
  return sum;
}

// Returns compute(points…). If the back end and the curve have four-way arithmetic (field/four_way.hpp), the points are
// first converted to that form, Point::Spread, and the result is converted back.
template <class Point, class Function>
Point on_spread_points(const Function& compute, const Point& point, const auto&... others) {
  if constexpr (HasFourLanes<typename Point::L> && requires { typename Point::Spread; }) {
    return compute(typename Point::Spread(point), typename Point::Spread(others)...).whole();
  } else {
    return compute(point, others...);
  }
}

// k₀·P, or with two scalars k₀·P + k₁·ζ(P), where ζ is the curve's endomorphism.
template <template <class, size_t> class Table, size_t Window, class Point, size_t Count>
Point multiply_by_table(const Point& point, const SignedScalars<Point, Count>& scalars, size_t bits) {
  const auto compute = [&]<class Held>(const Held& p) {
    const Table<Held, Window> multiples(p);
    return sum_in_windows<Window, Held>(scalars, bits, [&]([[maybe_unused]] size_t k, const auto& index) {
      if constexpr (Count == 2) {
        if (k == 1) return multiples[index].endomorphism();
      }
      return multiples[index];
    });
  };
  return on_spread_points(compute, point);
}

template <size_t Window, class Point, size_t Count>
[[gnu::noinline]] Point multiply(const Point& point, const SignedScalars<Point, Count>& scalars, size_t bits) {
  return multiply_by_table<Multiples, Window>(point, scalars, bits);
}

template <class Point, size_t Count>
Point multiply_vartime(const Point& point, const SignedScalars<Point, Count>& scalars, size_t bits) {
  return multiply_by_table<MultiplesVartime, 5>(point, scalars, bits);
}

// k₀·P + k₁·Q
template <class Point>
Point multiply_pair_vartime(const Point& p, const Point& q, const SignedScalars<Point, 2>& scalars, size_t bits) {
  const auto compute = [&]<class Held>(const Held& first, const Held& second) {
    const std::array tables{MultiplesVartime<Held, 4>(first), MultiplesVartime<Held, 4>(second)};
    return sum_in_windows<4, Held>(scalars, bits, [&](size_t k, const auto& index) { return tables[k][index]; });
  };
  return on_spread_points(compute, p, q);
}

}  // namespace ellig
