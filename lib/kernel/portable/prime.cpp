#include "kernel/instantiate.hpp"
#include "kernel/portable/lanes.hpp"

extern "C" constinit const ellig::PrimeKernel ELLIG_TABLE =
    ellig::prime_kernel<ellig::portable::PrimeLanes>(ELLIG_NAME);
