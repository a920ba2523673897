// Hidden keys on an Edwards curve. f is the curve's Elligator map, and T a point of low order.
#pragma once

#include "core/group/montgomery_codec.hpp"
#include "core/scheme/edwards_traits.hpp"
#include "core/scheme/squared.hpp"

namespace ellig {

template <class ItsCodec, class Map>
class EdwardsHiding {
 public:
  using Codec = ItsCodec;

 private:
  using C = typename Codec::C;
  using F = typename C::F;
  using L = typename F::L;
  using Point = typename C::Point;
  using Representatives = EdwardsRepresentatives<C, Map>;
  static_assert(ElligatorMap<Map, C>);

 public:
  // For keygen: writes the preimage of ±P + T for each new key P, and fails the attempt if there is none.
  static void attempt_representative(Context& context, Batch<Point, L>& keys, ColumnOut hidden, ColumnOut verdicts) {
    randomise(context, keys, verdicts.count);
    write_preimages(context, keys, hidden, verdicts);
  }

  static void choose_targets(Context& context, PointsIn keys, ColumnOut targets, ColumnOut statuses) {
    auto points = Codec::read_keys(keys, statuses);
    write_targets(context, points, targets);
  }

  static void write_targets(Context& context, Batch<Point, L>& keys, const ColumnOut& targets) {
    randomise(context, keys, targets.count);
    EdwardsCodec<C>::write({targets, Encoding::coordinates}, keys);
  }

  // One attempt of Elligator Squared: draws t₁, and inverts the map at target − f(t₁). Up to its sign, a point has at
  // most one preimage, so there is no slot to draw.
  static void attempt(Context& context, ColumnIn targets, ColumnOut hidden, ColumnOut verdicts) {
    const Draws<32, C::batch> firsts(context, verdicts.count);
    copy_records(firsts, hidden.field(0, 32));
    auto rests = Representatives::images(firsts);
    for (size_t i = 0; i < rests.size(); ++i) {
      const auto coordinate = [&](size_t which) { return F::from_words(load<L>(half(targets, which), i)); };
      rests[i] = Point::from_affine(coordinate(0), coordinate(1)) - rests[i];
    }
    write_preimages(context, rests, half(hidden, 1), verdicts);
  }

  static void encode(Context& context, PointsIn keys, ColumnOut hidden, ColumnOut statuses) {
    encode_squared<EdwardsHiding, 64>(context, keys, hidden, statuses);
  }

  static void decode(ColumnIn hidden, ColumnOut keys) {
    auto points = Representatives::bare_points(hidden);
    Representatives::project(points, C::cosets(points));
    Codec::write(keys, points);
  }

  static void encode_bare(Context& context, PointsIn points, ColumnOut hidden, ColumnOut statuses) {
    if constexpr (!Codec::has_sign) {
      if (points.encoding == Encoding::standard) return encode_bare_u(context, points, hidden, statuses);
    }
    write_preimages(context, Codec::read(points, statuses), hidden, statuses);
  }

  static void decode_bare(ColumnIn hidden, PointsOut points) {
    if constexpr (!Codec::has_sign) {
      if (points.encoding == Encoding::standard && hidden.size == 32) {
        return write_fractions<F>(points, [&](size_t i) { return Map::map_to_u(Representatives::read(hidden, i)); });
      }
    }
    Codec::write(points, Representatives::bare_points(hidden));
  }

  static void inspect(ColumnIn hidden, ColumnOut keys, ColumnOut traits) {
    Codec::write(keys, EdwardsTraits<C, Map>::inspect(hidden, {traits}));
  }

 private:
  // Replaces each key P with a point that is uniform among all that decode to it: P + T, with a random sign too if the
  // key's encoding has none. Without this, an observer who applies the map would see only points of prime order, or
  // only one sign.
  static void randomise(Context& context, Batch<Point, L>& points, size_t count) {
    static_assert(C::cofactor <= 128);
    const Draws<1, C::batch> draws(context, count);
    for (size_t i = 0; i < points.size(); ++i) {
      const auto draw = load_byte<L>(draws, i);
      if (!Codec::has_sign) points[i] = select(Mask<L>::from_low_bit(draw >> 7), -points[i], points[i]);
      points[i] = add_low_order(points[i], draw);
    }
  }

  // Writes t, and fills the unused top bits of its 32 bytes from the top bits of the random byte `padding`.
  static void write_preimage(const Root<F>& t, typename L::Word padding, size_t group, const ColumnOut& hidden,
                             const ColumnOut& statuses) {
    static_assert(Representatives::padding_bits < 8);
    Words<L> words = to_words(t.value);
    words[3] |= padding >> (8 - Representatives::padding_bits) << (64 - Representatives::padding_bits);
    store<L>(hidden, group, words);
    refuse(statuses, group, ~t.exists, Status::no_bare_encoding);
  }

  static void write_preimages(Context& context, const Batch<Point, L>& points, const ColumnOut& hidden,
                              const ColumnOut& statuses) {
    const Draws<1, C::batch> padding(context, statuses.count);
    const auto preimages = Map::unmap(points);
    for (size_t i = 0; i < points.size(); ++i)
      write_preimage(preimages[i], load_byte<L>(padding, i), i, hidden, statuses);
  }

  // encode_bare for a point that is given as u alone. The inverse map needs only the parity of v, which is chosen at
  // random, so v is never computed. The parity is the lowest bit of the random byte whose top bits are the padding.
  static void encode_bare_u(Context& context, const ColumnIn& points, const ColumnOut& hidden,
                            const ColumnOut& statuses) {
    const Draws<1, C::batch> draws(context, statuses.count);
    const auto u = tabulate<L>(group_count<L>(points.count), [&](size_t i) {
      const F element = read_canonical<F>(load<L>(points, i), i, statuses);
      refuse(statuses, i, ~is_square(montgomery_equation<C>(element)), Status::not_on_curve);
      return Fraction<F>{element, F::one()};
    });
    const auto preimages = Map::unmap(u, [&](size_t i) { return Mask<L>::from_low_bit(load_byte<L>(draws, i)); });
    for (size_t i = 0; i < u.size(); ++i) write_preimage(preimages[i], load_byte<L>(draws, i), i, hidden, statuses);
  }
};

}  // namespace ellig
