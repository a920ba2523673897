// What the codecs of the prime curves share. A codec reads and writes the points of a curve C, a batch at a time:
//   read(points, statuses)            any point of the curve; a record that is refused gives some harmless value
//   read_keys(keys, statuses)         only those of prime order
//   write(out, points)
//   check_plain(parts, statuses)      whether each part of a string passes for a key that was never hidden
//   refuse_points(hidden, statuses)   refuses the strings that are points as they stand
#pragma once

#include "core/field/roots.hpp"
#include "core/lanes/records.hpp"

namespace ellig {

template <class F>
struct Fraction {
  F top, bottom;
};

template <class F>
F read_canonical(const Words<typename F::L>& words, size_t group, const ColumnOut& statuses) {
  refuse(statuses, group, ~is_below<typename F::L>(words, F::P::modulus), Status::not_canonical);
  return F::from_words(words);
}

// A fraction over 0 is written as 0.
template <class F, class Function>
void write_fractions(const ColumnOut& out, const Function& fraction) {
  using L = typename F::L;
  const auto fractions = tabulate<L>(group_count<L>(out.count), fraction);
  const auto bottoms = inverses<F>(fractions.size(), [&](size_t i) { return fractions[i].bottom; });
  for (size_t i = 0; i < fractions.size(); ++i) store<L>(out, i, to_words(fractions[i].top * bottoms[i]));
}

}  // namespace ellig
