#include "kernel/avx512/lanes.hpp"
#include "kernel/instantiate.hpp"

extern "C" constinit const ellig::PrimeKernel ELLIG_TABLE = ellig::prime_kernel<ellig::avx512::PrimeLanes>(ELLIG_NAME);
