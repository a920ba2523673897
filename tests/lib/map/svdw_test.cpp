// The real Shallue–van de Woestijne code over GF(2^14): every element and every point.
#include "core/curves/gls254/svdw.hpp"

#include <algorithm>
#include <map>

#include "support/catch.hpp"

namespace ellig::test {
namespace {

// With these lanes the subfield is GF(2)[z]/(z^7 + z + 1), whose trace is also the constant term.
struct ToyLanes : ScalarLanes {
  static Word carryless(Word a, Word b);
  static Word carryless_square(Word a);
  static std::array<Word, 2> halves(Word product);
};
using namespace gls254;
using Small = Gf127<ToyLanes>;
using F = Gf254<ToyLanes>;

constexpr uint64_t times(uint64_t a, uint64_t b) {
  uint64_t product = 0;
  for (; (a >> 7) != 0; a = (a & 127) ^ (a >> 7) ^ (a >> 7 << 1)) {
  }
  for (; b != 0; b >>= 1, a = a << 1 ^ (a >> 6) * 0x83) product ^= a * (b & 1);
  return product;
}

constexpr uint64_t over(uint64_t a, uint64_t b) {
  for (int i = 0; i < 6; ++i) a = times(a, b = times(b, b));
  return a;
}

Small operator*(const Small& a, const Small& b) { return {times(a.low, b.low), 0}; }
Small wide_product(const Small& a, const Small& b) { return a * b; }
Small reduce(const Small& a) { return a; }
Small square(const Small& a) { return a * a; }
Small invert(const Small& a) { return {over(1, a.low), 0}; }

void half_traces(Batch<Small, ToyLanes>& values) {
  for (size_t i = 0; i < values.size(); ++i) {
    const Small a = values[i];
    for (int term = 0; term < 3; ++term) values[i] = square(square(values[i])) + a;
  }
}

}  // namespace
}  // namespace ellig::test

template <>
inline ellig::test::Small ellig::times_z<1>(const test::Small& a) {
  return {test::times(a.low, 2), 0};
}
template <>
inline ellig::test::Small ellig::times_z<54>(const test::Small& a) {
  return {test::times(a.low, uint64_t{1} << 54), 0};
}

namespace ellig::test {
namespace {

struct ToyConstants {
  static constexpr Uint256 over_z{over(1, 2)};
  static constexpr Uint256 over_z_z2{over(1, 6)};
  static constexpr Uint256 over_1_z_z2{over(1, 7)};
};
using Map = Svdw<ToyLanes, ToyConstants>;
using Point = std::pair<uint64_t, uint64_t>;  // x and w

constexpr uint64_t field_size = 1 << 14;
F element(uint64_t bits) { return F::from_words({bits & 127, 0, bits >> 7, 0}); }
uint64_t bits_of(const F& f) { return f.f0.low | f.f1.low << 7; }
F operator/(const F& a, const F& b) {
  return a * inverses<F>(1, [&](size_t) { return b; })[0];
}
F b_over(const F& x) { return times_b(F::one()) / x; }

// The slopes of the points with this x, the one with the even lowest bit first.
std::vector<uint64_t> slopes_at(const F& x) {
  static const auto roots = [] {
    std::map<uint64_t, std::vector<uint64_t>> found;
    for (uint64_t w = 0; w < field_size; ++w) found[bits_of(square(element(w)) + element(w))].push_back(w);
    return found;
  }();
  const auto found = roots.find(bits_of(x + F::u() + b_over(x)));
  return found == roots.end() ? std::vector<uint64_t>{} : found->second;
}

Point textbook(uint64_t t) {
  const F c = square(element(t)) + element(t) + F::u();
  for (const uint64_t numerator : {2U, 3U, 6U}) {
    const F x = element(over(numerator, 7)) * c;
    if (!slopes_at(x).empty()) return {bits_of(x), slopes_at(x)[t & 1]};
  }
  return {};
}

CosetPoint<ToyLanes> held(const Point& point) {
  const F x = element(point.first);
  if (trace(x).bit() == 0) return {{x, element(point.second)}, Mask<ToyLanes>::all()};
  return {{b_over(x), element(point.second ^ 1)}, Mask<ToyLanes>::none()};
}

std::vector<uint64_t> preimages_of(const CosetPoint<ToyLanes>& point) {
  const auto found = Map::preimages(tabulate<ToyLanes>(2, [&](size_t) { return point; }),
                                    tabulate<ToyLanes>(2, Mask<ToyLanes>::from_low_bit));
  std::vector<uint64_t> preimages;
  for (size_t slot = 0; slot < 2; ++slot) {
    if (found[slot].exists.bit() == 1) preimages.push_back(bits_of(found[slot].t));
  }
  std::ranges::sort(preimages);
  return preimages;
}

TEST_CASE("the binary map on every element and point of a toy curve") {
  std::map<Point, std::vector<uint64_t>> preimages;
  for (uint64_t t = 0; t < field_size; ++t) {
    const auto image = Map::map(1, [&](size_t) { return element(t); })[0];
    const auto expected = held(textbook(t));
    REQUIRE(bits_of(image.element.x) == bits_of(expected.element.x));
    REQUIRE(bits_of(image.element.w) == bits_of(expected.element.w));
    REQUIRE(image.plus_n.bit() == expected.plus_n.bit());
    preimages[textbook(t)].push_back(t);
  }

  size_t found = 0;
  for (uint64_t x = 1; x < field_size; ++x) {
    for (const uint64_t w : slopes_at(element(x))) {
      REQUIRE(preimages_of(held({x, w})) == preimages[{x, w}]);
      found += preimages[{x, w}].size();
    }
  }
  CHECK(found == field_size);
  for (const auto plus_n : {Mask<ToyLanes>::none(), Mask<ToyLanes>::all()}) CHECK(preimages_of({{}, plus_n}).empty());
}

}  // namespace
}  // namespace ellig::test
