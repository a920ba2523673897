#include "audit/binomial.hpp"

#include <cmath>
#include <limits>

namespace ellig::audit {
namespace {

constexpr double power_wanted = 0.99;

// std::lgamma writes the sign to a global variable, which threads would race on.
double log_factorial(double n) {
  int sign = 0;
  return lgamma_r(n + 1, &sign);
}

// The chance of k or more hits in n trials, for k above the mean, where each term is smaller than the one before.
double upper_tail(uint64_t hits, uint64_t trials, double p) {
  if (hits > trials || p == 0) return 0;
  const auto n = static_cast<double>(trials);
  auto k = static_cast<double>(hits);
  const double log_choose = log_factorial(n) - log_factorial(k) - log_factorial(n - k);
  const double first_term = std::exp(log_choose + k * std::log(p) + (n - k) * std::log1p(-p));
  double sum = 0;  // in units of the first term, which may underflow
  double term = 1;
  while (term > sum * std::numeric_limits<double>::epsilon()) {
    sum += term;
    term *= (n - k) / (k + 1) * p / (1 - p);
    k += 1;
  }
  return first_term * sum;
}

// The least positive number for which `holds` is true, by bisection. It must be true for all large numbers.
template <class Predicate>
uint64_t first_where(Predicate holds) {
  uint64_t high = 1;
  while (!holds(high)) high *= 2;
  uint64_t low = high / 2;
  while (high - low > 1) {
    const uint64_t middle = low + (high - low) / 2;
    (holds(middle) ? high : low) = middle;
  }
  return high;
}

}  // namespace

double Binomial::at_least(uint64_t hits) const {
  if (static_cast<double>(hits) > mean()) return upper_tail(hits, trials, chance);
  return 1 - upper_tail(trials - hits + 1, trials, 1 - chance);
}

double Binomial::at_most(uint64_t hits) const { return Binomial{trials, 1 - chance}.at_least(trials - hits); }

double Binomial::surprise(uint64_t hits) const {
  const auto term = [](double seen, double expected) { return seen == 0 ? 0 : seen * std::log(seen / expected); };
  const auto n = static_cast<double>(trials);
  const auto k = static_cast<double>(hits);
  return term(k, mean()) + term(n - k, n - mean());
}

uint64_t trials_needed(double chance, double faulty_chance, double level) {
  if (faulty_chance < chance) return trials_needed(1 - chance, 1 - faulty_chance, level);
  return first_where([=](uint64_t trials) {
    const uint64_t alarm = first_where([=](uint64_t hits) { return Binomial{trials, chance}.at_least(hits) <= level; });
    return Binomial{trials, faulty_chance}.at_least(alarm) >= power_wanted;
  });
}

}  // namespace ellig::audit
