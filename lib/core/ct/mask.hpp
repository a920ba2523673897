// Secret conditions. A Mask has no conversion to bool, so it cannot decide a branch or an address by accident.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

// Loops over limbs and words must become straight-line code, with their indices folded away.
#define UNROLLED_FOR _Pragma("GCC unroll 32") for

namespace ellig {

// Hides a value from the optimiser, which could otherwise turn masking back into a branch. `place` is the asm
// constraint for the value, such as "+r". MemorySanitizer cannot follow a value through an asm, so its build goes
// without.
#if defined(ELLIG_CT_MSAN)
#define ELLIG_HIDE(place, value) static_cast<void>(value)
#else
#define ELLIG_HIDE(place, value) asm("" : place(value))
#endif

// All ones or all zeros in each lane of L (see lanes/lanes.hpp).
template <class L>
class Mask {
 public:
  using Word = typename L::Word;

  Mask() = default;

  static Mask from_low_bit(Word word) { return Mask(L::opaque(Word{} - (word & 1))); }
  static Mask from_top_bit(Word word) { return Mask(L::opaque(Word(typename L::SignedWord(word) >> 63))); }
  static Mask is_zero(Word word) { return from_low_bit((~word & (word - 1)) >> 63); }
  static Mask none() { return Mask(Word{}); }
  static Mask all() { return Mask(~Word{}); }

  // The word where the condition holds, and zero elsewhere.
  [[nodiscard]] Word keep(Word word) const { return word & bits_; }
  [[nodiscard]] Word bit() const { return bits_ & 1; }

  // ~word and word + 1 where the condition holds, and the word itself elsewhere.
  [[nodiscard]] Word invert(Word word) const { return word ^ bits_; }
  [[nodiscard]] Word increment(Word word) const { return word - bits_; }

  [[nodiscard]] Word pick(Word yes, Word no) const {
    if constexpr (requires { L::blend(bits_, yes, no); }) {
      return L::blend(bits_, yes, no);
    } else {
      return no ^ keep(yes ^ no);
    }
  }

  friend Mask operator~(Mask a) { return Mask(~a.bits_); }
  friend Mask operator&(Mask a, Mask b) { return Mask(a.bits_ & b.bits_); }
  friend Mask operator|(Mask a, Mask b) { return Mask(a.bits_ | b.bits_); }
  friend Mask operator^(Mask a, Mask b) { return Mask(a.bits_ ^ b.bits_); }

 private:
  explicit Mask(Word bits) : bits_(bits) {}

  Word bits_;
};

// Field elements, points and masks consist only of Words, so the functions below can select or swap any of them word by
// word.
template <class T, class L>
concept MadeOfWords = std::is_trivially_copyable_v<T> && sizeof(T) % sizeof(typename L::Word) == 0;

template <class L, MadeOfWords<L> T>
inline constexpr size_t word_count = sizeof(T) / sizeof(typename L::Word);

template <class L, MadeOfWords<L> T>
auto* words_of(T& value) {
  using Word = typename L::Word;
  return reinterpret_cast<std::conditional_t<std::is_const_v<T>, const Word, Word>*>(&value);
}

template <class L, MadeOfWords<L> T>
T select(Mask<L> condition, const T& yes, const T& no) {
  T result;
  UNROLLED_FOR (size_t i = 0; i < word_count<L, T>; ++i) {
    words_of<L>(result)[i] = condition.pick(words_of<L>(yes)[i], words_of<L>(no)[i]);
  }
  return result;
}

// The same as target = select(condition, value, target), without the temporary copy.
template <class L, MadeOfWords<L> T>
[[gnu::always_inline]] inline void assign_if(Mask<L> condition, T& target, const std::type_identity_t<T>& value) {
  UNROLLED_FOR (size_t i = 0; i < word_count<L, T>; ++i) {
    words_of<L>(target)[i] = condition.pick(words_of<L>(value)[i], words_of<L>(target)[i]);
  }
}

// The value where the condition holds, and zeros elsewhere.
template <class L, MadeOfWords<L> T>
[[gnu::always_inline]] inline T keep(Mask<L> condition, T value) {
  UNROLLED_FOR (size_t i = 0; i < word_count<L, T>; ++i) words_of<L>(value)[i] = condition.keep(words_of<L>(value)[i]);
  return value;
}

template <class L, MadeOfWords<L> T>
[[gnu::always_inline]] inline void swap_if(Mask<L> condition, T& a, T& b) {
  UNROLLED_FOR (size_t i = 0; i < word_count<L, T>; ++i) {
    const auto first = words_of<L>(a)[i];
    const auto second = words_of<L>(b)[i];
    const auto difference = condition.keep(first ^ second);
    words_of<L>(a)[i] = first ^ difference;
    words_of<L>(b)[i] = second ^ difference;
  }
}

}  // namespace ellig
