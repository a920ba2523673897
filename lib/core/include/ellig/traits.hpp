// What an observer can count in a hidden key, and how each count falls: a suite's share of the audit.
#pragma once

#include "ellig/types.hpp"

namespace ellig {

// Q is the string's bare point, G the base point, h the cofactor, and T any point of low order. A point is encodable
// if it has a preimage under the map. A trait that does not apply is zero.
enum class Trait : uint8_t {
  coset,                     // below h, where that is small; 0 if Q is in the prime-order subgroup
  in_subgroup,               // where h is too large for that
  odd_point,                 // the sign of Q
  odd_key,                   // and of its projection
  odd_first,                 // the sign of t₁
  odd_second,                // and of t₂
  root_as_computed,          // t, read with one more bit, is the root that the textbook formula gives
  encodable_shifts,          // among Q + T, for the h − 1 points T ≠ 0
  encodable_coset,           // among Q + T, for all h points T
  encodable_neighbours,      // among Q − G and Q + G
  encodable_far_neighbours,  // among Q − hG and Q + hG
  encodable_behind,          // among Q − G + T, for all h points T
  encodable_far_behind,      // among Q − hG + T
  few_preimages,             // at most half the slots of the last attempt were full
  low_residues,              // among the 32-byte parts, those whose residue modulo p is below that of 2^256
};
inline constexpr size_t trait_count = static_cast<size_t>(Trait::low_residues) + 1;

struct Traits {
  std::array<Bytes32, 2> halves;  // what tells t₁ and t₂ from other elements, if the string has two
  std::array<uint8_t, trait_count> counts;

  constexpr uint8_t operator[](Trait trait) const { return counts[static_cast<size_t>(trait)]; }
};

// The side on which a count is evidence of a fault. On the other, the advice would mislead.
enum class Side : uint8_t { too_many, too_few, either };

// Over random strings, the sum of each of these traits is binomial. With the fault, one of them is not.
struct TraitTest {
  struct Count {
    Trait trait;
    std::string_view what;  // empty if there is no such count
  };

  std::string_view fault;  // its id in the audit's catalogue
  std::array<Count, 3> counts;
  size_t string_size = 0;  // of the strings that it applies to, or 0 for every hidden key
  unsigned trials = 1;     // in each string
  double chance = 0.5;
  double faulty_chance = 1;
  Side side = Side::either;
};

struct AuditPlan {
  unsigned cosets = 1;        // the cofactor, if it is small enough to count the strings in each coset
  Bytes32 padding_bits = {};  // of each 32-byte part: random when written, ignored when read

  // Plain keys are looked for in parts of this size, by whatever coordinate fits there.
  size_t plain_size = 32;
  double plain_chance;  // that a random part passes for one

  std::span<const TraitTest> tests = {};
};

}  // namespace ellig
