// The audit's tests: what each counts, and how those counts fall for random strings and with the mistake.
#pragma once

#include <string>
#include <vector>

#include "audit/binomial.hpp"
#include "audit/mistakes.hpp"
#include "audit/tally.hpp"

namespace ellig::audit {

struct Count {
  std::string what;
  uint64_t hits;
  Binomial if_random;
};

// What a mistake does to the chance of a hit, from which follows how many strings its test needs.
struct Effect {
  double chance;
  double faulty_chance;
  unsigned trials_per_string = 1;
  unsigned strings_without_trials = 0;
};

// The mistake is found if any one of the counts is extreme. They need not be independent of each other.
struct Test {
  Mistake mistake;
  std::vector<Count> counts;
  Side side;
  Effect effect;
  uint64_t strings;
  bool shows_first_count = false;  // unless it fails; otherwise a report shows the most extreme
};

// Those that apply to the suite and to the sizes of string seen. The choice never depends on the strings' contents.
std::vector<Test> counting_tests(const Tally& tally);

// Padding bits have a test to themselves, as they are few and by far the likeliest to be wrong. So have those of a
// hidden polynomial's first and last byte, one of which is its top.
enum class BitKind : uint8_t { element, padding, top };

BitKind kind_of_bit(const Tally& tally, size_t bit);
Count count_of_bit(const Tally& tally, size_t bit);
Test bit_test(const Tally& tally, BitKind kind);

}  // namespace ellig::audit
