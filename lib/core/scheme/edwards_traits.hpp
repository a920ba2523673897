// Computes the traits that the audit tests, for hidden keys on an Edwards curve. ellig/traits.hpp defines them.
#pragma once

#include "core/scheme/edwards_representatives.hpp"

namespace ellig {

template <class C, class Map>
class EdwardsTraits {
  using Representatives = EdwardsRepresentatives<C, Map>;
  using F = typename C::F;
  using L = typename F::L;
  using Word = typename L::Word;
  using Point = typename C::Point;

 public:
  // Writes the traits, and returns the decoded keys.
  static Batch<Point, L> inspect(const ColumnIn& hidden, const TraitColumns& traits) {
    auto points = Representatives::bare_points(hidden);
    const auto cosets = C::cosets(points);
    for (size_t i = 0; i < points.size(); ++i) {
      const F last = F::from_words(load<L>(hidden.field(hidden.size - 32, 32), i));
      traits.set(Trait::root_as_computed, i, Map::is_textbook_root(last));
      traits.set<L>(Trait::coset, i, cosets[i]);
      hidden.size == 32 ? inspect_representative(points[i], i, traits) : inspect_squared(hidden, points[i], i, traits);
    }
    set_signs(points, Trait::odd_point, traits);
    Representatives::project(points, cosets);
    set_signs(points, Trait::odd_key, traits);
    return points;
  }

 private:
  static Word encodable(const Point& point) { return Map::has_preimage(point).bit(); }

  // Counts the encodable points among point + T, for every T of low order but 0.
  static Word encodable_shifts(const Point& point) {
    Word count{};
    for (size_t k = 1; k < C::cofactor; ++k) count += encodable(add_low_order(point, broadcast<L>(k)));
    return count;
  }

  static void inspect_representative(const Point& point, size_t group, const TraitColumns& traits) {
    const auto count_around = [&](const Point& step, Trait neighbours, Trait behind) {
      const Word itself = encodable(point - step);
      traits.set<L>(neighbours, group, itself + encodable(point + step));
      traits.set<L>(behind, group, itself + encodable_shifts(point - step));
    };
    traits.set<L>(Trait::encodable_shifts, group, encodable_shifts(point));
    count_around(Point::base(), Trait::encodable_neighbours, Trait::encodable_behind);
    count_around(times_cofactor(Point::base()), Trait::encodable_far_neighbours, Trait::encodable_far_behind);
  }

  static void inspect_squared(const ColumnIn& hidden, const Point& point, size_t group, const TraitColumns& traits) {
    traits.set<L>(Trait::encodable_coset, group, encodable(point) + encodable_shifts(point));
    for (size_t k = 0; k < 2; ++k)
      store<L>(traits.halves(k), group, Representatives::without_padding(half(hidden, k), group));
  }

  static void set_signs(const Batch<Point, L>& points, Trait trait, const TraitColumns& traits) {
    if constexpr (requires { Map::odd_v(points); }) {
      const auto odd = Map::odd_v(points);
      for (size_t i = 0; i < points.size(); ++i) traits.set(trait, i, odd[i]);
    }
  }
};

}  // namespace ellig
