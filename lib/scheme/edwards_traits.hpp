// What an observer can compute from a hidden key on a prime curve: see ellig/traits.hpp.
#pragma once

#include "scheme/edwards_hiding.hpp"

namespace ellig {

template <class C, class Map>
class EdwardsTraits {
  using Hiding = EdwardsHiding<C, Map>;
  using F = typename C::F;
  using L = typename F::L;
  using Word = typename L::Word;
  using Point = typename C::Point;

 public:
  static void inspect(Input hidden, PointsOut keys, Output traits) {
    auto points = Hiding::bare_points(hidden);
    const auto cosets = C::cosets(points);
    const std::array steps{Point::base(), times_cofactor(Point::base())};
    for (size_t i = 0; i < points.size(); ++i) {
      const F last_half = F::from_words(load<L>(half(hidden, hidden.size / 32 - 1), i));
      store_trait<L>(traits, offsetof(Traits, root_as_computed), i, Map::is_textbook_root(last_half).bit());
      store_trait<L>(traits, offsetof(Traits, coset), i, cosets[i]);
      if (hidden.size == 32) count_encodable(points[i], steps, i, traits);
    }
    store_parities(points, offsetof(Traits, odd_v), traits);
    Hiding::project(points, cosets);
    store_parities(points, offsetof(Traits, projected_odd_v), traits);
    EdwardsPoints<C>::write(keys, points);
  }

 private:
  // Among point + T, for every T but 0.
  static Word encodable_shifts(const Point& point) {
    Word count{};
    for (size_t k = 1; k < C::cofactor; ++k) count += Map::has_preimage(add_low_order(point, broadcast<L>(k))).bit();
    return count;
  }

  static void count_encodable(const Point& point, const std::array<Point, 2>& steps, size_t group,
                              const Output& traits) {
    store_trait<L>(traits, offsetof(Traits, encodable_shifts), group, encodable_shifts(point));
    for (size_t k = 0; k < steps.size(); ++k) {
      const Point behind = point - steps[k];
      const Word itself = Map::has_preimage(behind).bit();
      const Word ahead = Map::has_preimage(point + steps[k]).bit();
      store_trait<L>(traits, offsetof(Traits, encodable_neighbours) + k, group, itself + ahead);
      store_trait<L>(traits, offsetof(Traits, encodable_behind) + k, group, itself + encodable_shifts(behind));
    }
  }

  static void store_parities(const Batch<Point, L>& points, size_t offset, const Output& traits) {
    if constexpr (HasMontgomeryForm<C>) {
      const auto odd = Map::odd_v(points);
      for (size_t i = 0; i < points.size(); ++i) store_trait<L>(traits, offset, i, odd[i].bit());
    }
  }
};

}  // namespace ellig
