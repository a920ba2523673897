// What an observer can compute from one hidden key, for the audit's statistics.
#pragma once

#include <array>

#include "ellig/types.hpp"

namespace ellig {

// Q is the string's bare point, G the base point, h the cofactor, and T any point of low order. A point is
// encodable if it has a preimage under the map. A field that does not apply is zero.
struct Traits {
  Bytes32 key;    // the projection of Q, as `decode` prints it
  uint8_t coset;  // below h; 0 if Q is in the prime-order subgroup, and arbitrary if it has low order

  // On curve25519 and ed25519.
  bool odd_v;            // of Q
  bool projected_odd_v;  // of Q's projection

  // For 32-byte strings on the prime curves. The arrays are for the steps D = G and D = hG.
  bool root_as_computed;     // t, read with one more bit, is the root that the textbook formula gives
  uint8_t encodable_shifts;  // among Q + T, for the h − 1 points T ≠ 0
  std::array<uint8_t, 2> encodable_neighbours;  // among Q − D and Q + D
  std::array<uint8_t, 2> encodable_behind;      // among Q − D + T, for all h points T

  // For 64-byte strings on gls254.
  uint8_t second_preimages;  // of f(t₂): 1 or 2
};

}  // namespace ellig
