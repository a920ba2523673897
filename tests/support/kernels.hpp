// Every kernel that can run on this machine, with those that dispatch would never choose.
#pragma once

#include <string>
#include <vector>

#include "ellig/engine.hpp"

namespace ellig::test {

struct TestKernel {
  std::string name;
  const Suite* suite;
  const Kernel* kernel;
  size_t batch;  // the most records that it works on at once
  size_t stack_bytes;  // that it wipes after a call on secrets

  // It runs a lone record on the same kernel as a batch, so that a test knows which ran.
  [[nodiscard]] Engine engine(uint64_t seed = 1) const { return {*suite, *kernel, Random::seeded_for_tests(seed)}; }
  [[nodiscard]] bool is_emulated() const { return name.ends_with("emulated"); }
};

// `portable` first.
std::vector<TestKernel> test_kernels(const Suite& suite);

}  // namespace ellig::test
