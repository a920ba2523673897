// Tests of the kernels on known answers, to catch a compiler or a processor that gets the arithmetic wrong.
#pragma once

#include <string_view>
#include <vector>

#include "ellig/engine.hpp"

namespace ellig {

struct KernelReport {
  std::string_view kernel;
  std::vector<std::string_view> wrong_operations;
};

// Tests every operation of the suite, on one record and on a full batch, on each of its kernels that runs here.
std::vector<KernelReport> self_test(const Suite& suite);

// The brief test of one operation, on one record or one vector. A pass is remembered for the life of the process.
bool passes_first_use(const Suite& suite, const Kernel& kernel, Operation operation, Calls calls);

}  // namespace ellig
