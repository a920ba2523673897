// Every table that can run on this machine, with those that dispatch would never choose.
#pragma once

#include <string>
#include <vector>

#include "ellig/engine.hpp"
#include "kernel/table.hpp"

namespace ellig::test {

struct TestKernel {
  std::string name;
  Kernel tables;  // the same ones for a lone record as for a batch, so that a test knows which ran

  [[nodiscard]] Engine engine(Curve curve, uint64_t seed = 1) const {
    return {curve, tables, Random::seeded_for_tests(seed)};
  }
  [[nodiscard]] const GroupKernel& group(Curve curve) const;
  [[nodiscard]] bool is_emulated() const { return name.ends_with("emulated"); }
};

// Each different table for the curve, `portable` first.
std::vector<TestKernel> test_kernels(Curve curve);

}  // namespace ellig::test
