// Records the formulas that several curves share, for groups.py, maps.py and fields.py.
#pragma once

#include "core/group/montgomery.hpp"
#include "core/group/weierstrass.hpp"
#include "four_symbols.hpp"

namespace ellig::proofs {

// The library's maps take a batch, or a function that gives its members.
inline auto always(const auto& value) {
  return [value](size_t /*group*/) { return value; };
}
inline auto batch_of(const auto& value) { return tabulate<Symbolic>(1, always(value)); }

template <class F>
void record_inverses() {
  record<std::array<F, 3>>("inverses", [](const std::array<F, 3>& a) {
    const auto found = inverses<F>(a.size(), [&](size_t i) { return a[i]; });
    return std::array{found[0], found[1], found[2]};
  });
}

template <class F>
void record_prime_field() {
  record<F>("root_power", ellig::root_power<F>);
  record<Pair<F>>("paired_root_power", ellig::root_power<Pair<F>>);
  record<F, F>("sqrt_ratio", [](const F& n, const F& d) { return sqrt_ratio(n, d); });
  record_inverses<F>();
}

// What a multiplication by windows does to points, which it holds as `Held`.
template <class Point, class Held>
void record_window_steps(const std::string& group) {
  const auto whole = [](const Held& p) {
    if constexpr (std::same_as<Held, Point>) {
      return p;
    } else {
      return p.whole();
    }
  };
  record<>(group + "identity", [=] { return whole(Held::identity()); });
  for (size_t count = 0; count <= 1; ++count) {
    const auto sum = [=](const Point& p, const Point& q, const Word& minus) {
      auto addend = Held(q).addend();
      addend.negate_if(Mask<Symbolic>::from_low_bit(minus));
      Held held(p);
      held.add_then_double(addend, count);
      return whole(held);
    };
    record<Point, Point, Word>(group + "sum/" + std::to_string(count), sum);
    record<Point>(group + "doubling/" + std::to_string(count + 1), [=](const Point& p) {
      Held held(p);
      held.double_repeatedly(count + 1);
      return whole(held);
    });
  }
}

template <class Point>
void record_four_way() {
  record_window_steps<Point, typename Point::Spread>("four_way/");
}

template <class Point>
void record_group(const std::string& group) {
  using F = typename Point::F;
  record_window_steps<Point, Point>(group);
  record<Point>(group + "negation", [](const Point& p) { return -p; });
  record<Point, Point, F, Word>(group + "mixed_sum", [](Point p, const Point& q, const F& over_z, const Word& minus) {
    auto addend = q.affine_addend(over_z);
    addend.negate_if(Mask<Symbolic>::from_low_bit(minus));
    if constexpr (Point::affine_has_identity) {
      p += addend;
    } else {
      p.add_unless(Mask<Symbolic>::none(), addend);
    }
    return p;
  });
}

template <class Point>
void record_endomorphism(const std::string& group) {
  record<Point>(group + "endomorphism", [](const Point& p) { return p.endomorphism(); });
}

template <class Map>
void record_elligator() {
  using Point = typename Map::Point;
  record<typename Map::F>("map", [](const auto& t) { return Point(Map::map(1, always(t))[0]); });
  record<Point>("unmap", [](const Point& p) { return Root(Map::unmap(batch_of(p))[0]); });
}

template <class Map>
void record_slotted_map() {
  using F = typename Map::F;
  record<F>("map", [](const F& t) { return Affine<F>(Map::images(1, always(t))[0]); });
  record<Affine<F>, Word>(
      "unmap", [](const Affine<F>& p, const Word& slot) { return Root(Map::preimages(batch_of(p), always(slot))[0]); },
      {Map::slots});
}

}  // namespace ellig::proofs
