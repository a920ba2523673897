// Recording words for code that also moves its words through plain integers and bytes, such as a table in memory.
// There, a token stands for each word. It turns back into that word when the code loads it into lanes.
#pragma once

#include "core/lanes/column.hpp"
#include "word.hpp"

namespace ellig::proofs {

// No constant of the recorded code lies in the range of the tokens.
inline constexpr uint64_t first_token = 0xfade'0000'0000'0000;
inline std::vector<Word> words_with_tokens;

inline uint64_t token_of(const Word& word) {
  words_with_tokens.push_back(word);
  return first_token + words_with_tokens.size() - 1;
}

inline Word word_of(uint64_t token_or_constant) {
  const uint64_t index = token_or_constant - first_token;
  return index < words_with_tokens.size() ? words_with_tokens[index] : Word(token_or_constant);
}

// A recording word in each of `Count` lanes.
template <size_t Count>
struct Several {
  std::array<Word, Count> words;

  Several(uint64_t value = 0) { words.fill(value); }

  static Several of(const auto& value_in_lane) {
    Several result;
    for (size_t i = 0; i < Count; ++i) result.words[i] = word_of(value_in_lane(i));
    return result;
  }
  uint64_t operator[](size_t lane) const { return token_of(words[lane]); }

  static Several made_by(const char* operation, const std::convertible_to<Several> auto&... operands) {
    return of([&](size_t i) { return token_of(Word::made_by(operation, {Several(operands).words[i]...})); });
  }

  friend Several operator+(const Several& a, const Several& b) { return made_by("add", a, b); }
  friend Several operator-(const Several& a, const Several& b) { return made_by("subtract", a, b); }
  friend Several operator&(const Several& a, const Several& b) { return made_by("bit_and", a, b); }
  friend Several operator^(const Several& a, const Several& b) { return made_by("bit_xor", a, b); }
  friend Several operator>>(const Several& a, const Several& b) { return made_by("shift_right", a, b); }
  friend Several operator~(const Several& a) { return made_by("bit_not", a); }
};

template <size_t Count>
struct TokenLanes {
  using Word = Several<Count>;
  static constexpr size_t lanes = Count;
  static constexpr size_t batch = 12;

  static Word opaque(const Word& word) { return word; }
  static Word blend(const Word& mask, const Word& yes, const Word& no) { return Word::made_by("blend", mask, yes, no); }
};

// The tokens of the four words of each of some scalars.
template <size_t Count>
class ScalarColumn {
 public:
  explicit ScalarColumn(const std::array<std::array<Word, 4>, Count>& scalars) {
    for (size_t i = 0; i < Count; ++i) std::ranges::transform(scalars[i], tokens_[i].begin(), token_of);
  }

  [[nodiscard]] ColumnIn column() const { return {reinterpret_cast<const uint8_t*>(tokens_.data()), Count, 32, 32}; }

 private:
  std::array<Uint256, Count> tokens_;
};

}  // namespace ellig::proofs
