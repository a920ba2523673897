// All that the build has compiled.
#pragma once

#include <vector>

#include "ellig/suite.hpp"
#include "suite/kernel.hpp"

namespace ellig {

struct Registry {
  std::vector<Suite> suites;
  std::vector<std::vector<Kernel>> kernels;  // of each suite, which points into them; a move leaves them in place
  std::vector<HashKernel> hashes;

  // Each of a folder's kernels has a table of operations for each of its suites.
  void add(std::span<const Suite> folder_suites, const std::vector<Kernel>& folder_kernels);
};

void fill_registry(Registry& registry);

}  // namespace ellig
