// Reads and writes the points of a Weierstrass curve; see PointCodec in concepts.hpp. Integers are big-endian, and in
// GF(p²) the imaginary part comes first. The identity is written as zeros.
#pragma once

#include "core/group/codec.hpp"
#include "core/group/weierstrass.hpp"

namespace ellig {

// Form supplies read_affine and write_affine, which handle every encoding but Encoding::coordinates.
template <class Curve, class Form>
struct WeierstrassCodec {
  using C = Curve;
  using F = typename C::F;
  using L = typename F::L;
  using Point = typename C::Point;
  static_assert(WeierstrassCurve<C>);

  static Batch<Point, L> read(const PointsIn& in, const ColumnOut& statuses) {
    refuse_zeros(in, statuses);
    const auto points = in.encoding == Encoding::coordinates
                            ? Form::template read_pairs<std::endian::little>(in, statuses)
                            : Form::read_affine(in, statuses);
    return tabulate<L>(points.size(), [&](size_t i) { return Point::from_affine(points[i]); });
  }

  static Batch<Point, L> read_keys(const PointsIn& in, const ColumnOut& statuses) {
    auto points = read(in, statuses);
    if constexpr (requires { C::in_subgroup(points[0]); }) {
      for (size_t i = 0; i < points.size(); ++i) refuse(statuses, i, ~C::in_subgroup(points[i]), Status::mixed_order);
    }
    return points;
  }

  static void write(const PointsOut& out, const Batch<Point, L>& points) { write(out, to_affine(points)); }

  static void write(const PointsOut& out, const Batch<Affine<F>, L>& points) {
    for (size_t i = 0; i < points.size(); ++i) {
      out.encoding == Encoding::coordinates ? Form::template write_pair<std::endian::little>(out, i, points[i])
                                            : Form::write_affine(out, i, points[i]);
    }
  }

  static void write_x(const ColumnOut& out, const Batch<Point, L>& points) {
    const auto affine = to_affine(points);
    for (size_t i = 0; i < affine.size(); ++i) Form::write_element(out, i, affine[i].x);
  }

  // Refuses each part that is not the x of a point.
  static void check_plain(ColumnIn parts, ColumnOut statuses) {
    for (size_t i = 0; i < group_count<L>(statuses.count); ++i) {
      refuse(statuses, i, ~is_square(right_side<C>(Form::read_element(parts, i, statuses))), Status::not_on_curve);
    }
  }

  static void refuse_points(ColumnIn hidden, ColumnOut statuses) {
    const Verdicts<C::batch> as_points(statuses.count);
    Form::read_pairs(hidden, as_points);
    for (size_t i = 0; i < group_count<L>(statuses.count); ++i) {
      refuse(statuses, i, Mask<L>::is_zero(load_byte<L>(as_points, i)), Status::not_hidden);
    }
  }

  static void refuse_zeros(const ColumnIn& in, const ColumnOut& statuses) {
    for (size_t i = 0; i < group_count<L>(statuses.count); ++i) {
      auto is_blank = Mask<L>::is_zero(load_byte<L>(in, i));
      for (size_t at = in.size % 32; at < in.size; at += 32)
        is_blank = is_blank & is_zero<L>(load<L>(in.field(at, 32), i));
      refuse(statuses, i, is_blank, Status::identity);
    }
  }
};

// x ‖ y, as in EIP-196 and EIP-197.
template <class C>
struct PairForm {
  using F = typename C::F;
  using L = typename F::L;

  template <std::endian Order = std::endian::big>
  static F read_element(const ColumnIn& in, size_t group, const ColumnOut& statuses) {
    return from_coefficients<F>([&](size_t k) {
      return read_canonical<BaseOf<F>>(load<L, Order>(in.field(32 * (degree<F> - 1 - k), 32), group), group, statuses);
    });
  }

  template <std::endian Order = std::endian::big>
  static void write_element(const ColumnOut& out, size_t group, const F& element) {
    for (size_t k = 0; k < degree<F>; ++k) {
      store<L, Order>(out.field(32 * (degree<F> - 1 - k), 32), group, to_words(coefficients(element)[k]));
    }
  }

