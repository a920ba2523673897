// Hidden keys on GLS254, by Elligator Squared (scheme/squared.hpp). Its map f is that of Shallue and van de Woestijne,
// and its T is either the identity or N, the point of order 2.
#pragma once

#include "core/curves/gls254/codec.hpp"
#include "core/curves/gls254/svdw.hpp"
#include "core/scheme/squared.hpp"

namespace ellig::gls254 {

template <BinaryLanes L>
class Hiding {
  using C = Curve<L>;
  using F = Gf254<L>;

 public:
  using Codec = gls254::Codec<L>;

  // A target is the key's x and w. The spare top bit of w holds a random bit, which says whether T is N.
  static void choose_targets(Context& context, PointsIn keys, ColumnOut targets, ColumnOut statuses) {
    const Draws<1, C::batch> draws(context, statuses.count);
    const auto points = Codec::read_affine(keys, statuses);
    for (size_t i = 0; i < points.size(); ++i) {
      Words<L> w = to_words(points[i].w);
      w[3] |= load_byte<L>(draws, i) << 63;
      store<L>(half(targets, 0), i, to_words(points[i].x));
      store<L>(half(targets, 1), i, w);
    }
  }

  static void attempt(Context& context, ColumnIn targets, ColumnOut hidden, ColumnOut verdicts) {
    const Draws<33, C::batch> draws(context, verdicts.count);  // t₁, and a byte for the slot and the padding
    const ColumnIn choices = draws.field(32, 1);
    for (size_t i = 0; i < draws.count; ++i) std::memcpy(hidden[i].data(), draws[i].data(), 32);
    auto points = images(draws.field(0, 32));
    const size_t size = points.size();
    const auto sums = tabulate<L>(size, [&](size_t i) {
      const Words<L> w = load<L>(half(targets, 1), i);
      points[i].plus_n = points[i].plus_n ^ Mask<L>::from_low_bit(w[3] >> 63);
      const SlopePoint<L> target{F::from_words(load<L>(half(targets, 0), i)), F::from_words(w)};
      return SlopeSum<L>(target, {points[i].element.x, points[i].element.w + F::one()});
    });
    const auto reciprocals = inverses<F>(size, [&](size_t i) { return sums[i].denominator(); });
    for (size_t i = 0; i < size; ++i) points[i].element = {sums[i].x(reciprocals[i]), sums[i].w(reciprocals[i])};

    // Asking for a random slot, and not for any preimage, makes each preimage as likely as any other.
    const auto slots = tabulate<L>(size, [&](size_t i) { return Mask<L>::from_low_bit(load_byte<L>(choices, i)); });
    write_preimages(Svdw<L>::preimages(points, slots), choices, half(hidden, 1), verdicts);
  }

  static void encode(Context& context, PointsIn keys, ColumnOut hidden, ColumnOut statuses) {
    encode_squared<Hiding, 64>(context, keys, hidden, statuses);
  }

  static void decode(ColumnIn hidden, ColumnOut keys) {
    const auto points = images(hidden);
    if (hidden.size == 64)
      return write_sums<L>(
          keys, [&](size_t i) -> const auto& { return points[i].element; });
    for (size_t i = 0; i < points.size(); ++i) store<L>(keys, i, to_words(points[i].element.w));
  }

  // A bare point is the affine x ‖ y. This picks one of the point's preimages, without rejecting any attempt. Points
  // have different numbers of preimages, so the result does not look random even for a uniform point.
  static void encode_bare(Context& context, PointsIn in, ColumnOut hidden, ColumnOut statuses) {
    const Draws<1, C::batch> choices(context, statuses.count);
    const auto points = read_bare(in, statuses);
    const auto seconds = second_preimages(points);
    const auto slots = tabulate<L>(
        points.size(), [&](size_t i) { return seconds[i].exists & Mask<L>::from_low_bit(load_byte<L>(choices, i)); });
    write_preimages(Svdw<L>::preimages(points, slots), choices, hidden, statuses);
  }

