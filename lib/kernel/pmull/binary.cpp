#include "kernel/pmull/lanes.hpp"
#include "kernel/instantiate.hpp"

extern "C" constinit const ellig::BinaryKernel ELLIG_TABLE = ellig::binary_kernel<ellig::pmull::BinaryLanes>(ELLIG_NAME);
