#include "support/kernels.hpp"

#include <algorithm>

#include "ellig/kernels.hpp"
#include "engine/dispatch.hpp"

extern "C" const ellig::PrimeKernel ellig_emulated_prime;
extern "C" const ellig::BinaryKernel ellig_emulated_binary;

namespace ellig::test {

const GroupKernel& TestKernel::group(Curve curve) const {
  if (curve == Curve::gls254) return tables.binary->gls254;
  return is_25519(curve) ? tables.prime->curve25519 : tables.prime->curve1174;
}

std::vector<TestKernel> test_kernels(Curve curve) {
  std::vector<TestKernel> kernels;
  const auto add = [&](const PrimeKernel* prime, const BinaryKernel* binary) {
    const std::string name(curve == Curve::gls254 ? binary->name : prime->name);
    if (std::ranges::find(kernels, name, &TestKernel::name) == kernels.end())
      kernels.push_back({name, {prime, prime, binary, binary}});
  };
  add(&ellig_portable_prime, &ellig_portable_binary);
  for (const std::string_view name : available_kernels()) {
    const Kernel kernel = find_kernel(name);
    add(kernel.prime, kernel.binary);
    add(kernel.lone_prime, kernel.lone_binary);
#if defined(ELLIG_X86_64_KERNELS)
    if (kernel.binary == &ellig_avx2_vpclmul) add(kernel.prime, &ellig_avx2_pclmul);
#endif
  }
#if defined(ELLIG_X86_64_KERNELS)
  add(&ellig_emulated_prime, &ellig_emulated_binary);
#endif
  return kernels;
}

}  // namespace ellig::test
