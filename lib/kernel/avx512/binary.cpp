#include "kernel/avx512/lanes.hpp"
#include "kernel/instantiate.hpp"

extern "C" constinit const ellig::BinaryKernel ELLIG_TABLE =
    ellig::binary_kernel<ellig::avx512::BinaryLanes>(ELLIG_NAME);
