// Decodes representatives to points. A representative is a field element t in 32 bytes, with random padding in the
// spare top bits, and it stands for the point f(t).
#pragma once

#include "core/group/edwards.hpp"
#include "core/lanes/records.hpp"

namespace ellig {

template <class C, class Map>
struct EdwardsRepresentatives {
  using F = typename C::F;
  using L = typename F::L;
  using Point = typename C::Point;

  // A representative is at most (p − 1)/2, so it has one bit fewer than p.
  static constexpr size_t padding_bits = 257 - F::P::bits;

  static Words<L> without_padding(const ColumnIn& hidden, size_t group) {
    Words<L> words = load<L>(hidden, group);
    words[3] &= ~uint64_t{0} >> padding_bits;
    return words;
  }

  static F read(const ColumnIn& hidden, size_t group) { return F::from_words(without_padding(hidden, group)); }

  [[gnu::noinline]] static Batch<Point, L> images(const ColumnIn& hidden) {
    return Map::map(group_count<L>(hidden.count), [&](size_t i) { return read(hidden, i); });
  }

  // f(t), or f(t₁) + f(t₂).
  static Batch<Point, L> bare_points(const ColumnIn& hidden) {
    auto points = images(hidden);
    if (hidden.size == 64) {
      const auto seconds = images(half(hidden, 1));
      for (size_t i = 0; i < points.size(); ++i) points[i] += seconds[i].addend();
    }
    return points;
  }

  // Turns each point P + kT into P, where k is its coset and T generates the points of low order.
  static void project(Batch<Point, L>& points, const Batch<typename L::Word, L>& cosets) {
    for (size_t i = 0; i < points.size(); ++i) {
      points[i] = select(has_low_order(points[i]), Point::identity(), add_low_order(points[i], 0 - cosets[i]));
    }
  }
};

}  // namespace ellig
