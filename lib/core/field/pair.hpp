// Two field elements that go through the same exponentiation together. Their multiplications are independent, so the
// CPU can overlap them.
#pragma once

#include <array>
#include <cstddef>

namespace ellig {

template <class F>
struct Pair {
  using P = typename F::P;

  std::array<F, 2> items;

  friend Pair operator*(const Pair& a, const Pair& b) { return {{a.items[0] * b.items[0], a.items[1] * b.items[1]}}; }
  friend Pair square(const Pair& a) { return {{square(a.items[0]), square(a.items[1])}}; }
};

}  // namespace ellig