  static void decode_bare(ColumnIn hidden, PointsOut out) {
    auto points = images(hidden);
    const size_t size = group_count<L>(out.count);
    if (hidden.size == 64) {
      add_halves<L>(
          size, [&](size_t i) { return points[i].element; },
          [&](size_t i, const SlopeSum<L>& sum, const F& reciprocal) {
            points[i] = {{sum.x(reciprocal), sum.w(reciprocal)}, points[2 * i].plus_n ^ points[2 * i + 1].plus_n};
          });
    }
    const auto x_inverses = inverses<F>(size, [&](size_t i) { return points[i].element.x; });
    for (size_t i = 0; i < size; ++i) {
      const auto& [held, plus_n] = points[i];
      const auto [x, w] = select(plus_n, held, plus_order_two(held, x_inverses[i]));
      const auto is_infinite = is_zero(held.x) & ~plus_n;
      store<L>(half(out, 0), i, select(is_infinite, infinity, to_words(x)));
      store<L>(half(out, 1), i, select(is_infinite, infinity, to_words(x * w)));
    }
  }

  static void inspect(ColumnIn hidden, ColumnOut keys, ColumnOut columns) {
    const TraitColumns traits{columns};
    decode(hidden, keys);
    const auto points = images(hidden);
    const auto seconds = second_preimages(points);
    for (size_t i = 0; i < group_count<L>(hidden.count); ++i) {
      traits.set(Trait::coset, i,
                 hidden.size == 32 ? points[i].plus_n : points[2 * i].plus_n ^ points[2 * i + 1].plus_n);
      if (hidden.size == 32) continue;
      traits.set(Trait::few_preimages, i, ~seconds[2 * i + 1].exists);
      for (size_t k = 0; k < 2; ++k)
        store<L>(traits.halves(k), i, to_words(F::from_words(load<L>(half(hidden, k), i))));
    }
  }

 private:
  using Preimages = Batch<typename Svdw<L>::Preimage, L>;
  static constexpr Words<L> infinity = broadcast<L>(Uint256{~uint64_t{0}, ~uint64_t{0}, ~uint64_t{0}, ~uint64_t{0}});

  static Batch<CosetPoint<L>, L> images(const ColumnIn& hidden) {
    const Halves<L> halves{hidden};
    return Svdw<L>::map(halves.count(), [&](size_t i) { return F::from_words(halves(i)); });
  }

  static Preimages second_preimages(const Batch<CosetPoint<L>, L>& points) {
    return Svdw<L>::preimages(points, tabulate<L>(points.size(), [](size_t) { return Mask<L>::all(); }));
  }

  // Writes each t. Bits 1 and 2 of the random byte in `choices` fill its two unused bits.
  static void write_preimages(const Preimages& found, const ColumnIn& choices, const ColumnOut& hidden,
                              const ColumnOut& statuses) {
    for (size_t i = 0; i < found.size(); ++i) {
      const auto choice = load_byte<L>(choices, i);
      Words<L> words = to_words(found[i].t);
      words[1] |= choice >> 1 << 63;
      words[3] |= choice >> 2 << 63;
      store<L>(hidden, i, words);
      refuse(statuses, i, ~found[i].exists, Status::no_bare_encoding);
    }
  }

  // Adding N takes (x, w) to (b/x, w + 1).
  static SlopePoint<L> plus_order_two(const SlopePoint<L>& point, const F& x_inverse) {
    return {times_b(x_inverse), point.w + F::one()};
  }

  static Batch<CosetPoint<L>, L> read_bare(const ColumnIn& in, const ColumnOut& statuses) {
    const auto x = tabulate<L>(group_count<L>(statuses.count), [&](size_t i) {
      refuse(statuses, i, equal<L>(load<L>(half(in, 0), i), infinity) & equal<L>(load<L>(half(in, 1), i), infinity),
             Status::no_bare_encoding);
      return Codec::read_element(half(in, 0), i, statuses);
    });
    const auto x_inverses = inverses<F>(x.size(), [&](size_t i) { return x[i]; });
    return tabulate<L>(x.size(), [&](size_t i) {
      const F y = Codec::read_element(half(in, 1), i, statuses);
      refuse(statuses, i, ~is_zero(y * (y + x[i]) + x[i] * (x[i] * (x[i] + F::u()) + C::Point::b)),
             Status::not_on_curve);
      const SlopePoint<L> point{x[i], y * x_inverses[i]};
      const Mask<L> in_subgroup = trace(x[i]);
      return CosetPoint<L>{select(in_subgroup, plus_order_two(point, x_inverses[i]), point), ~in_subgroup};
    });
  }
};

}  // namespace ellig::gls254
