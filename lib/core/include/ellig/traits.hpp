// What a suite tells the audit: the properties (traits) that an observer can compute from a hidden key, and how they
// are distributed in truly random strings.
#pragma once

#include "ellig/types.hpp"

namespace ellig {

// Below, Q is the point that the string maps to, before it is projected onto the prime-order subgroup. G is the base
// point, h the cofactor, and T any point of low order. A point is encodable if it has a preimage under the map, and
// each encodable_ trait counts such points. A trait that does not apply to a suite is zero.
enum class Trait : uint8_t {
  coset,                     // which of the h cosets Q is in; 0 is the prime-order subgroup
  in_subgroup,               // whether Q is in that subgroup, for an h too large to count cosets
  odd_point,                 // the sign of Q
  odd_key,                   // the sign of Q's projection, which is the key
  odd_first,                 // the sign of t₁
  odd_second,                // the sign of t₂
  root_as_computed,          // t, read with one more bit, is the root that the textbook formula gives
  encodable_shifts,          // among Q + T, for the h − 1 points T ≠ 0
  encodable_coset,           // among Q + T, for all h points T
  encodable_neighbours,      // among Q − G and Q + G
  encodable_far_neighbours,  // among Q − hG and Q + hG
  encodable_behind,          // among Q − G + T, for all h points T
  encodable_far_behind,      // among Q − hG + T
  few_preimages,             // at most half of the slots for the string's second element hold a preimage
  low_residues,              // among the 32-byte parts, those whose residue modulo p is below that of 2^256
};
inline constexpr size_t trait_count = static_cast<size_t>(Trait::low_residues) + 1;

struct Traits {
  std::array<Bytes32, 2> halves;  // t₁ and t₂ without padding, if the string has two; for finding repeats
  std::array<uint8_t, trait_count> counts;

  constexpr uint8_t operator[](Trait trait) const { return counts[static_cast<size_t>(trait)]; }
};

// The direction in which a deviation is evidence of this fault. A deviation the other way has some other cause, for
// which the fault's advice would be wrong.
enum class Side : uint8_t { too_many, too_few, either };

// The test for one fault. Over random strings, the sum of each of its traits is binomial, with `trials` trials for each
// string and this `chance`. A generator with the fault moves the chance of one of them to `faulty_chance`.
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

  // The audit looks for plain keys in parts of this size, by testing each part as a coordinate of a point.
  size_t plain_size = 32;
  double plain_chance;  // the chance that a random part is a valid key

  std::span<const TraitTest> tests = {};
};

}  // namespace ellig
