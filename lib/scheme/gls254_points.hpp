// Elements of GLS254 from bytes and to bytes: appendix A.5 of Pornin's paper. The only spelling is the slope.
#pragma once

#include "curve/gls254_affine.hpp"
#include "scheme/records.hpp"

namespace ellig {

template <BinaryLanes L>
struct Gls254Points {
  using C = Gls254<L>;
  using F = Gf254<L>;
  using Point = Gls254Point<L>;

  // The group has prime order, so every element but the identity is a public key.
  static Batch<SlopePoint<L>, L> read_affine(const PointsIn& in, const Output& statuses) {
    const auto slopes = tabulate<L>(group_count<L>(statuses.count), [&](size_t i) {
      const Words<L> words = load<L>(in.bytes, i);
      refuse(statuses, i, Mask<L>::from_low_bit((words[1] | words[3]) >> 63), Status::not_canonical);
      refuse(statuses, i, is_zero<L>(words), Status::identity);
      return F::from_words(words);
    });
    const auto d_inverses = inverses<F>(slopes.size(), [&](size_t i) { return x_plus_its_partner(slopes[i]); });
    return from_slopes(slopes, [&](size_t i) {
      const F ratio = times_b(square(d_inverses[i]));
      refuse(statuses, i, trace(ratio), Status::not_on_curve);
      return ratio;
    });
  }

  static Batch<Point, L> read_keys(const PointsIn& in, const Output& statuses) {
    const auto points = read_affine(in, statuses);
    return tabulate<L>(points.size(), [&](size_t i) { return points[i].extended(); });
  }

  static Batch<Point, L> read_signers(const PointsIn& in, const Output& statuses) { return read_keys(in, statuses); }

  // w² = S/T. The identity has T = 0, and is written as 0.
  static void write(const PointsOut& out, const Batch<Point, L>& points) {
    const auto t_inverses = inverses<F>(points.size(), [&](size_t i) { return points[i].t; });
    for (size_t i = 0; i < points.size(); ++i) store<L>(out.bytes, i, to_words(sqrt(points[i].s * t_inverses[i])));
  }
};

}  // namespace ellig
