// The real Weierstrass maps and group law over toy fields, against RFC 9380 and BIP 324, on every element and point.
// An encoder that draws a slot is uniform just if a point's slots hold each of its preimages once.
#include <map>
#include <optional>
#include <set>

#include "core/map/svdw.hpp"
#include "core/map/swift.hpp"
#include "core/map/swu.hpp"
#include "lib/map/toy_prime.hpp"
#include "support/catch.hpp"

namespace ellig::test {
namespace {

template <uint64_t Prime>
using Small = Toy<1024 - Prime>;

// Elements are numbered, and roots are looked up.
template <class F>
struct Table {
  static constexpr uint64_t p = BaseOf<F>::p;
  static constexpr uint64_t size = degree<F> == 1 ? p : p * p;

  static F element(uint64_t n) {
    return from_coefficients<F>([&](size_t k) { return BaseOf<F>::constant(k == 0 ? n : n / p); });
  }
  static uint64_t number(const F& f) {
    return coefficients(f)[0].value + (degree<F> - 1) * p * coefficients(f).back().value;
  }
  static uint64_t sign(const F& f) { return (number(f) % p != 0 ? number(f) % p : number(f) / p) % 2; }

  static std::optional<F> root(const F& f, uint64_t wanted_sign = 0) {
    static const auto roots = [] {
      std::map<uint64_t, F> found;
      for (uint64_t n = 0; n < size; ++n) found[number(element(n) * element(n))] = element(n);
      return found;
    }();
    const auto found = roots.find(number(f));
    if (found == roots.end()) return {};
    return sign(found->second) == wanted_sign ? found->second : -found->second;
  }

  // 1/0 is 0.
  static F over(F a, F b) {
    for (uint64_t exponent = size - 2; exponent > 0; exponent /= 2, b = b * b) a = exponent % 2 == 1 ? a * b : a;
    return a;
  }
};

// The constants are set by each test, so that it can try many curves.
template <class Field, int Coefficient>
struct Curve : Table<Field> {
  using F = Field;
  using T = Table<F>;
  using Point = std::pair<uint64_t, uint64_t>;
  static constexpr int a = Coefficient;
  static inline F b, c1, c3, c4, root_of_minus_three;

  static F g(const F& x) { return x * x * x - F::constant(-a) * x + b; }
  static F times_3b(const F& f) { return scale<3>(b * f); }

  static std::optional<Point> at(const F& x, uint64_t sign) {
    const auto y = T::root(g(x), sign);
    return y ? std::optional(Point{T::number(x), T::number(*y)}) : std::nullopt;
  }

  static Point first_of(std::initializer_list<F> candidates, uint64_t sign) {
    for (const F& x : candidates) {
      if (at(x, sign)) return *at(x, sign);
    }
    throw std::domain_error("no candidate is on the curve");
  }

  // All but the identity; or none if the order is even, or the curve singular.
  static std::vector<Point> points() {
    std::vector<Point> all;
    for (uint64_t x = 0; x < T::size; ++x) {
      if (T::number(g(T::element(x))) == 0) return {};
      if (at(T::element(x), 0)) all.insert(all.end(), {*at(T::element(x), 0), *at(T::element(x), 1)});
    }
    return all;
  }

