#include "ellig/self_test.hpp"

#include <atomic>

#include "self_test/checks.hpp"
#include "suite/kernel.hpp"

namespace ellig {
namespace {

// A sampler might never finish on zeros, so it gets a seeded stream. Everything else has known answers for zeros.
ByteSource bytes_for(const Check& check) {
  if (check.nature == Nature::samples) return source_of(Random::seeded_for_tests(0));
  return [](std::span<uint8_t> bytes) { std::ranges::fill(bytes, 0); };
}

bool passes(const Suite& suite, const Kernel& kernel, const Check& check, size_t count, size_t first_example = 0) {
  Trial trial(suite, kernel, bytes_for(check), count, first_example);
  try {
    check.run(trial);
  } catch (const InputError&) {  // the kernel has refused a good secret
    return false;
  }
  return trial.has_passed();
}

bool passes_briefly(const Suite& suite, const Kernel& kernel, const Check& check, Calls calls) {
  if (check.only_count) return passes(suite, kernel, check, *check.only_count);
  if (calls == Calls::on_one_record)
    return passes(suite, kernel, check, 1) &&
           (check.nature != Nature::refuses || passes(suite, kernel, check, 1, refused_example));
  // A sampler fills the lanes with attempts at two records, and then seldom needs another round.
  const bool samples = check.nature == Nature::samples;
  return passes(suite, kernel, check, samples ? 2 : std::max<size_t>(2, kernel.operations->lanes));
}

// Test one record and a full batch, because paired vectors use different code.
bool passes_thoroughly(const Suite& suite, const Kernel& kernel, const Check& check) {
  if (check.only_count) return passes(suite, kernel, check, *check.only_count);
  const Operations& operations = *kernel.operations;
  const bool is_slow = suite.signature && suite.signature->hashes_to_curve;  // full batches of BN254 take over a second
  const size_t batch = is_slow ? 4 * operations.lanes : operations.batch;
  return passes(suite, kernel, check, 1) && passes(suite, kernel, check, std::max(batch, example_count));
}

// The list of brief tests that have passed. It only grows, so it needs no lock, which a child could inherit from
// another thread of its parent and wait on for ever. Two threads may run the same test at once, which does no harm.
struct Pass {
  std::tuple<const Operations*, Operation, Calls> test;
  const Pass* earlier;
};
std::atomic<const Pass*> latest_pass = nullptr;

}  // namespace

std::vector<KernelReport> self_test(const Suite& suite) {
  std::vector<KernelReport> reports;
  for (const Kernel& kernel : suite.kernels) {
    if (!kernel.backend.runs_here()) continue;
    KernelReport& report = reports.emplace_back(KernelReport{kernel.backend.name, {}});
    for (const Check& check : checks_of(suite)) {
      if (!passes_thoroughly(suite, kernel, check)) report.wrong_operations.push_back(check.name);
    }
  }
  return reports;
}

bool passes_first_use(const Suite& suite, const Kernel& kernel, Operation operation, Calls calls) {
  const std::tuple test{kernel.operations, operation, calls};
  for (const Pass* pass = latest_pass; pass != nullptr; pass = pass->earlier) {
    if (pass->test == test) return true;
  }
  // Only a suite from outside the build can lack answers: self_test throws if one does, and the build runs that.
  if (!has_known_answers(suite)) return true;
  // An operation without a check is one that the suite lacks, and the engine goes on to refuse it.
  const std::vector<Check> checks = checks_of(suite);
  const auto check = std::ranges::find(checks, operation, &Check::operation);
  if (check != checks.end() && !passes_briefly(suite, kernel, *check, calls)) return false;

  auto* pass = new Pass{test, latest_pass};
  while (!latest_pass.compare_exchange_weak(pass->earlier, pass)) continue;
  return true;
}

}  // namespace ellig
