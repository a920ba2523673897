// The audit's tests: what each counts, and how those counts are distributed for random strings and with the mistake.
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

  // The chance that random strings give a count at least as far out on that side, or on the nearer of the two.
  [[nodiscard]] double tail(Side side) const;
};

// What a mistake does to the chance of a hit. This decides how many strings its test needs.
struct Effect {
  double chance;
  double faulty_chance;
  unsigned trials_per_string = 1;
  unsigned strings_without_trials = 0;
};

enum class Family : uint8_t { repeats, plain_keys, bits, curve, lattice };

// The test fails if any one of the counts is extreme. They need not be independent of each other.
struct Test {
  const Mistake* mistake;
  Family family;
  std::vector<Count> counts;
  Side side;
  Effect effect;
  uint64_t strings;

  // The test's p-value is its smallest tail times this number, by the union bound.
  [[nodiscard]] double tails() const { return static_cast<double>(counts.size()) * (side == Side::either ? 2 : 1); }

  // An estimate of −ln of that p-value, which is quick and never overflows.
  [[nodiscard]] double evidence() const;
};

// The tests that apply to the tally's subject and to the sizes of its strings. The choice never depends on the strings'
// contents. It sorts the values that the tally remembers, to find repeats.
std::vector<Test> tests_of(Tally& tally);

// Padding bits have a test to themselves, because they are few and by far the likeliest to be wrong. So have the bits
// of a hidden polynomial's first and last byte, one of which is its most significant.
enum class BitKind : uint8_t { element, padding, top };

BitKind kind_of_bit(const Tally& tally, size_t bit);
Count count_of_bit(const Tally& tally, size_t bit);

}  // namespace ellig::audit
