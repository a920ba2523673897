// Exact tails of the binomial distribution. Normal approximations are far off at the probabilities that an audit uses.
#pragma once

#include <cstdint>

namespace ellig::audit {

struct Binomial {
  uint64_t trials;
  double chance;

  [[nodiscard]] double at_least(uint64_t hits) const;
  [[nodiscard]] double at_most(uint64_t hits) const;
  [[nodiscard]] double mean() const { return static_cast<double>(trials) * chance; }

  // Chernoff's exponent: the tail from `hits` outwards is at most e^−surprise.
  [[nodiscard]] double surprise(uint64_t hits) const;
};

// The number of trials after which a one-sided test at `level` tells `faulty_chance` from `chance` 99 times in 100.
uint64_t trials_needed(double chance, double faulty_chance, double level);

}  // namespace ellig::audit
