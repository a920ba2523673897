#include "engine/dispatch.hpp"

#if defined(ELLIG_X86_64_KERNELS)
#include <cpuid.h>
#elif defined(ELLIG_AARCH64_KERNELS)
#include <asm/hwcap.h>
#include <sys/auxv.h>
#endif

#include <string>

#include "ellig/kernels.hpp"

namespace ellig {
namespace {

struct Candidate {
  std::string_view name;
  Kernel kernel;
  bool automatic = true;
};

struct Machine {
  std::vector<std::string_view> features;
  std::vector<Candidate> kernels;  // best first

  bool note(std::string_view feature, bool present) {
    if (present) features.push_back(feature);
    return present;
  }
};

constexpr Kernel portable{&ellig_portable_prime, &ellig_portable_prime, &ellig_portable_binary, &ellig_portable_binary};

#if defined(ELLIG_X86_64_KERNELS)

struct Cpuid {
  unsigned a = 0, b = 0, c = 0, d = 0;

  explicit Cpuid(unsigned leaf) { __get_cpuid_count(leaf, 0, &a, &b, &c, &d); }
};

// XCR0: the registers that the operating system saves. Reading it without OSXSAVE is an illegal instruction.
unsigned saved_registers(const Cpuid& basic) {
  unsigned low = 0;
  unsigned high = 0;
  if ((basic.c & bit_OSXSAVE) != 0) asm volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
  return low;
}

bool all_of(unsigned flags, unsigned wanted) { return (flags & wanted) == wanted; }

// A CPU can have either field's instructions without the other's, so the two are chosen apart.
void find_vector_kernels(Machine& machine) {
  const Cpuid basic(1);
  const Cpuid extended(7);
  const unsigned saved = saved_registers(basic);
  const bool ymm = all_of(saved, 0x06) && all_of(basic.c, bit_AVX);
  const bool zmm = all_of(saved, 0xe6) && all_of(extended.b, bit_AVX512F | bit_AVX512BW);

  const bool pclmul = machine.note("pclmulqdq", all_of(basic.c, bit_PCLMUL));
  const bool avx2 = machine.note("avx2", ymm && all_of(extended.b, bit_AVX2));
  const bool vpclmul = machine.note("vpclmulqdq", ymm && pclmul && all_of(extended.c, bit_VPCLMULQDQ));
  const bool ifma = machine.note("avx512ifma", zmm && all_of(extended.b, bit_AVX512IFMA));
  const bool gfni = machine.note("gfni", all_of(extended.c, bit_GFNI));
  if (!avx2) return;

  Kernel kernel = portable;
  kernel.prime = &ellig_avx2_prime;
  if (pclmul) {
    kernel.binary = vpclmul ? &ellig_avx2_vpclmul : &ellig_avx2_pclmul;
    kernel.lone_binary = &ellig_avx2_lone_binary;
  }
  if (ifma) {
    Kernel wide = kernel;
    wide.prime = &ellig_avx512_prime;
    if (vpclmul && gfni) wide.binary = &ellig_avx512_binary;
    // It becomes automatic once `tests/run full` has passed on real hardware.
    machine.kernels.push_back({"avx512", wide, false});
  }
  machine.kernels.push_back({"avx2", kernel});
}

#elif defined(ELLIG_AARCH64_KERNELS)

void find_vector_kernels(Machine& machine) {
  const unsigned long capabilities = getauxval(AT_HWCAP);
  const bool neon = machine.note("asimd", (capabilities & HWCAP_ASIMD) != 0);
  if (machine.note("pmull", (capabilities & HWCAP_PMULL) != 0) && neon) {
    machine.kernels.push_back(
        {"pmull", {&ellig_pmull_prime, portable.prime, &ellig_pmull_binary, &ellig_pmull_lone_binary}});
  }
}

#else

void find_vector_kernels(Machine& /*machine*/) {}

#endif

const Machine& this_machine() {
  static const Machine machine = [] {
    Machine found;
    find_vector_kernels(found);
    found.kernels.push_back({"portable", portable});
    return found;
  }();
  return machine;
}

}  // namespace

std::vector<std::string_view> cpu_features() { return this_machine().features; }

std::vector<std::string_view> available_kernels() {
  std::vector<std::string_view> names;
  for (const Candidate& candidate : this_machine().kernels) names.push_back(candidate.name);
  return names;
}

Kernel find_kernel(std::string_view name) {
  std::string choices;
  for (const Candidate& candidate : this_machine().kernels) {
    if (name.empty() ? candidate.automatic : name == candidate.name) return candidate.kernel;
    choices.append(choices.empty() ? "" : ", ").append(candidate.name);
  }
  throw InputError("that kernel does not run on this machine; these do: " + choices);
}

}  // namespace ellig
