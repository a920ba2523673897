// GF(2^10 − c), with the interface of Fp: small enough to try every element and every point.
#pragma once

#include "core/field/roots.hpp"

namespace ellig::test {

struct ToyLanes : ScalarLanes {};

template <uint64_t C>
struct Toy {
  static constexpr uint64_t p = 1024 - C;
  using L = ToyLanes;
  struct P;

  uint64_t value = 0;

  static constexpr Toy constant(uint64_t number) { return {number % p}; }
  static constexpr Toy constant(const Uint256& number) { return constant(number[0]); }
  static constexpr Toy one() { return {1}; }

  constexpr bool operator==(const Toy&) const = default;
  constexpr Toy operator-() const { return constant(p - value); }
  constexpr Toy operator+(Toy b) const { return constant(value + b.value); }
  constexpr Toy operator-(Toy b) const { return *this + -b; }
  constexpr Toy operator*(Toy b) const { return constant(value * b.value); }
  constexpr Toy operator/(Toy b) const { return *this * b.power(p - 2); }

  [[nodiscard]] constexpr Toy power(uint64_t exponent) const {
    if (exponent == 0) return one();
    return (*this * *this).power(exponent / 2) * (exponent % 2 == 1 ? *this : one());
  }
  [[nodiscard]] constexpr Toy chi() const { return power((p - 1) / 2); }

  // The root with this lowest bit, of a square.
  [[nodiscard]] constexpr Toy root(uint64_t parity) const {
    Toy root{parity};
    while (root.value < p && root * root != *this) root.value += 2;
    return root.value < p ? root : Toy{};
  }

  friend Toy invert(Toy a) { return one() / a; }
  friend Toy twice(Toy a) { return a + a; }
  friend Toy sum_of_products(Toy a, Toy b, Toy c, Toy d) { return a * b + c * d; }
  friend Toy square(Toy a, size_t count = 1) { return a.power(uint64_t{1} << count); }
  friend Pair<Toy> square(Pair<Toy> a, size_t count) {
    return {{square(a.items[0], count), square(a.items[1], count)}};
  }
  friend Mask<L> is_zero(Toy a) { return Mask<L>::is_zero(a.value); }
  friend Mask<L> is_odd(Toy a) { return Mask<L>::from_low_bit(a.value); }
  friend Mask<L> is_square(Toy a) { return ~is_zero(a.chi() + one()); }
};

template <uint64_t C>
struct Toy<C>::P {
  static constexpr size_t bits = 10;
  static constexpr Uint256 modulus{p};
  static constexpr Uint256 sqrt_minus_one{Toy{2}.power((p - 1) / 4).value};
};

template <uint64_t Factor, uint64_t C>
Toy<C> scale(Toy<C> a) {
  return a * Toy<C>::constant(Factor);
}

}  // namespace ellig::test
