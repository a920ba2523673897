// ML-KEM's arithmetic on 16 bits, for every input. And its transforms, run on ranges in the place of numbers.
#include <limits>
#include <vector>

#include "backend/portable/ring.hpp"
#include "core/mlkem/compression.hpp"
#include "core/mlkem/polynomial.hpp"
#include "report.hpp"

#if defined(__AVX2__)
#include "backend/avx2/ring.hpp"
#endif
#if defined(__AVX512IFMA__) && defined(__AVX512VBMI2__)
#include "backend/avx512/ring.hpp"
#endif

namespace ellig::mlkem {
namespace {

// All that some coefficients may be. A result that a lane could not hold is noted.
template <class Integer>
struct Range {
  static inline bool has_overflowed = false;

  Range() = default;
  Range(int64_t its_least, int64_t its_most) : least(its_least), most(its_most) {
    has_overflowed |= least < std::numeric_limits<Integer>::min() || most > std::numeric_limits<Integer>::max();
  }

  [[nodiscard]] bool is_within(int64_t size) const { return -size <= least && most <= size; }
  friend Range operator+(Range a, Range b) { return {a.least + b.least, a.most + b.most}; }
  friend Range operator-(Range a, Range b) { return {a.least - b.most, a.most - b.least}; }

  int64_t least = 0, most = 0;
};

// One range stands for a pair of coefficients.
struct RangeLanes {
  using Coefficients = Range<int16_t>;
  using Sums = Range<int32_t>;
  using Two = std::array<Coefficients, 2>;
  static constexpr size_t width = 2;

  static Coefficients any() { return {INT16_MIN, INT16_MAX}; }
  static Sums product(Coefficients a, Coefficients b) {
    const auto [least, most] = std::minmax({a.least * b.least, a.least * b.most, a.most * b.least, a.most * b.most});
    return {least, most};
  }

