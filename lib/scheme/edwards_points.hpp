// Points of the prime curves from bytes and to bytes, and what makes one a public key.
#pragma once

#include "curve/montgomery.hpp"
#include "field/batch.hpp"
#include "scheme/records.hpp"

namespace ellig {

template <class C>
concept HasMontgomeryForm = std::integral<decltype(C::A)>;

template <class Curve>
class EdwardsPoints {
 public:
  using C = Curve;
  using F = typename C::F;
  using L = typename F::L;
  using Point = typename C::Point;

  // Any point of the curve. A record that is refused gives some harmless value.
  static Batch<Point, L> read(const PointsIn& in, const Output& statuses) {
    return tabulate<L>(group_count<L>(statuses.count), [&](size_t i) {
      const auto [point, on_curve] = read_group(in, i, statuses);
      refuse(statuses, i, ~on_curve, Status::not_on_curve);
      return point;
    });
  }

  static Batch<Point, L> read_keys(const PointsIn& in, const Output& statuses) {
    auto points = read_unless_low_order(in, statuses);
    const auto cosets = C::cosets(points);
    for (size_t i = 0; i < points.size(); ++i) refuse(statuses, i, ~Mask<L>::is_zero(cosets[i]), Status::mixed_order);
    return points;
  }

  // Ed25519 verification lets a key have mixed order, as libsodium's does.
  static Batch<Point, L> read_signers(const PointsIn& in, const Output& statuses) {
    if constexpr (HasMontgomeryForm<C>) {
      return read_unless_low_order(in, statuses);
    } else {
      return read_keys(in, statuses);
    }
  }

  static F read_element(const Words<L>& words, size_t group, const Output& statuses) {
    const F element = F::from_words(words);
    refuse(statuses, group, ~equal<L>(to_words(element), words), Status::not_canonical);
    return element;
  }

  static void write(const PointsOut& out, const Batch<Point, L>& points) {
    if constexpr (HasMontgomeryForm<C>) {
      if (out.spelling == Spelling::uv)
        write_fractions(half(out.bytes, 1), [&](size_t i) { return montgomery_v(points[i]); });
      if (out.spelling == Spelling::uv || out.spelling == Spelling::u) {
        return write_fractions(out.bytes, [&](size_t i) { return montgomery_u(points[i]); });
      }
    }
    const auto z_inverses = inverses<F>(points.size(), [&](size_t i) { return points[i].z; });
    for (size_t i = 0; i < points.size(); ++i) {
      const Words<L> x = to_words(points[i].x * z_inverses[i]);
      Words<L> y = to_words(points[i].y * z_inverses[i]);
      if (out.spelling == Spelling::xy) {
        store<L>(half(out.bytes, 0), i, x);
        store<L>(half(out.bytes, 1), i, y);
      } else {
        y[3] |= x[0] << 63;
        store<L>(out.bytes, i, y);
      }
    }
  }

  // A fraction over 0, such as the identity's u, is written as 0.
  template <class Function>
  static void write_fractions(const Output& out, const Function& fraction) {
    const auto fractions = tabulate<L>(group_count<L>(out.count), fraction);
    const auto bottoms = inverses<F>(fractions.size(), [&](size_t i) { return fractions[i].bottom; });
    for (size_t i = 0; i < fractions.size(); ++i) store<L>(out, i, to_words(fractions[i].top * bottoms[i]));
  }

 private:
  struct Reading {
    Point point;
    Mask<L> on_curve;
  };

  static Batch<Point, L> read_unless_low_order(const PointsIn& in, const Output& statuses) {
    auto points = read(in, statuses);
    for (size_t i = 0; i < points.size(); ++i) {
      refuse(statuses, i, is_identity(points[i]), Status::identity);
      refuse(statuses, i, has_low_order(points[i]), Status::low_order);
    }
    return points;
  }

  // x², for a point with this y.
  static Fraction<F> x_squared(const F& y) {
    const F yy = square(y);
    return {yy - F::one(), C::d * yy + (C::a == 1 ? F(-F::one()) : F::one())};
  }

  [[gnu::noinline]] static Reading read_group(const PointsIn& in, size_t group, const Output& statuses) {
    const auto coordinate = [&](size_t which) {
      return read_element(load<L>(half(in.bytes, which), group), group, statuses);
    };
    if constexpr (HasMontgomeryForm<C>) {
      if (in.spelling == Spelling::u) {
        const F u = coordinate(0);
        const auto [on_curve, v] = sqrt_ratio(montgomery_equation<C>(u), F::one());
        return {from_montgomery<C>({u, F::one()}, negate_if(is_odd(v), v)), on_curve};
      }
      if (in.spelling == Spelling::uv) {
        const F u = coordinate(0);
        const F v = coordinate(1);
        return {from_montgomery<C>({u, F::one()}, v), is_zero(square(v) - montgomery_equation<C>(u))};
      }
    }
    if (in.spelling == Spelling::xy) {
      const F x = coordinate(0);
      const F y = coordinate(1);
      const auto [top, bottom] = x_squared(y);
      return {Point::from_affine(x, y), is_zero(square(x) * bottom - top)};
    }
    return decompress(load<L>(in.bytes, group), group, statuses);
  }

  static Reading decompress(Words<L> words, size_t group, const Output& statuses) {
    const auto odd_x = Mask<L>::from_top_bit(words[3]);
    words[3] &= ~uint64_t{0} >> 1;
    const F y = read_element(words, group, statuses);
    const auto [top, bottom] = x_squared(y);
    const auto [on_curve, x] = sqrt_ratio(top, bottom);
    refuse(statuses, group, odd_x & is_zero(top), Status::not_canonical);
    return {Point::from_affine(negate_if(is_odd(x) ^ odd_x, x), y), on_curve};
  }
};

}  // namespace ellig
