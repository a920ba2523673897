#include "kernel/instantiate.hpp"
#include "kernel/portable/lanes.hpp"

extern "C" constinit const ellig::BinaryKernel ELLIG_TABLE =
    ellig::binary_kernel<ellig::portable::BinaryLanes>(ELLIG_NAME);
