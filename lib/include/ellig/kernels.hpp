// Which arithmetic this machine can run.
#pragma once

#include <string_view>
#include <vector>

#include "ellig/types.hpp"

namespace ellig {

// The names among avx512, avx2, pmull and portable that run on this CPU, best first.
std::vector<std::string_view> available_kernels();

// The features of this CPU, as the operating system enables them, that the kernels can use.
std::vector<std::string_view> cpu_features();

}  // namespace ellig
