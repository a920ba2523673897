#include "ellig/self_test.hpp"

#include <map>
#include <mutex>
#include <string>

#include "self_test/checks.hpp"
#include "self_test/first_use.hpp"
#include "suite/kernel.hpp"

namespace ellig {
namespace {

bool passes(const Suite& suite, const Kernel& kernel, const Check& check, size_t count, size_t first_example = 0) {
  Random random = check.nature == Nature::samples ? Random::seeded_for_tests(0) : Random::zeros_for_tests();
  Trial trial(suite, kernel, std::move(random), count, first_example);
  try {
    check.run(trial);
  } catch (const InputError&) {  // the kernel has refused a good secret
    return false;
  }
  return trial.has_passed();
}

bool passes_briefly(const Suite& suite, const Kernel& kernel, const Check& check, Calls calls) {
  if (calls == Calls::on_one_record)
    return passes(suite, kernel, check, 1) &&
           (check.nature != Nature::refuses || passes(suite, kernel, check, 1, refused_example));
  // A sampler fills the lanes with attempts at two records, and then seldom needs another round.
  const bool samples = check.nature == Nature::samples;
  return passes(suite, kernel, check, samples ? 2 : std::max<size_t>(2, kernel.operations->lanes));
}

// Kernels take vectors in pairs where they can, so one alone goes another way than those of a batch.
bool passes_thoroughly(const Suite& suite, const Kernel& kernel, const Check& check) {
  if (check.only_count) return passes(suite, kernel, check, *check.only_count);
  const Operations& operations = *kernel.operations;
  const bool is_slow = suite.signature && suite.signature->hashes_to_curve;  // full batches of BN254 take over a second
  const size_t batch = is_slow ? 4 * operations.lanes : operations.batch;
  return passes(suite, kernel, check, 1) && passes(suite, kernel, check, std::max(batch, example_count));
}

// Each verdict is reached once in a process.
bool is_right(const Suite& suite, const Kernel& kernel, Operation operation, Calls calls) {
  static std::mutex mutex;
  static std::map<std::tuple<const Operations*, Operation, Calls>, bool> verdicts;

  const std::vector<Check> checks = checks_of(suite);
  const auto own = std::ranges::find(checks, operation, &Check::operation);
  if (own == checks.end()) return true;  // the engine goes on to refuse what the suite lacks
  const std::scoped_lock lock(mutex);
  const std::tuple key{kernel.operations, operation, calls};
  if (!verdicts.contains(key)) verdicts[key] = passes_briefly(suite, kernel, *own, calls);
  return verdicts[key];
}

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

// Only a suite from outside the build can lack answers: self_test throws if one does, and the build runs that.
void require_right(const Suite& suite, const Kernel& kernel, Operation operation, Calls calls) {
  if (!has_known_answers(suite) || is_right(suite, kernel, operation, calls)) return;
  const bool has_way_out = is_right(suite, suite.kernels.back(), operation, calls);
  throw SystemError("the kernel '" + std::string(kernel.backend.name) + "' gives wrong results for " +
                    std::string(suite.name) + ", by a fault of this build or this CPU; " +
                    (has_way_out ? "try --kernel portable, and " : "") + "see 'ellig info --self-test'");
}

}  // namespace ellig
