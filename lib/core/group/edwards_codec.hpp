// Reads and writes the points of an Edwards curve, and checks that they are valid public keys.
#pragma once

#include "core/group/codec.hpp"
#include "core/group/edwards.hpp"

namespace ellig {

// The checks that every curve with a cofactor needs. Form is the byte format, and supplies read and write.
template <class Curve, class Form>
struct CofactorCodec : Form {
  using C = Curve;
  using L = typename C::F::L;
  using Point = typename C::Point;
  static_assert(EdwardsCurve<C>);

  static Batch<Point, L> read_unless_low_order(const PointsIn& in, const ColumnOut& statuses) {
    auto points = Form::read(in, statuses);
    for (size_t i = 0; i < points.size(); ++i) {
      refuse(statuses, i, is_identity(points[i]), Status::identity);
      refuse(statuses, i, has_low_order(points[i]), Status::low_order);
    }
    return points;
  }

  static Batch<Point, L> read_keys(const PointsIn& in, const ColumnOut& statuses) {
    auto points = read_unless_low_order(in, statuses);
    const auto cosets = C::cosets(points);
    for (size_t i = 0; i < points.size(); ++i) refuse(statuses, i, ~Mask<L>::is_zero(cosets[i]), Status::mixed_order);
    return points;
  }

  static void check_plain(ColumnIn parts, ColumnOut statuses) { read_keys(parts, statuses); }
  // This refuses nothing, since a genuine hidden key is quite often a valid public key by chance.
  static void refuse_points(ColumnIn /*hidden*/, ColumnOut /*statuses*/) {}
};

// The standard encoding is y, with the low bit of x in the top bit, as in RFC 8032. The other is the coordinates x and
// y.
template <class C>
class EdwardsForm {
  using F = typename C::F;
  using L = typename F::L;
  using Point = typename C::Point;

 public:
  static constexpr bool has_sign = true;

  [[gnu::noinline]] static Batch<Point, L> read(const PointsIn& in, const ColumnOut& statuses) {
    if (in.encoding == Encoding::standard) return decompress(in, statuses);
    return tabulate<L>(group_count<L>(statuses.count), [&](size_t i) {
      const F x = read_canonical<F>(load<L>(half(in, 0), i), i, statuses);
      const F y = read_canonical<F>(load<L>(half(in, 1), i), i, statuses);
      const auto [numerator, denominator] = x_squared(y);
      refuse(statuses, i, ~is_zero(square(x) * denominator - numerator), Status::not_on_curve);
      return Point::from_affine(x, y);
    });
  }

  static void write(const PointsOut& out, const Batch<Point, L>& points) {
    const auto z_inverses = inverses<F>(points.size(), [&](size_t i) { return points[i].z; });
    for (size_t i = 0; i < points.size(); ++i) {
      const Words<L> x = to_words(points[i].x * z_inverses[i]);
      Words<L> y = to_words(points[i].y * z_inverses[i]);
      if (out.encoding == Encoding::coordinates) {
        store<L>(half(out, 0), i, x);
        store<L>(half(out, 1), i, y);
      } else {
        y[3] |= x[0] << 63;
        store<L>(out, i, y);
      }
    }
  }

 private:
  // x², for a point with this y.
  static Fraction<F> x_squared(const F& y) {
    const F yy = square(y);
    return {yy - F::one(), C::d * yy + (C::a == 1 ? F(-F::one()) : F::one())};
  }

  static Batch<Point, L> decompress(const ColumnIn& in, const ColumnOut& statuses) {
    const auto y = tabulate<L>(group_count<L>(statuses.count), [&](size_t i) {
      Words<L> words = load<L>(in, i);
      words[3] &= ~uint64_t{0} >> 1;
      return read_canonical<F>(words, i, statuses);
    });
    const auto x = sqrt_ratios(tabulate<L>(y.size(), [&](size_t i) { return x_squared(y[i]); }));
    return tabulate<L>(y.size(), [&](size_t i) {
      const auto odd_x = Mask<L>::from_top_bit(load<L>(in, i)[3]);
      refuse(statuses, i, ~x[i].exists, Status::not_on_curve);
      refuse(statuses, i, odd_x & is_zero(x[i].value), Status::not_canonical);
      return Point::from_affine(with_sign(x[i].value, odd_x), y[i]);
    });
  }
};

template <class C>
using EdwardsCodec = CofactorCodec<C, EdwardsForm<C>>;

}  // namespace ellig
