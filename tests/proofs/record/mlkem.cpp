// Records Kemeleon's conversions between bases, and ML-KEM's products of polynomials, for mlkem.py.
#include "backend/portable/ring.hpp"
#include "core/mlkem/kemeleon.hpp"
#include "word.hpp"

namespace ellig::proofs {

// One polynomial to a Word. The functions on Coefficients are inherited only to satisfy RingLanes.
template <template <class> class ItsLimbs>
struct Converting : portable::RingLanes {
  using Word = proofs::Word;
  using SignedWord = proofs::SignedWord;
  template <class L>
  using Limbs = ItsLimbs<L>;
  static constexpr size_t lanes = 1;

  static Word opaque(const Word& word) { return word; }
  static Word repeat_halves(uint32_t value) { return value; }
  static void transpose(std::array<Word, 1>& square);

  static Word multiply(const Word& a, const Word& b) { return Word::made_by("multiply_32", {a, b}); }
  static Word multiply_words(const Word& a, const Word& b) { return a * b; }
  static Word add_low_product(const Word& sum, const Word& a, const Word& b) {
    return sum + Word::made_by("low_52", {a, b});
  }
  static Word add_high_product(const Word& sum, const Word& a, const Word& b) {
    return sum + Word::made_by("high_52", {a, b});
  }
};

// With these, a conversion's divisions are single operations. The checker proves them apart, from the plain lanes.
template <template <class> class Limbs>
struct Dividing : Converting<Limbs> {};

using Narrow = Dividing<mlkem::NarrowLimbs>;
using Wide = Dividing<mlkem::WideLimbs>;

// The words that a conversion loads and stores, in the order of their addresses.
inline std::vector<Word> loaded, stored;

// A pair of coefficients, and its sum of products.
struct Coefficients {
  Word even, odd;

  static Coefficients made_by(const char* operation, const auto&... pairs) {
    const Word first = Word::made_by(operation, {pairs.even...});
    return {first, Word::made_by(operation, {pairs.odd...})};
  }
  friend Coefficients operator-(const Coefficients& a, const Coefficients& b) { return made_by("subtract_16", a, b); }
};

struct Sums {
  Word word;

  friend Sums operator+(const Sums& a, const Sums& b) { return {Word::made_by("add_32", {a.word, b.word})}; }
};

struct Multiplying {
  using Coefficients = proofs::Coefficients;
  using Sums = proofs::Sums;
  using C = const Coefficients&;
  static constexpr size_t width = 2;

  static Coefficients load(const int16_t* values) {
    return {static_cast<uint64_t>(values[0]), static_cast<uint64_t>(values[1])};
  }
  static Coefficients repeat(int16_t value) { return load(std::array{value, value}.data()); }
  static Coefficients multiply_low(C a, C b) { return Coefficients::made_by("low_16", products(a, b)); }
  static Coefficients multiply_high(C a, C b) { return Coefficients::made_by("high_16", products(a, b)); }
  static Sums multiply_pairs(C a, C b) { return Sums{a.even * b.even} + Sums{a.odd * b.odd}; }
  static Coefficients swap_pairs(C a) { return {a.odd, a.even}; }
  static std::array<Coefficients, 2> halves(const Sums& even, const Sums& odd) {
    const Coefficients whole{even.word, odd.word};
    return {Coefficients::made_by("low_16", whole), Coefficients::made_by("high_16", whole)};
  }

  // Only so that these count as CoefficientLanes.
  static Coefficients hide(C a);
  static Coefficients subtract_product(C a, C b, C c);
  static std::array<Coefficients, 2> zip(C a, C b);
  static std::array<Coefficients, 2> unzip(C a, C b);

 private:
  static Coefficients products(C a, C b) { return Coefficients::made_by("multiply", a, b); }
};

}  // namespace ellig::proofs

namespace ellig::mlkem {

using proofs::Narrow, proofs::Wide, proofs::Word;

// NOLINTBEGIN(bugprone-macro-parentheses): the parameter is a type
#define ELLIG_REPLACE_FOR(L)                                                                 \
  template <>                                                                                \
  auto load_square<L>(const Rows<L, const uint8_t>& /*rows*/, size_t offset) {               \
    return std::array{proofs::loaded.at(offset / 8)};                                        \
  }                                                                                          \
  template <>                                                                                \
  void store_square<L>(const Rows<L, uint8_t>& /*rows*/, size_t offset, const Word* words) { \
    proofs::stored.at(offset / 8) = *words;                                                  \
  }                                                                                          \
  template <>                                                                                \
  auto Radix<L>::divide(const Sum& sum, const Quotient& carry)->Division {                   \
    const Word* const parts = words_of<L>(sum);                                              \
    std::vector<Word> operands{carry.large, carry.small};                                    \
    operands.insert(operands.end(), parts, parts + word_count<L, Sum>);                      \
    return std::bit_cast<Division>(proofs::results_of<3>("divide_column", operands));        \
  }                                                                                          \
  template <>                                                                                \
  Word Radix<L>::split_digits(const Word* limbs) {                                           \
    return Word::made_by("split_digits", {limbs, limbs + 4 / Limbs::digits});                \
  }
// NOLINTEND(bugprone-macro-parentheses)
ELLIG_REPLACE_FOR(Narrow)
ELLIG_REPLACE_FOR(Wide)
#undef ELLIG_REPLACE_FOR

}  // namespace ellig::mlkem

namespace ellig::proofs {
namespace {

using namespace mlkem;

template <template <class> class Limbs>
void record_conversions(const std::string& name) {
  using Whole = Radix<Dividing<Limbs>>;
  using Quads = std::array<Word, n / 4>;
  using Bytes = std::array<Word, polynomial_size / 8>;
  record<Quads, std::array<Word, 4>>(name + "/to_bytes", [](const Quads& quads, const auto& m) {
    loaded.assign(quads.begin(), quads.end());
    stored.assign(Bytes{}.size(), {});
    Whole::to_bytes({}, m, {});
    return *reinterpret_cast<const Bytes*>(stored.data());
  });
  record<Bytes>(name + "/to_digits", [](const Bytes& bytes) {
    loaded.assign(bytes.begin(), bytes.end());
    stored.assign(Quads{}.size(), {});
    typename Whole::Polynomials unused;
    Whole::to_digits({}, unused);
    return *reinterpret_cast<const Quads*>(stored.data());
  });

  using Plain = Radix<Converting<Limbs>>;
  using QuadInLimbs = std::array<Word, 4 / Plain::Limbs::digits>;
  record<typename Plain::Quotient, typename Plain::Sum>(
      name + "/divide", [](const auto& carry, const auto& sum) { return Plain::divide(sum, carry); });
  record<QuadInLimbs>(name + "/split_digits", [](const auto& limbs) { return Plain::split_digits(limbs.data()); });
}

template <size_t K>
void record_dot() {
  using Vector = std::array<Transformed<Multiplying>, K>;
  record<Vector, Vector>("dot/" + std::to_string(K), [](const Vector& a, const Vector& b) {
    std::array<Multiplier<Multiplying>, K> ready;
    std::ranges::transform(b, ready.begin(), multiplier<Multiplying>);
    return dot(a, ready);
  });
}

void record_all() {
  record_conversions<NarrowLimbs>("narrow");
  record_conversions<WideLimbs>("wide");
  state("excess_bound", {excess_bound.begin(), excess_bound.end()});
  record_dot<MlKem768::k>();
  record_dot<MlKem1024::k>();
}

}  // namespace
}  // namespace ellig::proofs

int main() { ellig::proofs::record_all(); }
