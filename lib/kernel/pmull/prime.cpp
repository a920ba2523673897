#include "kernel/instantiate.hpp"
#include "kernel/pmull/lanes.hpp"

extern "C" constinit const ellig::PrimeKernel ELLIG_TABLE = ellig::prime_kernel<ellig::pmull::PrimeLanes>(ELLIG_NAME);
