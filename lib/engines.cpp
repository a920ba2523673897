#include "ellig/engines.hpp"

#include "ellig/self_test.hpp"
#include "engine/hashing.hpp"
#include "suite/kernel.hpp"

namespace ellig {
namespace {

void require_right(const Suite& suite, const Kernel& kernel, Operation operation, Calls calls) {
  if (passes_first_use(suite, kernel, operation, calls)) return;
  const bool portable_passes = passes_first_use(suite, suite.kernels.back(), operation, calls);
  throw SystemError("the kernel '" + std::string(kernel.backend.name) + "' gives wrong results for " +
                    std::string(suite.name) + ", by a fault of this build or this CPU; " +
                    (portable_passes ? "try --kernel portable, and " : "") + "see 'ellig info --self-test'");
}

}  // namespace

EngineHooks program_hooks() { return {.before_first_use = require_right, .start_long_hash = StreamingHash::of}; }

Engine checked_engine(const Suite& suite, std::string_view kernel, Random random) {
  return Engine(suite, kernel, std::move(random), program_hooks());
}

Engines::Engines(std::string_view kernel, std::function<Random()> make_random)
    : kernel_(kernel), make_random_(std::move(make_random)) {}

Engine& Engines::operator[](const Suite& suite) {
  if (!engines_.contains(&suite)) engines_.emplace(&suite, checked_engine(suite, kernel_, make_random_()));
  return engines_.at(&suite);
}

}  // namespace ellig