  static Coefficients hide(Coefficients a) { return a; }
  static Coefficients load(const int16_t* pair) { return {std::min(pair[0], pair[1]), std::max(pair[0], pair[1])}; }
  static Coefficients repeat(int16_t value) { return {value, value}; }
  static Coefficients multiply_low(Coefficients /*a*/, Coefficients /*b*/) { return any(); }
  static Coefficients subtract_product(Coefficients /*a*/, Coefficients /*b*/, Coefficients /*c*/) { return any(); }
  static Coefficients multiply_high(Coefficients a, Coefficients b) { return halves(product(a, b), product(a, b))[1]; }
  static Sums multiply_pairs(Coefficients a, Coefficients b) { return product(a, b) + product(a, b); }
  static Coefficients swap_pairs(Coefficients a) { return a; }
  static Two halves(Sums a, Sums b) {
    return {any(), {std::min(a.least, b.least) >> 16, std::max(a.most, b.most) >> 16}};
  }
  static Two zip(Coefficients a, Coefficients b) { return {a, b}; }
  static Two unzip(Coefficients a, Coefficients b) { return {a, b}; }
};

}  // namespace

// Ranges cannot follow Barrett's method, whose result `reductions` has bounded for every input.
template <>
inline RangeLanes::Coefficients reduce<RangeLanes>(const RangeLanes::Coefficients& /*a*/) {
  return {0, q};
}

namespace {

template <template <class> class Ring>
Ring<RangeLanes> within(int64_t size) {
  Ring<RangeLanes> f;
  f.fill({-size, size});
  return f;
}

bool is_within(const Elements<RangeLanes>& f, int64_t size) {
  return std::ranges::all_of(f, [&](const auto& range) { return range.is_within(size); });
}

// Each function keeps the bounds that its comment states, and they allow the sums in pke.hpp.
bool sums_never_overflow() {
  using L = RangeLanes;
  const Transformed<L> transformed = ntt(within<Polynomial>(q));
  const Polynomial<L> polynomial = inverse_ntt(within<Transformed>(q));

  Transformed<L> anything;
  anything.fill(L::any());
  std::array<Transformed<L>, 4> a;
  std::array<Multiplier<L>, 4> b;
  a.fill(within<Transformed>(4096));
  b.fill(multiplier(anything));
  const Transformed<L> product = dot(a, b);

  Transformed<L> t = product;
  t += transformed;
  Polynomial<L> v = polynomial;
  v += within<Polynomial>(2 + q);
  return is_within(transformed, 7 * q) && is_within(polynomial, q) && is_within(product, q) &&
         !L::Coefficients::has_overflowed && !L::Sums::has_overflowed;
}

int residue(int64_t a) { return static_cast<int>((a % q + q) % q); }

int rounded(int numerator, int denominator) { return (2 * numerator + denominator) / (2 * denominator); }

// holds(a, function(a)), for every a from `first` to before `end`.
template <class L, class Function, class Predicate>
bool for_all(int first, int end, const Function& function, const Predicate& holds) {
  bool all = true;
  for (int start = first; start < end; start += static_cast<int>(L::width)) {
    const auto at = [&](size_t lane) { return std::min(start + static_cast<int>(lane), end - 1); };
    const typename L::Coefficients results = function(from_lanes<typename L::Coefficients, int16_t>(at));
    for (size_t lane = 0; lane < L::width; ++lane) all &= holds(at(lane), int{results[lane]});
  }
  return all;
}

template <class L>
bool reductions() {
  const auto is_reduced = [](int a, int b) { return b == residue(a) || (b == q && residue(a) == 0); };
  return for_all<L>(-32768, 32768, reduce<L>, is_reduced) &&
         for_all<L>(-32768, 32768, canonical<L>, [](int a, int b) { return b == residue(a); });
}

// Every coefficient by every constant.
template <class L>
bool products() {
  static constexpr Factors<q + L::width> constants([](size_t i) { return static_cast<int>(i % q); });
  bool all = true;
  for (int a = -32768; a < 32768; ++a) {
    for (size_t first = 0; first < q; first += L::width) {
      const auto results = multiply<L>(L::repeat(static_cast<int16_t>(a)), constants, first);
      for (size_t lane = 0; lane < L::width; ++lane) {
        all &= (results[lane] - a * static_cast<int>(first + lane)) % q == 0;
        all &= results[lane] >= -(3 * q / 4 + 1) && results[lane] <= 3 * q / 4 + 1;
      }
    }
  }
  return all;
}

// With right products and no overflow, both transforms are linear modulo q. So their values on a basis settle them.
// Equation 4.12 of FIPS 203 takes X^(2j + e) to γ^j·X^e modulo each X² − γ.
template <class L>
bool transforms() {
  bool all = true;
  for (size_t degree = 0; degree < n; ++degree) {
    Polynomial<L> monomial{};
    monomial[degree / L::width][degree % L::width] = 1;
    Transformed<L> image = ntt(monomial);
    for (auto& some : image) some = canonical<L>(some);
    const Polynomial<L> back = inverse_ntt(image);
    for (size_t i = 0; i < n; ++i) {
      size_t reversed = 0;
      for (size_t bit = 0; bit < 7; ++bit) reversed = 2 * reversed + (i / 2 >> bit & 1);
      const int expected = i % 2 == degree % 2 ? power(17, (2 * reversed + 1) * (degree / 2)) : 0;
      all &= image[i / L::width][i % L::width] == expected;
      all &= residue(back[i / L::width][i % L::width]) == (i == degree ? 1 : 0);
    }
  }
  return all;
}

template <class L, unsigned... D>
bool compression() {
  return (for_all<L>(0, q, compress<L, D>, [](int a, int c) { return c == rounded(a << D, q) % (1 << D); }) && ...) &&
         (for_all<L>(0, 1 << D, decompress<L, D>, [](int c, int a) { return a == rounded(c * q, 1 << D); }) && ...);
}

// Over all the draws that are kept, each value gives all that compress to it, equally often, and nothing else.
template <class L, unsigned D>
bool preimages() {
  std::vector<int> counts(1 << D);
  for (int a = 0; a < q; ++a) ++counts[static_cast<size_t>(rounded(a << D, q) % (1 << D))];
  std::vector<int> chosen(q);
  bool all = true;
  for (int c = 0; c < 1 << D; ++c) {
    const auto choose = [&](const auto& draws) {
      return Preimages<D>::template choose<L>(L::repeat(static_cast<int16_t>(c)), draws);
    };
    int last = -1;
    all &= for_all<L>(0, Preimages<D>::draw_bound, choose, [&](int draw, int a) {
      if (a < 0 || a >= q || rounded(a << D, q) % (1 << D) != c) return false;
      if (std::exchange(last, draw) != draw) chosen[static_cast<size_t>(a)] += counts[static_cast<size_t>(c)];
      return true;
    });
  }
  return all && std::ranges::count(chosen, Preimages<D>::draw_bound) == q;
}

template <class... L>
void prove() {
  report("reductions", (reductions<L>() && ...));
  report("products", (products<L>() && ...));
  report("sums-never-overflow", sums_never_overflow());
  report("transforms", (transforms<L>() && ...));
  report("compression", (compression<L, 1, 4, 5, 10, 11>() && ...));
  report("preimages", ((preimages<L, 4>() && preimages<L, 5>() && preimages<L, 10>() && preimages<L, 11>()) && ...));
}

}  // namespace
}  // namespace ellig::mlkem

int main() {
  using namespace ellig;
#if defined(__AVX512IFMA__) && defined(__AVX512VBMI2__)
  mlkem::prove<portable::RingLanes, avx2::RingLanes, avx512::RingLanes>();
#elif defined(__AVX2__)
  mlkem::prove<portable::RingLanes, avx2::RingLanes>();
#else
  mlkem::prove<portable::RingLanes>();
#endif
}
