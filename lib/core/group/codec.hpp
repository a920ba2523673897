// Helpers for the codecs of the curves over prime fields. See PointCodec in concepts.hpp.
#pragma once

#include "core/concepts.hpp"
#include "core/field/roots.hpp"

namespace ellig {

template <class F>
struct Fraction {
  F numerator, denominator;
};

template <class F>
F read_canonical(const Words<typename F::L>& words, size_t group, const ColumnOut& statuses) {
  refuse(statuses, group, ~is_below<typename F::L>(words, F::P::modulus), Status::not_canonical);
  return F::from_words(words);
}

// sqrt_ratio of each fraction. The exponentiations run two at a time, which is faster.
template <class F, Lanes L>
Batch<Root<F>, L> sqrt_ratios(const Batch<Fraction<F>, L>& fractions) {
  const auto powers =
      root_powers<F>(fractions.size(), [&](size_t i) { return fractions[i].numerator * fractions[i].denominator; });
  return tabulate<L>(fractions.size(),
                     [&](size_t i) { return sqrt_ratio(fractions[i].numerator, fractions[i].denominator, powers[i]); });
}

// Writes fraction(i) for each group, with one inversion for them all. A fraction whose denominator is 0 is written as
// 0.
template <class F, class Function>
void write_fractions(const ColumnOut& out, const Function& fraction) {
  using L = typename F::L;
  const auto fractions = tabulate<L>(group_count<L>(out.count), fraction);
  const auto reciprocals = inverses<F>(fractions.size(), [&](size_t i) { return fractions[i].denominator; });
  for (size_t i = 0; i < fractions.size(); ++i) store<L>(out, i, to_words(fractions[i].numerator * reciprocals[i]));
}

}  // namespace ellig
