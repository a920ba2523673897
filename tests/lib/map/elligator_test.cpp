// The real Elligator code and coset test over toy fields, against the papers' formulas, on every element and every
// point.
#include <map>
#include <optional>

#include "core/curves/curve25519/coset.hpp"
#include "core/field/pseudo_mersenne/element.hpp"  // Clang 22 must have seen some `scale` before the maps
#include "core/map/elligator1.hpp"
#include "core/map/elligator2.hpp"
#include "lib/map/toy_prime.hpp"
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
      const auto [numerator, denominator] = C::Map::map_to_u(t);
      REQUIRE(numerator / denominator == montgomery_u(point).numerator / montgomery_u(point).denominator);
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

// v² = u³ + Au² + u in affine coordinates, with the constants that the coset test asks of a curve.
struct CurveOfEight {
  using F = Toy<3>;
  using Point = std::optional<std::pair<F, F>>;
  static inline F A, scale, beta, delta;

  static Point add(const Point& p, const Point& q) {
    if (!p || !q) return p ? p : q;
    const auto [u1, v1] = *p;
    const auto [u2, v2] = *q;
    if (u1 == u2 && v1 == -v2) return {};
    const F slope = p == q ? (F{3} * u1 * u1 + twice(A) * u1 + F{1}) / twice(v1) : (v2 - v1) / (u2 - u1);
    const F u = slope * slope - A - u1 - u2;
    return {{u, slope * (u1 - u) - v1}};
  }

  static Point times(size_t n, const Point& p) {
    return n == 0 ? Point{} : add(times(n / 2, add(p, p)), n % 2 == 1 ? p : Point{});
  }

  static std::vector<Point> points() {
    std::vector<Point> all{Point{}};
    for (F u; u.value < F::p; ++u.value) {
      const F g = u * (u * u + A * u + F{1});
      if (g.chi() != -F{1}) all.emplace_back(std::pair(u, g.root(0)));
      if (g.chi() == F{1}) all.emplace_back(std::pair(u, g.root(1)));
    }
    return all;
  }

  static uint64_t coset(const Point& point, F z) {
    const auto edwards = [&](size_t) { return from_montgomery<CurveOfEight>({point->first * z, z}, point->second); };
    return CosetOfEight<CurveOfEight>::cosets(tabulate<ToyLanes>(1, edwards))[0];
  }
};

TEST_CASE("the coset test on every point of every toy curve like Curve25519") {
  using C = CurveOfEight;
  using F = C::F;
  size_t curves = 0;
  for (C::beta = F{3}; C::beta.value < F::p; ++C::beta.value) {
    const F beta = C::beta;
    C::A = beta * beta - F{2};
    C::scale = (-beta * beta).root(0);
    const F delta_squared = sqrt_minus_one<F> * beta * (beta - F{2});
    if ((C::A - F{2}).chi() != -F{1} || delta_squared.chi() != F{1} || (F{4} - twice(beta) - beta * beta).chi() != F{1})
      continue;
    const std::vector<C::Point> points = C::points();
    if (points.size() % 16 != 8) continue;

    // An odd number squared is 1 modulo 8, so this multiple of P + kT is kT.
    const size_t ell = points.size() / 8;
    std::vector<C::Point> low_parts;
    for (const C::Point& point : points) low_parts.push_back(C::times(ell * (ell % 8), point));

    // The two roots δ give the logarithms to two bases, T and 5T.
    std::array<std::array<C::Point, 8>, 2> parts{};
    for (const uint64_t parity : {0U, 1U}) {
      C::delta = delta_squared.root(parity);
      std::map<uint64_t, C::Point> seen;
      size_t wrong = 0;
      for (size_t i = 0; i < points.size(); ++i) {
        if (points[i] == low_parts[i]) continue;
        wrong +=
            seen.try_emplace(C::coset(points[i], F{i % 7 + 1}), low_parts[i]).first->second != low_parts[i] ? 1U : 0U;
      }
      CAPTURE(beta.value, parity);
      REQUIRE((wrong == 0 && seen.size() == 8));
      for (uint64_t k = 0; k < 8; ++k) REQUIRE((parts[parity][k] = seen[k]) == C::times(k, seen[1]));
    }
    REQUIRE(parts[0][1] == parts[1][5]);
    ++curves;
  }
  CHECK(curves > 20);
}

}  // namespace
}  // namespace ellig::test
