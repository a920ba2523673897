// Hidden keys and hash-to-curve on the prime curves. f is the curve's Elligator map, and T a point of low order.
// Each function is described in kernel/table.hpp.
#pragma once

#include "scheme/edwards_points.hpp"
#include "scheme/multiples.hpp"

namespace ellig {

template <class C, class Map>
class EdwardsHiding {
  using Codec = EdwardsPoints<C>;
  using F = typename C::F;
  using L = typename F::L;
  using Point = typename C::Point;

 public:
  static void try_keys(Input scalars, Input random, PointsOut keys, Output hidden, Output statuses) {
    auto points = base_multiples<C>(scalars);
    Codec::write(keys, points);
    scatter(points, random, keys.spelling);
    write_preimages(points, hidden, statuses);
  }

  static void choose_targets(PointsIn keys, Input random, Output targets, Output statuses) {
    auto points = Codec::read_keys(keys, statuses);
    scatter(points, random, keys.spelling);
    Codec::write({targets, Spelling::xy}, points);
  }

  static void try_halves(Input targets, Input firsts, Input /*random*/, Output seconds, Output statuses) {
    auto rests = images(firsts);
    for (size_t i = 0; i < rests.size(); ++i) {
      const auto coordinate = [&](size_t which) { return F::from_words(load<L>(half(targets, which), i)); };
      rests[i] = Point::from_affine(coordinate(0), coordinate(1)) - rests[i];
    }
    write_preimages(rests, seconds, statuses);
  }

  static void encode_bare(PointsIn points, Input random, Output hidden, Output statuses) {
    if constexpr (HasMontgomeryForm<C>) {
      if (points.spelling == Spelling::u) return encode_bare_u(points.bytes, random, hidden, statuses);
    }
    write_preimages(Codec::read(points, statuses), hidden, statuses);
  }

  static void decode(Input hidden, PointsOut keys) {
    auto points = bare_points(hidden);
    project(points, C::cosets(points));
    Codec::write(keys, points);
  }

  static void decode_bare(Input hidden, PointsOut points) {
    if constexpr (HasMontgomeryForm<C>) {
      if (points.spelling == Spelling::u && hidden.size == 32) {
        return Codec::write_fractions(points.bytes, [&](size_t i) { return Map::map_to_u(representative(hidden, i)); });
      }
    }
    Codec::write(points, bare_points(hidden));
  }

  // RFC 9380, section 3, from the output of expand_message on.
  static void hash_to_curve(Input uniform, PointsOut points) {
    const auto images_from = [&](size_t offset) {
      const Input bytes = uniform.field(offset, 48);
      return Map::map(group_count<L>(uniform.count), [&](size_t i) { return hash_to_field(bytes, i); });
    };
    auto sums = images_from(0);
    add(sums, images_from(48));
    for (size_t i = 0; i < sums.size(); ++i) sums[i] = times_cofactor(sums[i]);
    Codec::write(points, sums);
  }

  // f(t), or f(t₁) + f(t₂).
  static Batch<Point, L> bare_points(const Input& hidden) {
    auto points = images(hidden);
    if (hidden.size == 64) add(points, images(half(hidden, 1)));
    return points;
  }

  static void project(Batch<Point, L>& points, const Batch<typename L::Word, L>& cosets) {
    for (size_t i = 0; i < points.size(); ++i) {
      points[i] = select(has_low_order(points[i]), Point::identity(), add_low_order(points[i], 0 - cosets[i]));
    }
  }

 private:
  // A representative is at most (p − 1)/2, so it has one bit fewer than p. The bits above are padding.
  static F representative(const Input& hidden, size_t group) {
    Words<L> words = load<L>(hidden, group);
    words[3] &= ~uint64_t{0} >> (257 - F::P::bits);
    return F::from_words(words);
  }

  [[gnu::noinline]] static Batch<Point, L> images(const Input& hidden) {
    return Map::map(group_count<L>(hidden.count), [&](size_t i) { return representative(hidden, i); });
  }

  static void add(Batch<Point, L>& points, const Batch<Point, L>& others) {
    for (size_t i = 0; i < points.size(); ++i) points[i] += others[i].addend();
  }

  // 48 big-endian bytes, modulo p.
  static F hash_to_field(const Input& bytes, size_t group) {
    const auto part = [&](size_t offset) {
      const Words<L> words = load<L, 3, std::endian::big>(bytes.field(offset, 24), group);
      return F::from_words({words[2], words[1], words[0]});
    };
    static constexpr F two_to_192 = F::constant({0, 0, 0, 1});
    return part(0) * two_to_192 + part(24);
  }

  // Takes each key P to ±P + T, uniform over all the points that decode to it. Without this, an observer who decodes
  // would see only the subgroup, or only one sign.
  static void scatter(Batch<Point, L>& points, const Input& random, Spelling spelling) {
    for (size_t i = 0; i < points.size(); ++i) {
      const Choices<L> choices(random, i);
      if (spelling == Spelling::u) points[i] = select(choices.sign, -points[i], points[i]);
      points[i] = add_low_order(points[i], choices.low_order);
    }
  }

  static void write_preimage(const Root<F>& t, size_t group, const Output& hidden, const Output& statuses) {
    store<L>(hidden, group, to_words(t.value));
    refuse(statuses, group, ~t.exists, Status::no_bare_encoding);
  }

  static void write_preimages(const Batch<Point, L>& points, const Output& hidden, const Output& statuses) {
    const auto preimages = Map::unmap(points);
    for (size_t i = 0; i < points.size(); ++i) write_preimage(preimages[i], i, hidden, statuses);
  }

  // The parity of v is drawn, so v itself is never needed.
  static void encode_bare_u(const Input& points, const Input& random, const Output& hidden, const Output& statuses) {
    for (size_t i = 0; i < group_count<L>(points.count); ++i) {
      const F u = Codec::read_element(load<L>(points, i), i, statuses);
      refuse(statuses, i, ~is_square(montgomery_equation<C>(u)), Status::not_on_curve);
      write_preimage(Map::unmap({u, F::one()}, Choices<L>(random, i).sign), i, hidden, statuses);
    }
  }
};

}  // namespace ellig
