// Prime fields for a call with one record. Single elements use BMI2's MULX, and four-way formulas
// (core/field/four_way.hpp) use IFMA on 256-bit registers.
#pragma once

#include "backend/avx2/lanes.hpp"
#include "core/field/montgomery/ifma.hpp"
#include "core/field/pseudo_mersenne/ifma.hpp"

namespace ellig::avx512 {

struct FourPrimeLanes : avx2::Vectors {
  static constexpr size_t batch = 1;

  static Word add_low_product(Word sum, Word a, Word b) {
    return Word(_mm256_madd52lo_epu64(__m256i(sum), __m256i(a), __m256i(b)));
  }
  static Word add_high_product(Word sum, Word a, Word b) {
    return Word(_mm256_madd52hi_epu64(__m256i(sum), __m256i(a), __m256i(b)));
  }
  static Word multiply_words(Word a, Word b) { return a * b; }

  // A 64-bit vector multiplication takes 15 cycles on Intel, so this shifts instead if every factor is 0 or ± a power
  // of two.
  template <int... Factor>
  [[gnu::always_inline]] static Word times_lanes(Word word) {
    if constexpr (((std::popcount(magnitude_of(Factor)) > 1) || ...)) return word * Word(SignedWord{Factor...});
    if constexpr (((magnitude_of(Factor) != 1) || ...)) {  // a shift by 64 gives 0
      word = Word(_mm256_sllv_epi64(__m256i(word), __m256i(SignedWord{std::countr_zero(magnitude_of(Factor))...})));
    }
    return SignedWord{Factor...} < 0 ? -word : word;
  }

  template <class Prime>
  using Multiplier = Ifma<FourPrimeLanes, Prime>;
  template <class Prime>
  using Montgomery = MontgomeryIfma<FourPrimeLanes, Prime>;
};

#if defined(ELLIG_CT_MSAN)  // MemorySanitizer cannot follow the assembly in Mulx
struct OneRecordPrimeLanes : portable::PrimeLanes {
  using IntegerLanes = OneRecordPrimeLanes;
  using FourLanes = FourPrimeLanes;
  static constexpr size_t batch = 1;
};
#else
using OneRecordPrimeLanes = avx2::Mulx<FourPrimeLanes>;
#endif

}  // namespace ellig::avx512
