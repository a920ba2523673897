// The real Elligator code over toy fields, against the papers' formulas, on every element and every point.
#include <map>

#include "lib/map/toy_prime.hpp"
#include "map/elligator1.hpp"
#include "map/elligator2.hpp"
#include "support/catch.hpp"

namespace ellig::test {
namespace {

using Affine = std::pair<uint64_t, uint64_t>;

template <uint64_t S>
struct Curve1 {
  using F = Toy<33>;
  static constexpr int a = 1;
  static constexpr F s{S};
  static constexpr F c = F{2} / (s * s);
  static constexpr F x_scale = (c - F{1}) * s;
  static constexpr F r = c + F{1} / c;
  static constexpr F d = -((c + F{1}) / (c - F{1})).power(2);
  using Map = Elligator1<Curve1>;

  static Affine textbook(F t) {
    if (t * t == F{1}) return {0, 1};
    const F u = (F{1} - t) / (F{1} + t);
    const F v = u.power(5) + (r * r - F{2}) * u.power(3) + u;
    const F x = v.chi() * u;
    const F y = (v.chi() * v).power((F::p + 1) / 4) * v.chi() * (u * u + F{1} / (c * c)).chi();
    const F square = (F{1} + x).power(2);
    return {((c - F{1}) * s * x * (F{1} + x) / y).value, ((r * x - square) / (r * x + square)).value};
  }
};

// Like Curve25519, with A + 2 a square, and A − 2 and −A none.
template <uint64_t Coefficient>
struct Curve2 {
  using F = Toy<3>;
  static constexpr int a = -1;
  static constexpr uint64_t A = Coefficient;
  static constexpr F d = -F{A - 2} / F{A + 2};
  static constexpr F scale = (-F{A + 2}).root(0);
  static_assert(F{A + 2}.chi() == F{1} && F{A - 2}.chi() == -F{1} && (-F{A}).chi() == -F{1});
  using Map = Elligator2<Curve2>;

  static Affine textbook(F t) {
    const auto g = [](F u) { return u * (u * u + F{A} * u + F{1}); };
    const F first = -F{A} / (F{1} + F{2} * t * t);
    const bool takes_first = g(first).chi() == F{1};
    const F u = takes_first ? first : -first - F{A};
    return {(scale * u / g(u).root(takes_first ? 1 : 0)).value, ((u - F{1}) / (u + F{1})).value};
  }
};

template <class C>
std::vector<Affine> all_points() {
  using F = typename C::F;
  std::vector<Affine> points;
  for (F y; y.value < F::p; ++y.value) {
    const F xx = (F{1} - y * y) / ((C::a == 1 ? F{1} : -F{1}) - C::d * y * y);
    if (xx.chi() == -F{1}) continue;
    points.emplace_back(xx.root(0).value, y.value);
    if (xx != F{}) points.emplace_back(xx.root(1).value, y.value);
  }
  return points;
}

TEMPLATE_TEST_CASE("Elligator on every element and point of a toy curve", "", Curve1<3>, Curve1<100>, Curve2<10>,
                   Curve2<21>) {
  using C = TestType;
  using F = typename C::F;
  std::map<Affine, std::vector<uint64_t>> preimages;
  for (F t; t.value < F::p; ++t.value) {
    CAPTURE(t.value);
    const auto point = C::Map::map(3, [&](size_t) { return t; })[t.value % 3];  // paired or not
    REQUIRE(Affine((point.x / point.z).value, (point.y / point.z).value) == C::textbook(t));
    REQUIRE((point.z != F{} && point.t * point.z == point.x * point.y));
    preimages[C::textbook(t)].push_back(t.value);
    if constexpr (C::a == -1) {
      const auto [top, bottom] = C::Map::map_to_u(t);
      REQUIRE(top / bottom == montgomery_u(point).top / montgomery_u(point).bottom);
    }
  }
  CHECK(preimages.size() == (F::p + 1) / 2);  // only t and −t collide

  size_t found = 0;
  for (const Affine& point : all_points<C>()) {
    CAPTURE(point.first, point.second);
    const F z = F::constant(point.first % 7 + 1);
    const auto [exists, t] = C::Map::unmap(tabulate<ToyLanes>(
        1, [&](size_t) { return EdwardsPoint<C>::from_fractions(F{point.first} * z, z, F{point.second}, F{1}); }))[0];
    REQUIRE(exists.bit() == preimages.count(point));
    if (exists.bit() == 1) REQUIRE(t.value == preimages[point].front());
    found += exists.bit();
  }
  CHECK(found == preimages.size());
}

}  // namespace
}  // namespace ellig::test
