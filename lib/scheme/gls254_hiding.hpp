// Hidden keys and hash-to-curve on GLS254. f is the Shallue–van de Woestijne map, and T is N or nothing.
// Each function is described in kernel/table.hpp.
#pragma once

#include "map/gls254_hash_map.hpp"
#include "map/svdw.hpp"
#include "scheme/gls254_points.hpp"

namespace ellig {

template <BinaryLanes L>
class Gls254Hiding {
  using F = Gf254<L>;

 public:
  // A target is x and w, with T in the spare bit at the top of w.
  static void choose_targets(PointsIn keys, Input random, Output targets, Output statuses) {
    const auto points = Gls254Points<L>::read_affine(keys, statuses);
    for (size_t i = 0; i < points.size(); ++i) {
      Words<L> w = to_words(points[i].w);
      w[3] |= Choices<L>(random, i).low_order << 63;
      store<L>(half(targets, 0), i, to_words(points[i].x));
      store<L>(half(targets, 1), i, w);
    }
  }

  static void try_halves(Input targets, Input firsts, Input random, Output seconds, Output statuses) {
    auto points = images(firsts);
    const size_t size = points.size();
    const auto sums = tabulate<L>(size, [&](size_t i) {
      const Words<L> w = load<L>(half(targets, 1), i);
      points[i].plus_n = points[i].plus_n ^ Mask<L>::from_low_bit(w[3] >> 63);
      const SlopePoint<L> target{F::from_words(load<L>(half(targets, 0), i)), F::from_words(w)};
      return SlopeSum<L>(target, {points[i].element.x, points[i].element.w + F::one()});
    });
    const auto bottoms = inverses<F>(size, [&](size_t i) { return sums[i].denominator(); });
    for (size_t i = 0; i < size; ++i) points[i].element = {sums[i].x(bottoms[i]), sums[i].w(bottoms[i])};

    // Asking for a random slot, and not for any preimage, makes each preimage as likely as any other.
    const auto found =
        Svdw<L>::preimages(points, tabulate<L>(size, [&](size_t i) { return Choices<L>(random, i).slot; }));
    for (size_t i = 0; i < size; ++i) {
      store<L>(seconds, i, to_words(found[i].t));
      refuse(statuses, i, ~found[i].exists, Status::no_bare_encoding);
    }
  }

  static void decode(Input hidden, PointsOut keys) {
    const auto points = images(hidden);
    if (hidden.size == 64)
      return write_sums(
          keys.bytes, [&](size_t i) -> const auto& { return points[i].element; });
    for (size_t i = 0; i < points.size(); ++i) store<L>(keys.bytes, i, to_words(points[i].element.w));
  }

  static void hash_to_curve(Input digests, PointsOut points) {
    const auto elements = gls254_hash_map<L>(half_count(digests), [&](size_t i) { return load_half(digests, i); });
    write_sums(
        points.bytes, [&](size_t i) -> const auto& { return elements[i]; });
  }

  static void inspect(Input hidden, PointsOut keys, Output traits) {
    decode(hidden, keys);
    const auto points = images(hidden);
    const auto in_second_slot =
        Svdw<L>::preimages(points, tabulate<L>(points.size(), [](size_t) { return Mask<L>::all(); }));
    for (size_t i = 0; i < group_count<L>(hidden.count); ++i) {
      if (hidden.size == 32) {
        store_trait<L>(traits, offsetof(Traits, coset), i, points[i].plus_n.bit());
      } else {
        store_trait<L>(traits, offsetof(Traits, coset), i, (points[2 * i].plus_n ^ points[2 * i + 1].plus_n).bit());
        store_trait<L>(traits, offsetof(Traits, second_preimages), i, in_second_slot[2 * i + 1].exists.bit() + 1);
      }
    }
  }

 private:
  // The halves of 64-byte records go through a map together, side by side, and so share its inversion.
  static size_t half_count(const Input& records) { return group_count<L>(records.count) * (records.size / 32); }
  static Words<L> load_half(const Input& records, size_t i) {
    return records.size == 32 ? load<L>(records, i) : load<L>(half(records, i % 2), i / 2);
  }

  static Batch<CosetPoint<L>, L> images(const Input& hidden) {
    return Svdw<L>::map(half_count(hidden), [&](size_t i) { return F::from_words(load_half(hidden, i)); });
  }

  // Writes element(0) + element(1), element(2) + element(3), and so on.
  template <class Function>
  static void write_sums(const Output& out, const Function& element) {
    const size_t size = group_count<L>(out.count);
    const auto sums = tabulate<L>(size, [&](size_t i) { return SlopeSum<L>(element(2 * i), element(2 * i + 1)); });
    const auto bottoms = inverses<F>(size, [&](size_t i) { return sums[i].denominator(); });
    for (size_t i = 0; i < size; ++i) store<L>(out, i, to_words(sums[i].w(bottoms[i])));
  }
};

}  // namespace ellig
