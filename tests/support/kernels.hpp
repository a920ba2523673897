// Every kernel that can run on this machine, with those that dispatch would never choose.
#pragma once

#include <string>
#include <vector>

#include "ellig/engine.hpp"
#include "suite/kernel.hpp"

namespace ellig::test {

struct TestKernel {
  TestKernel(const Suite& its_suite, const Kernel& its_kernel)
      : name(its_kernel.backend.name), suite(&its_suite), kernel(its_kernel), operations(its_kernel.operations) {}

  // It runs one record alone on the same kernel as a batch, so that a test knows which ran.
  [[nodiscard]] Engine engine(uint64_t seed = 1) const {
    return {*suite, kernel, source_of(Random::seeded_for_tests(seed))};
  }
  [[nodiscard]] bool is_emulated() const { return name.ends_with("emulated"); }

  std::string name;
  const Suite* suite;
  Kernel kernel;
  const Operations* operations;
};

// `portable` first. With ELLIG_EMULATE, the last is AVX-512 in plain C++; else a build for valgrind adds 32-bit forms.
std::vector<TestKernel> test_kernels(const Suite& suite);

}  // namespace ellig::test
