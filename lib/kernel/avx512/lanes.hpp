// Eight records in each 512-bit register: IFMA for the prime fields, VPCLMULQDQ and GFNI for the binary one.
#pragma once

#include "field/carryless.hpp"
#include "field/ifma.hpp"

#if defined(__AVX512IFMA__)
#include "kernel/avx512/native.hpp"
#else
#include "kernel/avx512/emulated.hpp"
#endif

namespace ellig::avx512 {

#if defined(__AVX512IFMA__)
using Instructions = Native;
#else
using Instructions = Emulated;
#endif

struct Vectors : Instructions {
  using SignedWord [[gnu::vector_size(64)]] = int64_t;
  using HalfWords [[gnu::vector_size(64)]] = uint32_t;
  static constexpr size_t batch = 64;
};

struct PrimeLanes : Vectors {
  template <class Prime>
  using Multiplier = Ifma<PrimeLanes, Prime>;
};

using BinaryLanes = PairedCarryless<Vectors>;

}  // namespace ellig::avx512
