#include "kernel/avx2/lanes.hpp"
#include "kernel/instantiate.hpp"

extern "C" constinit const ellig::BinaryKernel ELLIG_TABLE =
    ellig::binary_kernel<ellig::avx2::LoneBinaryLanes>(ELLIG_NAME);
