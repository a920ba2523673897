// Which kernels run on this CPU.
#pragma once

#include "kernel/table.hpp"

extern "C" {
extern const ellig::PrimeKernel ellig_portable_prime, ellig_avx2_prime, ellig_avx512_prime, ellig_pmull_prime;
extern const ellig::BinaryKernel ellig_portable_binary, ellig_avx2_pclmul, ellig_avx2_vpclmul, ellig_avx2_lone_binary,
    ellig_avx512_binary, ellig_pmull_binary, ellig_pmull_lone_binary;
}

namespace ellig {

// An empty name chooses the best. One that is unknown, or does not run here, is an InputError.
Kernel find_kernel(std::string_view name);

}  // namespace ellig
