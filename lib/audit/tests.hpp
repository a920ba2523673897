// The audit's tests: what each counts, and how those counts fall for random strings and with the fault.
#pragma once

#include <string>
#include <vector>

#include "audit/binomial.hpp"
#include "audit/faults.hpp"
#include "audit/tally.hpp"

namespace ellig::audit {

struct Count {
  std::string what;
  uint64_t hits;
  Binomial if_random;
};

// The side on which a count is evidence of the fault. On the other, the advice would mislead.
enum class Side : uint8_t { too_many, too_few, either };

// The fault is found if any one of the counts is extreme. They need not be independent of each other.
struct Test {
  Fault fault;
  std::vector<Count> counts;
  Side side;
  double faulty_chance;  // of a hit in the first count
  uint64_t strings;
  unsigned trials_per_string = 1;
  unsigned strings_without_trials = 0;
};

// Those that apply to the curve and to the sizes of string seen. The choice never depends on the strings' contents.
std::vector<Test> counting_tests(const Tally& tally);

// Padding bits have a test to themselves, as they are few and by far the likeliest to be wrong.
enum class BitKind : bool { element, padding };

BitKind kind_of_bit(Curve curve, size_t bit);
Count count_of_bit(const Tally& tally, size_t bit);
Test bit_test(const Tally& tally, BitKind kind);

}  // namespace ellig::audit
