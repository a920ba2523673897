// The bucket method, on formal points, with every digit in every place of a short and of a long scalar.
//
// A digit decides only which bucket its own point joins, and all that follows is the same for any scalars. So a point's
// coefficient in each result is a sum of one part for each of its digits, and every such part is tried here.
#include "core/group/buckets.hpp"

#include <memory>
#include <vector>

#include "report.hpp"

namespace ellig {
namespace {

using Coefficient = Natural<5>;  // with room to show a total that is too large

// A formal point is the index of the step that made it: 2^doublings times the sum of two earlier ones. The first step
// is the identity, and the inputs follow it.
struct Step {
  size_t a = 0, b = 0, doublings = 0;
};
std::vector<Step> steps;

size_t made_by(const Step& step) {
  steps.push_back(step);
  return steps.size() - 1;
}

// How many times each earlier point is in this one.
std::vector<Coefficient> coefficients_in(size_t point) {
  std::vector<Coefficient> coefficients(steps.size());
  coefficients[point] = {1};
  for (size_t i = point; i > 0; --i) {
    for (const size_t part : {steps[i].a, steps[i].b})
      coefficients[part] = add_multiple(coefficients[part], coefficients[i], uint64_t{1} << steps[i].doublings).value;
  }
  return coefficients;
}

template <size_t Count>
struct PlainLanes {
  struct Word : std::array<uint64_t, Count> {
    static Word of(const auto& value) {
      Word word{};
      for (size_t lane = 0; lane < Count; ++lane) word[lane] = value(lane);
      return word;
    }
  };
  static constexpr size_t batch = 8;
  static Word opaque(const Word& word) { return word; }
};

// Its words are all different, and they are not a multiple of four, so that a table must move each to its own place.
template <class Backend>
struct FormalPoint {
  using L = Backend;
  using Addend = FormalPoint;
  using AffineAddend = FormalPoint;
  static constexpr size_t size = 7;
  static inline bool was_garbled = false;

  std::array<typename L::Word, size> words;

  static FormalPoint of(const auto& step_in_lane) {
    const auto indices = L::Word::of(step_in_lane);
    FormalPoint point{};
    for (size_t k = 0; k < size; ++k) point.words[k] = L::Word::of([&](size_t i) { return size * indices[i] + k; });
    return point;
  }

  size_t operator[](size_t lane) const {
    for (size_t k = 0; k < size; ++k) was_garbled |= words[k][lane] != words[0][lane] / size * size + k;
    return words[0][lane] / size;
  }

  static FormalPoint identity() {
    return of([](size_t) { return 0U; });
  }
  [[nodiscard]] FormalPoint addend() const { return *this; }
  void operator+=(const FormalPoint& other) {
    *this = of([&](size_t lane) { return made_by({(*this)[lane], other[lane]}); });
  }
  void double_repeatedly(size_t count) {
    *this = of([&](size_t lane) { return made_by({(*this)[lane], 0, count}); });
  }
};

constexpr size_t short_terms = 256;

Uint256 scalar_of(size_t term) {
  Uint256 scalar{};
  for (size_t place = 0; place < (term < short_terms ? 16 : 32); ++place)
    scalar[place / 8] |= uint64_t{(term * (2 * place + 1) + place) % 256} << place % 8 * 8;
  return scalar;
}

struct Verdict {
  bool total = true, bit_sums = true;
};

template <size_t Lanes>
void try_every_digit(size_t terms, Verdict& verdict) {
  using L = PlainLanes<Lanes>;
  using Point = FormalPoint<L>;
  steps.assign(1 + terms, {});
  std::vector<Terms<Point>> groups;
  for (size_t first = 0; first < terms; first += Lanes) {
    groups.push_back({Point::of([&](size_t lane) { return 1 + first + lane; }),
                      in_lanes<L>([&](size_t lane) { return scalar_of(first + lane); })});
  }
  const auto has_coefficients = [&](size_t point, const auto& expected) {
    const std::vector<Coefficient> found = coefficients_in(point);
    for (size_t term = 0; term < terms; ++term) {
      if (found[1 + term] != expected(scalar_of(term))) return false;
    }
    return !Point::was_garbled;
  };

  size_t place = 16;  // they are shown from the top down
  const auto observe = [&](const Batch<Point, L>& sums) {
    place -= Lanes;
    for (size_t bit = 0; bit < 8 * Lanes; ++bit) {
      verdict.bit_sums &= sums.size() == 8 && has_coefficients(sums[bit % 8][bit / 8], [&](const Uint256& scalar) {
                            return Coefficient{bit_of(scalar, 8 * place + bit)};
                          });
    }
  };
  const std::span<const Terms<Point>> all(groups);
  const Point total = std::make_unique<Buckets<Point>>()->sum(all.first(short_terms / Lanes),
                                                              all.subspan(short_terms / Lanes), observe);
  verdict.bit_sums &= place == 0;
  for (size_t lane = 0; lane < Lanes; ++lane)
    verdict.total &= has_coefficients(total[lane], [](const Uint256& scalar) { return slice<5>(scalar); });
}

}  // namespace
}  // namespace ellig

int main() {
  ellig::Verdict verdict;
  for (const size_t terms : {ellig::short_terms, 2 * ellig::short_terms}) {
    ellig::try_every_digit<1>(terms, verdict);
    ellig::try_every_digit<2>(terms, verdict);
    ellig::try_every_digit<4>(terms, verdict);
    ellig::try_every_digit<16>(terms, verdict);
  }
  report("total", verdict.total);
  report("bit-sums", verdict.bit_sums);
}
