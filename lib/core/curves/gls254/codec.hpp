// Reads and writes the elements of GLS254; see PointCodec in concepts.hpp. The standard encoding is the slope w of
// appendix A.5 of Pornin's paper. The uncompressed one is the X and S of its section 3.3.
#pragma once

#include "core/curves/gls254/slopes.hpp"
#include "core/lanes/records.hpp"

namespace ellig::gls254 {

template <BinaryLanes L>
struct Codec {
  using C = Curve<L>;
  using F = Gf254<L>;
  using Point = ExtendedPoint<L>;

  // The group has prime order, so every element but the identity is a public key.
  static Batch<SlopePoint<L>, L> read_affine(const ColumnIn& in, const ColumnOut& statuses) {
    const auto slopes = tabulate<L>(group_count<L>(statuses.count), [&](size_t i) {
      const Words<L> words = load<L>(in, i);
      refuse_spare_bits(words, i, statuses);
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

  static Batch<Point, L> read_keys(const PointsIn& in, const ColumnOut& statuses) {
    if (in.encoding == Encoding::uncompressed) {
      return tabulate<L>(group_count<L>(statuses.count), [&](size_t i) { return read_uncompressed(in, i, statuses); });
    }
    const auto points = read_affine(in, statuses);
    return tabulate<L>(points.size(), [&](size_t i) { return points[i].extended(); });
  }

  static Batch<Point, L> read(const PointsIn& in, const ColumnOut& statuses) { return read_keys(in, statuses); }

  // The slope is given by w² = S/T. The identity has T = 0, and its w is written as 0.
  static void write(const PointsOut& out, const Batch<Point, L>& points) {
    const bool whole = out.encoding == Encoding::uncompressed;
    const auto reciprocals = inverses<F>(points.size(), [&](size_t i) { return whole ? points[i].z : points[i].t; });
    for (size_t i = 0; i < points.size(); ++i) {
      if (whole) {
        const auto [x, s] = points[i].affine_addend(reciprocals[i]);
        store<L>(half(out, 0), i, to_words(x));
        store<L>(half(out, 1), i, to_words(s));
      } else {
        store<L>(out, i, to_words(sqrt(points[i].s * reciprocals[i])));
      }
    }
  }

  static void check_plain(ColumnIn parts, ColumnOut statuses) { read_affine(parts, statuses); }

  static void refuse_points(ColumnIn hidden, ColumnOut statuses) {
    if (hidden.size != 64) return;
    const Verdicts<C::batch> as_points(statuses.count);
    for (size_t i = 0; i < group_count<L>(statuses.count); ++i) {
      read_uncompressed(hidden, i, as_points);
      refuse(statuses, i, Mask<L>::is_zero(load_byte<L>(as_points, i)), Status::not_hidden);
    }
  }

  static F read_element(const ColumnIn& in, size_t group, const ColumnOut& statuses) {
    const Words<L> words = load<L>(in, group);
    refuse_spare_bits(words, group, statuses);
    return F::from_words(words);
  }

 private:
  static void refuse_spare_bits(const Words<L>& words, size_t group, const ColumnOut& statuses) {
    refuse(statuses, group, Mask<L>::from_low_bit((words[1] | words[3]) >> 63), Status::not_canonical);
  }

  // The curve is S² + XS = (√b·X² + aX + √b)², and an element's x = √b·X has trace 0.
  static Point read_uncompressed(const ColumnIn& in, size_t group, const ColumnOut& statuses) {
    const F x = read_element(half(in, 0), group, statuses);
    const F s = read_element(half(in, 1), group, statuses);
    const F side = square(times_sqrt_b(square(x)) + times_u(x) + Point::sqrt_b);
    refuse(statuses, group, ~is_zero(s * (s + x) + side), Status::not_on_curve);
    refuse(statuses, group, is_zero(x), Status::identity);
    refuse(statuses, group, trace(times_sqrt_b(x)), Status::mixed_order);
    return {x, s, F::one(), x};
  }
};

}  // namespace ellig::gls254
