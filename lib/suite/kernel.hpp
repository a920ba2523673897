// A kernel is a table of functions, compiled for one back end.
#pragma once

#include "backend/dispatch.hpp"
#include "core/operations.hpp"

namespace ellig {

struct Kernel {
  Backend backend;
  const Operations* operations;
};

struct HashKernel {
  Backend backend;
  HashFunction hash;
};

// Best first.
std::span<const HashKernel> hash_kernels();

}  // namespace ellig
