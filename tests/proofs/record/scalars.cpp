// Records how scalars are read, for scalars.py: as signed digits, as two halves, and bit by bit in the ladder.
#include "core/group/montgomery.hpp"
#include "core/group/windows.hpp"
#include "four_symbols.hpp"
#include "tokens.hpp"

// `split` computes on plain integers. Here it gets tokens, and its operations on whole numbers are recorded. The
// library's constants are still worked out by the real functions.
namespace ellig::proofs {

template <size_t Size, size_t M, size_t N>
Natural<Size> whole_operation(const char* operation, const Natural<M>& a, const Natural<N>& b) {
  const auto number = [](const auto& tokens) {
    std::vector<Word> words(tokens.size());
    std::ranges::transform(tokens, words.begin(), word_of);
    return Word::made_by("number", words);
  };
  Natural<Size> result;
  std::ranges::transform(results_of<Size>(operation, {number(a), number(b), Size}), result.begin(), token_of);
  return result;
}

// Only what `split` reads of an Overflowing.
struct Truncated {
  Uint256 value;
};

template <size_t M, size_t N>
Natural<M + N> whole_product(const Natural<M>& a, const Natural<N>& b) {
  return whole_operation<M + N>("whole_product", a, b);
}

constexpr Truncated whole_add_multiple(const Uint256& a, const Uint256& b, uint64_t factor) {
  if (std::is_constant_evaluated()) return {add_multiple(a, b, factor).value};
  return {whole_operation<4>("whole_sum", a, whole_product(b, Natural<1>{factor}))};
}

inline Truncated whole_subtract(const Uint256& a, const Uint256& b) {
  return {whole_operation<4>("whole_difference", a, b)};
}

inline Uint256 whole_shifted_right(const Uint256& a, size_t bits) {
  return whole_operation<4>("whole_shift", a, Natural<1>{bits});
}

}  // namespace ellig::proofs

// NOLINTBEGIN(readability-identifier-naming): these must have the names of the functions that they replace
#define product proofs::whole_product
#define add_multiple proofs::whole_add_multiple
#define subtract proofs::whole_subtract
#define shifted_right proofs::whole_shifted_right
// NOLINTEND(readability-identifier-naming)
#include "core/group/endomorphism.hpp"
#undef product
#undef add_multiple
#undef subtract
#undef shifted_right

#include "core/curves/bn254/curve.hpp"
#include "core/curves/curve25519/curve.hpp"
#include "core/curves/gls254/curve.hpp"
#include "core/curves/secp256k1/curve.hpp"

namespace ellig::proofs {

// A curve whose `split` is a single operation.
struct Splitting {
  static constexpr Lattice lattice{};
};

using Montgomery = curve25519::Curve<Symbolic>;
using FourElements = FourWay<Montgomery>::F;

// Its field, on lanes that have no four-way formulas.
struct Element : Symbol<Element> {
  using L = BlendingLanes;
  using P = Montgomery::F::P;
};

}  // namespace ellig::proofs

namespace ellig {

using proofs::Element, proofs::FourElements, proofs::Word;

template <>
std::array<Uint256, 2> split<proofs::Splitting>(const Uint256& k) {
  using proofs::word_of;
  const auto words = proofs::results_of<8>("split", {word_of(k[0]), word_of(k[1]), word_of(k[2]), word_of(k[3])});
  std::array<Uint256, 2> halves;
  for (size_t i = 0; i < words.size(); ++i) halves[i / 4][i % 4] = proofs::token_of(words[i]);
  return halves;
}

template <>
void ladder_step<proofs::Montgomery>(MaskOf<Element> swap, const Element& x1, Element& x2, Element& z2, Element& x3,
                                     Element& z3) {
  const auto state = proofs::results_of<4>("rung", {swap.bits_, x1.word, x2.word, z2.word, x3.word, z3.word});
  std::tie(x2.word, z2.word, x3.word, z3.word) = std::tuple_cat(state);
}

template <>
FourElements four_way_ladder_step(Mask<proofs::Symbolic> swap, const FourElements& factors, const FourElements& state) {
  const auto& [zero, a24, one, x1] = factors.limb[0].words;
  const auto& [x2, z2, x3, z3] = state.limb[0].words;
  return {
      {{proofs::FourWords{proofs::results_of<4>("four_way_rung", {zero, a24, one, swap.bits_, x1, x2, z2, x3, z3})}}}};
}

}  // namespace ellig

namespace ellig::proofs {
namespace {

using Scalar = std::array<Word, 4>;

// Every digit that a loop may ask for. The checker sees the carry into each, and replaces it.
template <size_t Window>
void record_digits() {
  record<Scalar>("digits/" + std::to_string(Window), [](const Scalar& scalar) {
    SignedDigits<RecordingLanes, Window> reader(scalar);
    for (size_t i = 0; i < 256 / Window + 4; ++i) {
      reader.carry_ = Word::made_by("carry_in", {reader.carry_});
      const auto digit = reader.next();
      Word::made_by("digit", {digit.magnitude, digit.negative.bits_, reader.carry_});
    }
    return Word{};
  });
}

template <class C>
void record_split(const std::string& name) {
  record<Scalar>("split/" + name, [](const Scalar& k) {
    const auto halves = split<C>({token_of(k[0]), token_of(k[1]), token_of(k[2]), token_of(k[3])});
    std::array<Word, 8> words;
    for (size_t i = 0; i < words.size(); ++i) words[i] = word_of(halves[i / 4][i % 4]);
    return words;
  });
}

template <class F>
void record_ladder(const std::string& name) {
  record<Scalar, F>(name, [](const Scalar& k, const F& x1) { return ladder<Montgomery>(k, x1); });
}

void record_all() {
  record_digits<4>();
  record_digits<5>();
  record_digits<8>();
  record_split<secp256k1::Curve<Symbolic>>("secp256k1");
  record_split<bn254::G1<Symbolic>>("bn254");
  record_split<gls254::Curve<Symbolic>>("gls254");
  record<std::array<Scalar, 1>>("signs", [](const std::array<Scalar, 1>& scalars) {
    return window_scalars<Splitting, TokenLanes<1>>(ScalarColumn(scalars).column(), 0);
  });
  record_ladder<Element>("ladder");
  record_ladder<Montgomery::F>("four_way/ladder");
}

}  // namespace
}  // namespace ellig::proofs

int main() { ellig::proofs::record_all(); }
