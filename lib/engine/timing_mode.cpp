#include "ellig/timing_mode.hpp"

#if defined(__x86_64__)
#include <xmmintrin.h>
#elif defined(__aarch64__) && defined(__linux__)
#include <asm/hwcap.h>
#include <sys/auxv.h>
#endif

namespace ellig {
namespace {

#if defined(__x86_64__)
// MXCSR's default, with every exception flag raised. Without that, some Intel CPUs can take a cycle longer over a
// vector product, depending on its operands: see Intel's "MXCSR Configuration Dependent Timing".
constexpr uint64_t data_independent_mode = 0x1fbf;

uint64_t get_mode() { return _mm_getcsr(); }
void set_mode(uint64_t mode) { _mm_setcsr(static_cast<unsigned>(mode)); }

#elif defined(__aarch64__) && defined(__linux__)
// The register DIT. It is written by its number, since an assembler knows the name only from ARMv8.4 on.
constexpr uint64_t data_independent_mode = uint64_t{1} << 24U;

bool has_dit() { return (getauxval(AT_HWCAP) & HWCAP_DIT) != 0; }
uint64_t get_mode() {
  uint64_t mode = 0;
  if (has_dit()) asm volatile("mrs %0, s3_3_c4_c2_5" : "=r"(mode));
  return mode;
}
void set_mode(uint64_t mode) {
  if (has_dit()) asm volatile("msr s3_3_c4_c2_5, %0" : : "r"(mode));
}

#else
constexpr uint64_t data_independent_mode = 0;

uint64_t get_mode() { return 0; }
void set_mode(uint64_t /*mode*/) {}
#endif

}  // namespace

DataIndependentTiming::DataIndependentTiming() : earlier_(get_mode()) { set_mode(data_independent_mode); }

DataIndependentTiming::~DataIndependentTiming() { set_mode(earlier_); }

}  // namespace ellig
