// Prime fields for a call with one record, using BMI2's MULX, a multiplication that does not change the carry flag.
// Compilers cannot keep a chain of carries in that flag, so each chain is written in assembly.
#pragma once

#include "backend/portable/lanes.hpp"
#include "core/field/montgomery/saturated.hpp"

namespace ellig::avx2 {

template <class Four>
struct Mulx : portable::PrimeLanes {
  using IntegerLanes = Mulx;
  using FourLanes = Four;
  static constexpr size_t batch = 1;

  template <class Prime>
  using Montgomery = MontgomeryScanning<Mulx, Prime>;

  [[gnu::always_inline]] static Natural<2> product(uint64_t a, uint64_t b) {
    Natural<2> whole;
    asm("mulxq %3, %0, %1" : "=r"(whole[0]), "=r"(whole[1]) : "d"(a), "rm"(b));
    return whole;
  }

  [[gnu::always_inline]] static Uint256 choose(uint64_t condition, const Uint256& yes, Uint256 no) {
    asm("testq %4, %4; cmovnzq %5, %0; cmovnzq %6, %1; cmovnzq %7, %2; cmovnzq %8, %3"
        : "+&r"(no[0]), "+&r"(no[1]), "+&r"(no[2]), "+r"(no[3])
        : "r"(condition), "rm"(yes[0]), "rm"(yes[1]), "rm"(yes[2]), "rm"(yes[3])
        : "cc");
    return no;
  }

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

  // Sums the products off the diagonal row by row, doubles that sum, and then adds the squares on the diagonal.
  [[gnu::always_inline]] static Natural<8> whole_square(const Uint256& a) {
    uint64_t w0, w1, w2, w3, w4, w5, w6, w7, low, high;  // NOLINT(readability-isolate-declaration)
    asm("movq (%10), %%rdx; mulxq 8(%10), %1, %2; mulxq 16(%10), %8, %3; addq %8, %2; mulxq 24(%10), %8, %4; adcq %8, "
        "%3;"
        "movq 24(%10), %%rdx; mulxq 8(%10), %8, %5; adcq %8, %4; mulxq 16(%10), %8, %6; adcq %8, %5; adcq $0, %6;"
        "movq 8(%10), %%rdx; mulxq 16(%10), %8, %9; addq %8, %3; adcq %9, %4; adcq $0, %5; adcq $0, %6;"
        "xorq %7, %7; addq %1, %1; adcq %2, %2; adcq %3, %3; adcq %4, %4; adcq %5, %5; adcq %6, %6; adcq $0, %7;"
        "movq (%10), %%rdx; mulxq %%rdx, %0, %9; addq %9, %1;"
        "movq 8(%10), %%rdx; mulxq %%rdx, %8, %9; adcq %8, %2; adcq %9, %3;"
        "movq 16(%10), %%rdx; mulxq %%rdx, %8, %9; adcq %8, %4; adcq %9, %5;"
        "movq 24(%10), %%rdx; mulxq %%rdx, %8, %9; adcq %8, %6; adcq %9, %7"
        : "=&r"(w0), "=&r"(w1), "=&r"(w2), "=&r"(w3), "=&r"(w4), "=&r"(w5), "=&r"(w6), "=&r"(w7), "=&r"(low),
          "=&r"(high)
        : "r"(a.data())
        : "rdx", "cc", "memory");
    return {w0, w1, w2, w3, w4, w5, w6, w7};
  }
};

}  // namespace ellig::avx2
