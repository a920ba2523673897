// Records inversion and the quadratic character for divsteps.py, in three layers: a run of steps, the walk that takes
// the runs, and the two functions that observe the walk. Each layer sees the one below it as a single operation.
#include "symbols.hpp"

namespace ellig::proofs {

struct Multiplying : BlendingLanes {
  static Word multiply_signed(const Word& a, const Word& b) { return Word::made_by("multiply_signed", {a, b}); }
};

// With four lanes, the steps halve without a signed shift.
struct FourLanesWide : Multiplying {
  static constexpr size_t lanes = 4;
};

struct Walking : Multiplying {};
struct Observing : Multiplying {};

// Real words. Back ends differ on the product of operands that do not fit 32 bits.
template <class Operand>
struct Computing : ScalarLanes {
  static Word multiply_signed(Word a, Word b) {
    return static_cast<Word>(static_cast<Operand>(a)) * static_cast<Word>(static_cast<Operand>(b));
  }
};

using Steps = Divsteps<Multiplying>;

Steps::Matrix matrix_of(const Word& f, const Word& g) {
  const auto [u, v, q, r] = results_of<4>("matrix", {f, g});
  return {{{u, v}, {q, r}}};
}

// The library's own `apply`, between two operations at which the checker examines the limbs and replaces them.
void apply_between_checks(const Steps::Matrix& matrix, Steps::Pair& pair, size_t top, const auto& adjust) {
  const auto check = [&](const char* operation) {
    std::vector<Word> limbs;
    for (const auto& number : pair) limbs.insert(limbs.end(), number.begin(), number.begin() + top + 1);
    const Word replacements = Word::made_by(operation, limbs);
    for (size_t i = 0; i < limbs.size(); ++i) pair[i / (top + 1)][i % (top + 1)] = item(replacements, i);
  };
  check("before_apply");
  Steps::apply(matrix, pair, top, adjust);
  check("after_apply");
}

// An element of a prime field, whose own operations are proved elsewhere.
struct Element : Symbol<Element> {
  using L = Observing;
  struct P {
    static inline Uint256 modulus;
  };

  static Element from_words(const Words<L>& w) { return made_by("from_words", {w[0], w[1], w[2], w[3]}); }
  friend Words<L> to_words(const Element& a) { return results_of<4>("to_words", {a.word}); }
  friend Element operator-(const Element& a) { return Element{} - a; }
};

}  // namespace ellig::proofs

namespace ellig {

using proofs::Observing, proofs::Walking;

template <>
auto Divsteps<Walking>::to_limbs(const Words<Walking>& words) -> Number {
  return proofs::results_of<limbs>("to_limbs", {words[0], words[1], words[2], words[3]});
}

template <>
auto Divsteps<Walking>::take_steps(Word f, Word g, Word& zeta) -> Run {
  const auto words = proofs::results_of<5>("take_steps", {f, g, zeta});
  zeta = words[4];
  return {words[0], words[1], words[2], words[3]};
}

template <>
auto Divsteps<Walking>::Run::matrix() const -> Matrix {
  return proofs::matrix_of(f, g);
}

template <>
auto Divsteps<Observing>::Run::matrix() const -> Matrix {
  return proofs::matrix_of(f, g);
}

template <>
template <class Adjust>
void Divsteps<Walking>::apply(const Matrix& matrix, Pair& pair, size_t top, const Adjust& adjust) {
  proofs::apply_between_checks(matrix, pair, top, adjust);
}

template <>
template <class Adjust>
void Divsteps<Observing>::apply(const Matrix& matrix, Pair& pair, size_t top, const Adjust& adjust) {
  proofs::apply_between_checks(matrix, pair, top, adjust);
}

// Calls the observer as many times as the real walk does.
template <>
template <class Observer>
void Divsteps<Observing>::walk(const Words<Observing>& a, const Uint256& p, const Observer& observe) {
  Word::made_by("walk", {a[0], a[1], a[2], a[3], Word::of_number(p)});
  Divsteps<proofs::Computing<int32_t>>::walk({1}, p, [&](const auto&... /*unused*/) {
    const auto [f, g, pairs, singles, was, is] = proofs::results_of<6>("next_run", {});
    observe(Run{f, g, pairs, singles}, was, is);
  });
}

template <>
Mask<Observing> is_zero<Observing>(const Words<Observing>& words) {
  return Mask<Observing>::from_low_bit(proofs::Word::made_by("is_zero", {words[0], words[1], words[2], words[3]}));
}

}  // namespace ellig

namespace ellig::proofs {
namespace {

template <class L>
void record_run(const std::string& name) {
  record<Word, Word, Word>(name, [](const Word& f, const Word& g, Word zeta) {
    const auto run = Divsteps<L>::take_steps(f, g, zeta);
    return std::array{run.f, run.g, zeta, run.pairs, run.singles};
  });
}

void record_walk() {
  // The checker lets these words stand for any modulus.
  static constexpr Uint256 any_modulus{0xabcde0, 0xabcde1, 0xabcde2, 0xabcde3};
  record<Words<Walking>>("walk", [](const Words<Walking>& a) {
    Divsteps<Walking>::walk(a, any_modulus, [](const auto& run, const Word& was, const Word& is) {
      Word::made_by("observe", {run.f, run.g, run.pairs, run.singles, was, is});
    });
    return Word{};
  });
}

template <class Operand>
void state_inverse_of_zero(const std::string& name) {
  const auto [low, high, negated] = loose_inverse<Computing<Operand>>({}, Element::P::modulus);
  state(name, {low[0], low[1], low[2], low[3], high});
}

void record_all() {
  record_run<RecordingLanes>("run");
  record_run<FourLanesWide>("run/four_lanes");
  record<Word, Word>("matrix", [](const Word& f, const Word& g) { return Steps::Run{f, g, {}, {}}.matrix(); });
  record<Words<Multiplying>>("to_limbs", Steps::to_limbs);
  record_walk();
  size_t index = 0;
  for (const Uint256& p : std::initializer_list<Uint256>{ELLIG_NUMBERS}) {
    const std::string name = std::to_string(index++) + "/";
    Element::P::modulus = p;
    record<Element>(name + "inverse", [](const Element& a) { return ellig::invert(a); });
    record<Element>(name + "is_square", [](const Element& a) { return is_square(a); });
    state_inverse_of_zero<int32_t>(name + "zero/32");
    state_inverse_of_zero<int64_t>(name + "zero/64");
  }
}

}  // namespace
}  // namespace ellig::proofs

int main() { ellig::proofs::record_all(); }
