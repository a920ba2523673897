#include "ellig/secret.hpp"

#include <sodium.h>

#if defined(__x86_64__)
#include <xmmintrin.h>
#elif defined(__aarch64__) && defined(__linux__)
#include <asm/hwcap.h>
#include <sys/auxv.h>
#endif

#include "core/ct/poison.hpp"

namespace ellig {
namespace {

// This runs before main in any program that has a secret to wipe, and each thread inherits its creator's modes.
[[gnu::constructor]] void ask_for_data_independent_timing() {
#if defined(__x86_64__)
  // The default, with every exception flag raised. Without that, some Intel CPUs can take a cycle longer over a vector
  // product, depending on its operands: see Intel's "MXCSR Configuration Dependent Timing".
  _mm_setcsr(0x1fbf);
#elif defined(__aarch64__) && defined(__linux__)
  // The register DIT, by its number, since an assembler knows the name only from ARMv8.4 on.
  if ((getauxval(AT_HWCAP) & HWCAP_DIT) != 0) asm volatile("msr s3_3_c4_c2_5, %0" : : "r"(uint64_t{1} << 24U));
#endif
}

}  // namespace

void wipe(void* data, size_t size) { sodium_memzero(data, size); }

void declassify_bytes(const void* data, size_t size) { ct::unpoison(data, size); }

}  // namespace ellig
