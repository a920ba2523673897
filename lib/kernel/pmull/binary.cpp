#include "kernel/instantiate.hpp"
#include "kernel/pmull/lanes.hpp"

extern "C" constinit const ellig::BinaryKernel ELLIG_TABLE =
    ellig::binary_kernel<ellig::pmull::BinaryLanes>(ELLIG_NAME);
