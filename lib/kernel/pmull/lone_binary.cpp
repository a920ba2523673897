#include "kernel/pmull/lanes.hpp"
#include "kernel/instantiate.hpp"

extern "C" constinit const ellig::BinaryKernel ELLIG_TABLE = ellig::binary_kernel<ellig::pmull::LoneBinaryLanes>(ELLIG_NAME);
