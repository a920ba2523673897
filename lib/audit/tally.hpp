// Everything that an audit counts.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "audit/repeats.hpp"
#include "ellig/audit.hpp"

namespace ellig::audit {

// The curves whose plain keys are looked for: all of them, the audited one first.
std::vector<const Suite*> curves_tried(const Suite& audited);

struct Tally {
  struct Sums {
    uint64_t strings = 0;
    std::array<uint64_t, trait_count> traits{};
    std::vector<uint64_t> lattice;  // in the order of lattice_counts
  };

  Tally(const Suite& audited, uint32_t limit);

  void add(const Observation& observation);

  [[nodiscard]] bool has_polynomials() const;
  [[nodiscard]] bool has_halves() const { return !suite.kem && by_size.contains(suite.hidden.encoded); }

  const Suite& suite;

  // Among all strings.
  uint64_t strings = 0;
  std::map<size_t, Sums> by_size;
  std::vector<uint64_t> plain_keys;  // for each curve that is tried
  std::vector<uint64_t> ones;        // for each bit of the longest

  // Among those that have the size of a hidden key.
  uint64_t hidden_keys = 0;
  std::vector<uint64_t> in_coset;
  uint64_t same_coset_as_previous = 0;
  uint8_t previous_coset = 0;

  // Among the first `repeat_limit` strings.
  uint32_t repeat_limit;
  RepeatFinder keys;
  RepeatFinder halves;
  RepeatFinder seeds;
};

}  // namespace ellig::audit
