// Multiplication of any point by a scalar, with signed windows and in constant time, on every curve.
#pragma once

#include "field/lanes.hpp"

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

// A scalar in each lane, with its sign apart.
template <Lanes L>
struct Multiplier {
  Words<L> magnitude;
  Mask<L> negative = Mask<L>::none();
};

// 0 to 2^(window − 1) times a point.
template <class Point>
class Multiples {
  using L = typename Point::L;
  using Addend = typename Point::Addend;

 public:
  static constexpr size_t window = 4;

  explicit Multiples(const Point& point) {
    std::array<Point, size> points;
    points[0] = Point::identity();
    points[1] = point;
    for (size_t i = 0; i < size; ++i) {
      if (i > 1) points[i] = i % 2 == 0 ? points[i / 2].doubled(1) : points[i - 1] + addends_[1];
      addends_[i] = points[i].addend();
    }
  }

  // Reads every entry, whatever the digit.
  [[nodiscard, gnu::noinline]] Addend lookup(const Digit<L>& digit) const {
    std::array<Mask<L>, size> chosen;
    ELLIG_UNROLL for (size_t i = 0; i < size; ++i) chosen[i] = Mask<L>::is_zero(digit.magnitude ^ i);
    Addend entry;
    for (size_t k = 0; k < word_count<L, Addend>; ++k) {
      typename L::Word word{};
      ELLIG_UNROLL for (size_t i = 0; i < size; ++i) word |= chosen[i].keep(words_of<L>(addends_[i])[k]);
      words_of<L>(entry)[k] = word;
    }
    return negate_if(digit.negative, entry);
  }

 private:
  static constexpr size_t size = (1 << (window - 1)) + 1;
  std::array<Addend, size> addends_;
};

// k₀·P, or with two scalars k₀·P + k₁·ζ(P), where ζ is the curve's endomorphism. Each is below 2^bits.
template <class Point, size_t Count>
Point multiply(const Point& point, const std::array<Multiplier<typename Point::L>, Count>& scalars, size_t bits) {
  using L = typename Point::L;
  constexpr size_t window = Multiples<Point>::window;
  const size_t windows = window_count(bits, window);

  std::array<std::array<Digit<L>, window_count(255 / Count, window)>, Count> digits;
  for (size_t k = 0; k < Count; ++k) {
    SignedDigits<L, window> reader(scalars[k].magnitude);
    for (size_t i = 0; i < windows; ++i) {
      digits[k][i] = reader.next();
      digits[k][i].negative = digits[k][i].negative ^ scalars[k].negative;
    }
  }

  const Multiples<Point> multiples(point);
  Point sum = Point::identity();
  for (size_t i = windows; i-- > 0;) {
    sum = sum + multiples.lookup(digits[0][i]);
    if constexpr (Count == 2) sum = sum + multiples.lookup(digits[1][i]).endomorphism();
    if (i > 0) sum = sum.doubled(window);
  }
  return sum;
}

}  // namespace ellig
