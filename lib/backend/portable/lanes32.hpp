// The portable back end for a CPU with a 32 × 32-bit multiplier. A Word takes two of its registers, and a limb fits in
// one.
#pragma once

#include "backend/portable/carryless32.hpp"
#include "core/field/binary/gf254.hpp"
#include "core/field/montgomery/scanning.hpp"
#include "core/field/pseudo_mersenne/element.hpp"
#include "core/field/pseudo_mersenne/schoolbook.hpp"
#include "core/group/comb_layouts.hpp"

namespace ellig::portable {

template <size_t BatchSize, class Layout>
struct PrimeLanes32 : ScalarLanes {
  using IntegerLanes = PrimeLanes32;
  using CombLayout = Layout;
  using Wide = Word;
  static constexpr size_t batch = BatchSize;
  static constexpr size_t operand_bits = 32;

  static Wide multiply(Word a, Word b) { return Wide{static_cast<uint32_t>(a)} * static_cast<uint32_t>(b); }
  static Wide multiply_stored(Word a, const Word& b) { return multiply(a, b); }
  static Wide accumulate(Wide sum, Wide term) { return sum + term; }
  static Word multiply_signed(Word a, Word b) {
    return static_cast<Word>(int64_t{static_cast<int32_t>(a)} * static_cast<int32_t>(b));
  }
  static Word narrow(Wide wide) { return wide; }

  template <class Prime>
  using Multiplier = Schoolbook<PrimeLanes32, Radix32<Prime>>;
  template <class Prime>
  using Montgomery = MontgomeryScanning<PrimeLanes32, Prime>;
};

template <size_t BatchSize, class Layout>
struct BinaryLanes32 : ScalarLanes, Carryless32 {
  using IntegerLanes = PrimeLanes32<BatchSize, Layout>;
  using CombLayout = Layout;
  static constexpr size_t batch = BatchSize;
};

// These overloads are more constrained than the field's own functions, so they are chosen instead. Those are always
// inlined, which pays only if the operands fit in registers. On a 32-bit CPU they do not, and inlining would only
// enlarge the code.
template <class L>
concept OutOfLine = ellig::BinaryLanes<L> && std::derived_from<L, Carryless32>;

template <OutOfLine L>
[[gnu::noinline, gnu::flatten]] Gf127Product<L> wide_product(const Gf127<L>& a, const Gf127<L>& b) {
  return ellig::wide_product(a, b);
}

template <OutOfLine L>
[[gnu::noinline, gnu::flatten]] Gf127<L> reduce(const Gf127Product<L>& product) {
  return ellig::reduce(product);
}

template <OutOfLine L>
[[gnu::noinline, gnu::flatten]] Gf127<L> square(const Gf127<L>& a) {
  return ellig::square(a);
}

template <OutOfLine L>
[[gnu::noinline, gnu::flatten]] Gf254<L> operator*(const Gf254<L>& a, const Gf254<L>& b) {
  return ellig::operator*(a, b);
}

template <OutOfLine L>
[[gnu::noinline, gnu::flatten]] Gf127<L> operator*(const Gf127<L>& a, const Gf127<L>& b) {
  return ellig::operator*(a, b);
}

using PrimeLanes = PrimeLanes32<ScalarLanes::batch, RowComb>;
using BinaryLanes = BinaryLanes32<ScalarLanes::batch, RowComb>;

// For a microcontroller: each comb has an eighth of its size, and a batch is one record. GLS254 needs a batch of two
// values for the two halves of that record.
using SmallPrimeLanes = PrimeLanes32<1, SparseComb>;
using SmallBinaryLanes = BinaryLanes32<2, SparseComb>;

// On a microcontroller, additions and subtractions are not inlined either, to save space.
template <class P, unsigned A, unsigned B>
[[gnu::noinline]] auto operator+(const Fp<P, SmallPrimeLanes, A>& a, const Fp<P, SmallPrimeLanes, B>& b) {
  return ellig::operator+(a, b);
}

template <class P, unsigned A, unsigned B>
[[gnu::noinline]] auto operator-(const Fp<P, SmallPrimeLanes, A>& a, const Fp<P, SmallPrimeLanes, B>& b) {
  return ellig::operator-(a, b);
}

}  // namespace ellig::portable
