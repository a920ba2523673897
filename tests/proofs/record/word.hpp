// A word that prints what is done to it, in the form that traces.py reads. The library's templates run on it unchanged.
#pragma once

#include <cstdio>
#include <string>
#include <tuple>
#include <vector>

#include "core/lanes/lanes.hpp"

namespace ellig::proofs {

// The number of the last step printed.
inline size_t last_step = 0;

struct Word {
  Uint256 constant{};  // wide enough for an element of any field, which may stand in a word's place
  size_t step = 0;     // the step that made it, or 0 if it is the constant

  constexpr Word(uint64_t value = 0) : constant{value} {}
  static constexpr Word of(const auto& value_in_lane) { return value_in_lane(0); }

  static constexpr Word of_number(const Uint256& value) {
    Word word;
    word.constant = value;
    return word;
  }

  static Word made_by(const char* operation, const std::vector<Word>& operands = {}) {
    Word result;
    result.step = ++last_step;
    std::printf("%zu %s", result.step, operation);
    for (const Word& operand : operands) std::printf(" %s", operand.name().c_str());
    std::printf("\n");
    return result;
  }

  [[nodiscard]] std::string name() const {
    if (step != 0) return std::to_string(step);
    std::string digits = "0x0";
    for (size_t i = (bit_length_vartime(constant) + 3) / 4; i-- > 0;)
      digits += "0123456789abcdef"[constant[i / 16] >> i % 16 * 4 & 15];
    return digits;
  }

  // The library's constants are worked out by the compiler, as they are on real words.
  // NOLINTBEGIN(bugprone-macro-parentheses): the parameter is an operator
#define ELLIG_RECORDED_OPERATOR(op, operation)                               \
  friend constexpr Word operator op(const Word& a, const Word& b) {          \
    if (std::is_constant_evaluated()) return a.constant[0] op b.constant[0]; \
    return made_by(operation, {a, b});                                       \
  }                                                                          \
  friend constexpr void operator op##=(Word& a, const Word& b) { a = a op b; }
  ELLIG_RECORDED_OPERATOR(+, "add")
  ELLIG_RECORDED_OPERATOR(-, "subtract")
  ELLIG_RECORDED_OPERATOR(*, "multiply")
  ELLIG_RECORDED_OPERATOR(&, "bit_and")
  ELLIG_RECORDED_OPERATOR(|, "bit_or")
  ELLIG_RECORDED_OPERATOR(^, "bit_xor")
  ELLIG_RECORDED_OPERATOR(<<, "shift_left")
  ELLIG_RECORDED_OPERATOR(>>, "shift_right")
#undef ELLIG_RECORDED_OPERATOR
  // NOLINTEND(bugprone-macro-parentheses)
  friend Word operator~(const Word& a) { return made_by("bit_not", {a}); }
};

// One of the results of an operation that has several.
inline Word item(const Word& results, size_t index) { return Word::made_by("item", {results, index}); }

template <size_t Count>
std::array<Word, Count> results_of(const char* operation, const std::vector<Word>& operands) {
  const Word results = Word::made_by(operation, operands);
  std::array<Word, Count> words;
  for (size_t i = 0; i < Count; ++i) words[i] = item(results, i);
  return words;
}

struct SignedWord {
  Word word;

  explicit SignedWord(const Word& bits) : word(bits) {}
  Word operator>>(std::integral auto bits) const {
    return Word::made_by("shift_signed", {word, static_cast<uint64_t>(bits)});
  }
};

struct RecordingLanes {
  using Word = proofs::Word;
  using SignedWord = proofs::SignedWord;
  static constexpr size_t lanes = 1;
  static constexpr size_t batch = 8;

  static Word opaque(const Word& word) { return word; }
};

struct BlendingLanes : RecordingLanes {
  static Word blend(const Word& mask, const Word& yes, const Word& no) {
    return Word::made_by("blend", {mask, yes, no});
  }
};

// Prints the trace of a function, whose arguments and result are made of words. Each word of an argument is an input.
// The facts are numbers that the library's types state, such as weights.
template <class... Arguments, class Function>
void record(const std::string& name, const Function& function, const std::vector<size_t>& facts = {}) {
  std::printf("begin %s", name.c_str());
  for (const size_t fact : facts) std::printf(" %zu", fact);
  std::printf("\n");
  last_step = 0;

  const auto words = [](auto& value) {
    return std::span(words_of<RecordingLanes>(value), sizeof value / sizeof(Word));
  };
  std::tuple<Arguments...> arguments;
  const auto result = std::apply(
      [&](auto&... argument) {
        (std::ranges::generate(words(argument), [] { return Word::made_by("input"); }), ...);
        return function(argument...);
      },
      arguments);

  std::printf("end");
  for (const Word& word : words(result)) std::printf(" %s", word.name().c_str());
  std::printf("\n");
}

// Prints facts alone.
inline void state(const std::string& name, const std::vector<size_t>& facts) {
  record(
      name, [] { return Word{}; }, facts);
}

}  // namespace ellig::proofs
