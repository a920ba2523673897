#include "kernel/portable/lanes.hpp"
#include "kernel/instantiate.hpp"

extern "C" constinit const ellig::PrimeKernel ELLIG_TABLE = ellig::prime_kernel<ellig::portable::PrimeLanes>(ELLIG_NAME);
