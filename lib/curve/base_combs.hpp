// The combs of the three base points, in each layout. The build computes them, so that start-up does not.
#pragma once

#include "curve/comb.hpp"
#include "curve/curve1174.hpp"
#include "curve/curve25519.hpp"
#include "curve/gls254.hpp"

namespace ellig {

struct BaseCombs {
  const uint64_t *rows, *sliced;
};

extern const BaseCombs combs_25519, combs_1174, combs_gls254;

template <class L>
const BaseCombs& base_combs(Curve25519<L> /*curve*/) {
  return combs_25519;
}
template <class L>
const BaseCombs& base_combs(Curve1174<L> /*curve*/) {
  return combs_1174;
}
template <class L>
const BaseCombs& base_combs(Gls254<L> /*curve*/) {
  return combs_gls254;
}

template <class C>
const uint64_t* base_comb() {
  return VectorLanes<typename C::F::L> ? base_combs(C{}).sliced : base_combs(C{}).rows;
}

}  // namespace ellig
