// One record in a prime field, with BMI2's product, which leaves the carry flag alone. Compilers cannot keep a chain of
// carries in that flag, so each chain is spelled out.
#pragma once

#include "backend/portable/lanes.hpp"
#include "core/field/pseudo_mersenne/saturated.hpp"

namespace ellig::avx2 {

struct LonePrimeLanes : portable::PrimeLanes {
  using IntegerLanes = LonePrimeLanes;
  static constexpr size_t batch = 1;

  template <class Prime>
  using Montgomery = MontgomeryScanning<LonePrimeLanes, Prime>;

  [[gnu::always_inline]] static Overflowing<4> sum(Uint256 a, const Uint256& b, uint64_t top) {
    asm("addq %5, %0; adcq %6, %1; adcq %7, %2; adcq %8, %3; adcq $0, %4"
        : "+&r"(a[0]), "+&r"(a[1]), "+&r"(a[2]), "+&r"(a[3]), "+r"(top)
        : "rme"(b[0]), "rme"(b[1]), "rme"(b[2]), "rme"(b[3])
        : "cc");
    return {a, top};
  }

  [[gnu::always_inline]] static Overflowing<4> difference(Uint256 a, const Uint256& b) {
    uint64_t borrow = 0;
    asm("subq %5, %0; sbbq %6, %1; sbbq %7, %2; sbbq %8, %3; adcq $0, %4"
        : "+&r"(a[0]), "+&r"(a[1]), "+&r"(a[2]), "+&r"(a[3]), "+r"(borrow)
        : "rme"(b[0]), "rme"(b[1]), "rme"(b[2]), "rme"(b[3])
        : "cc");
    return {a, borrow};
  }

  [[gnu::always_inline]] static Overflowing<4> multiple(const Uint256& a, uint64_t factor) {
    uint64_t w0, w1, w2, w3, top, low;  // NOLINT(readability-isolate-declaration)
    asm("mulxq %7, %0, %1; mulxq %8, %5, %2; addq %5, %1; mulxq %9, %5, %3; adcq %5, %2;"
        "mulxq %10, %5, %4; adcq %5, %3; adcq $0, %4"
        : "=&r"(w0), "=&r"(w1), "=&r"(w2), "=&r"(w3), "=&r"(top), "=&r"(low)
        : "d"(factor), "rm"(a[0]), "rm"(a[1]), "rm"(a[2]), "rm"(a[3])
        : "cc");
    return {{w0, w1, w2, w3}, top};
  }
};

}  // namespace ellig::avx2
