// Eight records in each 512-bit register: IFMA for the prime fields, VPCLMULQDQ and GFNI for the binary one.
#pragma once

#include "core/field/binary/carryless.hpp"
#include "core/field/montgomery/ifma.hpp"
#include "core/field/pseudo_mersenne/ifma.hpp"

#if defined(__AVX512IFMA__)
#include "backend/avx512/native.hpp"
#else
#include "backend/avx512/emulated.hpp"
#endif

namespace ellig::avx512 {

#if defined(__AVX512IFMA__)
using Instructions = Native;
#else
using Instructions = Emulated;
#endif

struct PrimeLanes;

struct Vectors : Instructions {
  using IntegerLanes = PrimeLanes;
  using CombLayout = SlicedComb;
  using SignedWord [[gnu::vector_size(64)]] = int64_t;
  using HalfWords [[gnu::vector_size(64)]] = uint32_t;
  static constexpr size_t batch = 64;
};

struct PrimeLanes : Vectors {
  template <class Prime>
  using Multiplier = Ifma<PrimeLanes, Prime>;
  template <class Prime>
  using Montgomery = MontgomeryIfma<PrimeLanes, Prime>;
};

using BinaryLanes = PairedCarryless<Vectors>;

}  // namespace ellig::avx512
