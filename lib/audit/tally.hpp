// Everything that an audit counts.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "audit/repeats.hpp"
#include "ellig/audit.hpp"

namespace ellig::audit {

// The suites whose plain keys are looked for: the audited one, and then every other.
std::vector<const Suite*> suites_tried(const Suite& audited);

struct Tally {
  struct Sums {
    uint64_t strings = 0;
    std::array<uint64_t, trait_count> traits{};
  };

  Tally(const Suite& audited, uint32_t limit);

  void add(const Observation& observation);

  const Suite& suite;

  // Among all strings.
  uint64_t strings = 0;
  std::map<size_t, Sums> by_size;
  std::vector<uint64_t> plain_keys;  // for each suite that is tried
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
};

}  // namespace ellig::audit