  static Affine<F> affine(const Point& point) { return {T::element(point.first), T::element(point.second)}; }
};

// The exceptions are inputs that need not be found again: a real field has too few of them to matter.
template <class C, class Map, class Textbook>
void check_map(const Textbook& textbook, const std::set<uint64_t>& exceptions) {
  std::map<typename C::Point, std::multiset<uint64_t>> preimages;
  for (uint64_t t = 0; t < C::size; ++t) {
    const auto [x, y] = Map::images(3, [&](size_t) { return C::element(t); })[t % 3];  // paired or not
    if (std::pair(C::number(x), C::number(y)) != textbook(C::element(t))) FAIL("the image of " << t << " is wrong");
    preimages[textbook(C::element(t))].insert(t);
  }
  size_t found = 0;
  for (const auto& point : C::points()) {
    const auto slots = Map::preimages(tabulate<ToyLanes>(4, [&](size_t) { return C::affine(point); }),
                                      [&](size_t slot) { return slot + 4 * (point.first % 64); });
    std::multiset<uint64_t> held;
    for (size_t slot = 0; slot < 4; ++slot) {
      if (slots[slot].exists.bit() == 1) held.insert(C::number(slots[slot].value));
    }
    found += held.size();
    std::erase_if(preimages[point], [&](uint64_t t) { return exceptions.contains(t) && !held.contains(t); });
    if (held != preimages[point]) FAIL("the slots at x = " << point.first << " are wrong");
  }
  CHECK(exceptions.size() <= 5);
  CHECK(found + exceptions.size() >= C::size);
}

using NistLike = Curve<Small<251>, -3>;
struct SwuConstants {
  using F = NistLike::F;
  static inline F A = -F{3}, B, Z, root;
};

TEST_CASE("simplified SWU on every element and point of toy curves") {
  using C = NistLike;
  using F = C::F;
  using K = SwuConstants;
  size_t curves = 0;
  for (uint64_t b = 1; b < 30; ++b) {
    K::B = C::b = F{b};
    if (C::points().empty()) continue;
    for (K::Z = F{2}; C::root(K::Z) || !C::root(C::g(K::B / (K::Z * K::A)));) ++K::Z.value;
    K::root = *C::root(-K::Z);
    const auto textbook = [](F t) {
      const F s = K::Z * t * t;
      const F x = s * s + s == F{} ? K::B / (K::Z * K::A) : -K::B / K::A * (F{1} + F{1} / (s * s + s));
      return C::first_of({x, s * x}, t.value % 2);
    };
    CAPTURE(b);
    check_map<C, Swu<K>>(textbook, {0, C::root(-F{1} / K::Z, 0)->value, C::root(-F{1} / K::Z, 1)->value});
    ++curves;
  }
  CHECK(curves >= 5);
}

TEMPLATE_TEST_CASE("Shallue–van de Woestijne on every element and point of toy curves", "", Small<223>,
                   Fp2<Small<19>>) {
  using F = TestType;
  using C = Curve<F, 0>;
  const F one = F::one();
  const F minus_half = -C::over(one, F::constant(2));
  size_t curves = 0;
  for (uint64_t b = 1; b < C::size && curves < 8; ++b) {
    C::b = C::element(b);
    C::c1 = C::g(one);
    if (C::points().empty() || !C::root(C::c1)) continue;  // RFC 9380's conditions on Z = 1
    C::c3 = *C::root(-scale<3>(C::c1));
    C::c4 = -C::over(scale<4>(C::c1), F::constant(3));
    const auto textbook = [&](const F& t) {
      const F plus = one + C::c1 * t * t;
      const F minus = one - C::c1 * t * t;
      const F offset = C::over(t * minus * C::c3, plus * minus);
      const F ratio = C::over(plus * plus, plus * minus);
      return C::first_of({minus_half - offset, minus_half + offset, one + C::c4 * ratio * ratio}, C::sign(t));
    };
    std::set<uint64_t> exceptions{0};
    for (uint64_t t = 0; t < C::size; ++t) {
      if (C::number(square(C::c1 * square(C::element(t)))) == 1) exceptions.insert(t);
    }
    CAPTURE(b);
    check_map<C, Svdw<C>>(textbook, exceptions);
    ++curves;
  }
  CHECK(curves == 8);
}

TEST_CASE("ElligatorSwift on every pair of elements and every x of toy curves") {
  using F = Small<79>;
  using C = Curve<F, 0>;
  C::b = F{GENERATE(3U, 7U)};
  REQUIRE(!C::points().empty());
  C::root_of_minus_three = (-F{3}).power((F::p + 1) / 4);
  const auto textbook = [](F u, F t) {
    u = u == F{} ? F{1} : u;
    t = t == F{} ? F{1} : t;
    t = C::g(u) + t * t == F{} ? t + t : t;
    const F x = (C::g(u) - t * t) / (t + t);
    const F y = (x + t) / (C::root_of_minus_three * u);
    return C::first_of({u + F{4} * y * y, (-x / y - u) / F{2}, (x / y - u) / F{2}}, 0).first;
  };

  size_t found = 0;
  for (F u; u.value < F::p; ++u.value) {
    std::map<uint64_t, std::multiset<uint64_t>> preimages;
    for (F t; t.value < F::p; ++t.value) {
      const F x = Swift<C>::abscissas(
          1, [&](size_t) { return u; }, [&](size_t) { return t; })[0];
      if (x.value != textbook(u, t)) FAIL("the image of " << u.value << ", " << t.value << " is wrong");
      if (t != F{} && C::g(u) + t * t != F{}) preimages[x.value].insert(t.value);
    }
    for (F x; u != F{} && x.value < F::p; ++x.value) {
      if (!C::at(x, 0)) continue;
      const auto slots = Swift<C>::preimages(
          8, [&](size_t) { return x; }, [&](size_t) { return u; }, [](size_t i) { return i; });
      std::multiset<uint64_t> held;
      for (size_t slot = 0; slot < 8; ++slot) {
        if (slots[slot].exists.bit() == 1) held.insert(slots[slot].value.value);

        // The encoder decides by two symbols. Where one is zero, once in p times, it may be wrong.
        const auto [first, second] = Swift<C>::conditions(x, u, Mask<ToyLanes>::from_low_bit(slot >> 1));
        if (first * second != F{} && (C::root(first) && C::root(second)) != (slots[slot].exists.bit() == 1))
          FAIL("wrong symbols");
      }
      if (held != preimages[x.value]) FAIL("the slots at " << u.value << ", " << x.value << " are wrong");
      found += held.size();
    }
  }
  CHECK(found >= (F::p - 1) * (F::p - 3));
}

TEMPLATE_TEST_CASE("the group law on every pair of points of a toy curve", "", (Curve<Small<79>, 0>),
                   (Curve<Small<79>, -3>)) {
  using C = TestType;
  using F = typename C::F;
  using Point = WeierstrassPoint<C>;
  for (C::b = F{3}; C::points().empty();) ++C::b.value;
  std::vector<Point> points{Point::identity()};
  for (const auto& [x, y] : C::points()) points.push_back({F{x} * F{y}, F{y} * F{y}, F{y}});

  const auto chord_and_tangent = [](const Point& p, const Point& q) -> Point {
    if (p.z == F{} || q.z == F{}) return p.z == F{} ? q : p;
    const F x1 = p.x / p.z, y1 = p.y / p.z, x2 = q.x / q.z, y2 = q.y / q.z;
    if (x1 == x2 && y1 != y2) return Point::identity();
    const F slope = x1 == x2 ? (F{3} * x1 * x1 - F::constant(-C::a)) / (y1 + y1) : (y2 - y1) / (x2 - x1);
    const F x = slope * slope - x1 - x2;
    return {x, slope * (x1 - x) - y1, F{1}};
  };
  const auto same = [](const Point& p, const Point& q) {
    return p.y != F{} && p.x * q.y == q.x * p.y && p.z * q.y == q.z * p.y;
  };
  for (const Point& p : points) {
    Point quadruple = p;
    quadruple.double_repeatedly(2);
    REQUIRE(same(quadruple, chord_and_tangent(chord_and_tangent(p, p), chord_and_tangent(p, p))));
    for (const Point& q : points) {
      const Point sum = chord_and_tangent(p, q);
      REQUIRE((same(p + q, sum) && (q.z == F{} || same(p + Affine<F>{q.x / q.z, q.y / q.z}, sum))));
    }
  }
}

}  // namespace
}  // namespace ellig::test