  template <std::endian Order = std::endian::big>
  static Batch<Affine<F>, L> read_pairs(const ColumnIn& in, const ColumnOut& statuses) {
    return tabulate<L>(group_count<L>(statuses.count), [&](size_t i) {
      const Affine<F> point{read_element<Order>(half(in, 0), i, statuses),
                            read_element<Order>(half(in, 1), i, statuses)};
      refuse(statuses, i, ~is_zero(square(point.y) - right_side<C>(point.x)), Status::not_on_curve);
      return point;
    });
  }

  template <std::endian Order = std::endian::big>
  static void write_pair(const ColumnOut& out, size_t group, const Affine<F>& point) {
    write_element<Order>(half(out, 0), group, point.x);
    write_element<Order>(half(out, 1), group, point.y);
  }

  static Batch<Affine<F>, L> read_affine(const PointsIn& in, const ColumnOut& statuses) {
    return read_pairs(in, statuses);
  }
  static void write_affine(const PointsOut& out, size_t group, const Affine<F>& point) {
    write_pair(out, group, point);
  }
};

// Section 2.3.3 of SEC 1. A compressed point is 2 or 3, for the sign of y, followed by x. An uncompressed point is 4, x
// and y. Encoding::x_only is x alone.
template <class C>
struct Sec1Form : PairForm<C> {
  using Pairs = PairForm<C>;
  using F = typename C::F;
  using L = typename F::L;

  struct Compressed {
    F x;
    Mask<L> odd_y;
  };

  static Compressed read_compressed(const PointsIn& in, size_t group, const ColumnOut& statuses) {
    if (in.encoding == Encoding::x_only) return {Pairs::read_element(in, group, statuses), Mask<L>::none()};
    const auto prefix = load_byte<L>(in, group);
    refuse(statuses, group, ~Mask<L>::is_zero((prefix >> 1) ^ 1), Status::bad_prefix);
    return {Pairs::read_element(in.field(1, 32), group, statuses), Mask<L>::from_low_bit(prefix)};
  }

  static Batch<Affine<F>, L> read_affine(const PointsIn& in, const ColumnOut& statuses) {
    const size_t size = group_count<L>(statuses.count);
    if (in.encoding == Encoding::uncompressed) {
      for (size_t i = 0; i < size; ++i)
        refuse(statuses, i, ~Mask<L>::is_zero(load_byte<L>(in, i) ^ 4), Status::bad_prefix);
      return Pairs::read_pairs(in.field(1, 64), statuses);
    }
    const auto read = tabulate<L>(size, [&](size_t i) { return read_compressed(in, i, statuses); });
    const auto lifted = lift<C>(
        size, [&](size_t i) { return read[i].x; }, [&](size_t i) { return read[i].odd_y; });
    return tabulate<L>(size, [&](size_t i) {
      refuse(statuses, i, ~lifted[i].exists, Status::not_on_curve);
      return lifted[i].point;
    });
  }

  static void write_compressed(const ColumnOut& out, size_t group, const Compressed& point, Mask<L> is_identity) {
    store_byte<L>(out, group, (~is_identity).keep(point.odd_y.bit() | 2));
    Pairs::write_element(out.field(1, 32), group, point.x);
  }

  // A curve of odd order has no point with y = 0, so y = 0 can only be to_affine's form of the identity.
  static void write_affine(const PointsOut& out, size_t group, const Affine<F>& point) {
    if (out.encoding == Encoding::x_only) return Pairs::write_element(out, group, point.x);
    if (out.encoding == Encoding::standard)
      return write_compressed(out, group, {point.x, is_odd(point.y)}, is_zero(point.y));
    store_byte<L>(out, group, (~is_zero(point.y)).keep(broadcast<L>(4)));
    Pairs::write_pair(out.field(1, 64), group, point);
  }
};

}  // namespace ellig
