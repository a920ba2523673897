#include "support/kernels.hpp"

#include "suite/registry.hpp"

namespace ellig::test {

void add_emulated_kernels(Registry& registry);  // written by the build

std::vector<TestKernel> test_kernels(const Suite& suite) {
  static const Registry emulated = [] {
    Registry filled;
    add_emulated_kernels(filled);
    return filled;
  }();
  std::vector<TestKernel> kernels;
  for (auto kernel = suite.kernels.rbegin(); kernel != suite.kernels.rend(); ++kernel) {
    if (kernel->backend.runs_here()) kernels.emplace_back(suite, *kernel);
  }
  if (const Suite* twin = suite_named(suite.name, emulated.suites)) {
    for (const Kernel& kernel : twin->kernels) kernels.emplace_back(suite, kernel);
  }
  return kernels;
}

}  // namespace ellig::test
