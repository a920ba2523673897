// Batch inversion. One inversion costs as much as dozens of multiplications, so a whole batch shares one.
#pragma once

#include "core/lanes/batch.hpp"

namespace ellig {

// Returns 1/value(i) for each i, with 1/0 = 0. Montgomery's trick takes one inversion in all, and three multiplications
// for each element.
template <class F, class Function>
Batch<F, typename F::L> inverses(size_t size, const Function& value) {
  using L = typename F::L;
  struct Factor {
    F value;  // 1 in place of 0, which would make the shared product 0 and ruin the other results
    Mask<L> was_zero;
  };
  const auto factors = tabulate<L>(size, [&](size_t i) {
    const F x = value(i);
    const Mask<L> zero = is_zero(x);
    return Factor{select(zero, F::one(), x), zero};
  });

  F product = F::one();
  auto result = tabulate<L>(size, [&](size_t i) { return std::exchange(product, product * factors[i].value); });
  F inverse = invert(product);
  for (size_t i = size; i-- > 0;) {
    result[i] = keep(~factors[i].was_zero, inverse * result[i]);
    inverse = inverse * factors[i].value;
  }
  return result;
}

// Divides each point of a batch by its Z.
template <class Point, Lanes L>
auto affine_addends(const Batch<Point, L>& points) {
  const auto z_inverses = inverses<decltype(Point::z)>(points.size(), [&](size_t i) { return points[i].z; });
  return tabulate<L>(points.size(), [&](size_t i) { return points[i].affine_addend(z_inverses[i]); });
}

}  // namespace ellig
