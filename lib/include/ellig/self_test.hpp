// Known answers, against a compiler or a processor that gets the arithmetic wrong. An engine also checks each operation
// by itself, before its first result.
#pragma once

#include <string_view>
#include <vector>

#include "ellig/suite.hpp"

namespace ellig {

struct KernelReport {
  std::string_view kernel;
  std::vector<std::string_view> wrong_operations;
};

// Every operation of the suite, singly and in a full batch, on each of its kernels that runs here.
std::vector<KernelReport> self_test(const Suite& suite);

}  // namespace ellig
