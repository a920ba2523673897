#include "kernel/avx2/lanes.hpp"
#include "kernel/instantiate.hpp"

extern "C" constinit const ellig::PrimeKernel ELLIG_TABLE = ellig::prime_kernel<ellig::avx2::PrimeLanes>(ELLIG_NAME);
