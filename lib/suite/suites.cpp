#include "ellig/suites.hpp"

#include <algorithm>
#include <cctype>

#include "ellig/kernels.hpp"
#include "suite/registry.hpp"

namespace ellig {
namespace {

const Registry& registry() {
  static const Registry whole = [] {
    Registry filled;
    fill_registry(filled);
    return filled;
  }();
  return whole;
}

}  // namespace

void Registry::add(std::span<const Suite> folder_suites, const std::vector<Kernel>& folder_kernels) {
  for (size_t i = 0; i < folder_suites.size(); ++i) {
    for (Kernel& kernel : kernels.emplace_back(folder_kernels)) kernel.operations += i;
    suites.push_back(folder_suites[i]);
    suites.back().kernels = kernels.back();
  }
}

std::span<const Suite> all_suites() { return registry().suites; }

std::span<const HashKernel> hash_kernels() { return registry().hashes; }

std::vector<std::string_view> available_kernels() {
  std::vector<std::string_view> names;
  for (const HashKernel& kernel : hash_kernels()) {
    if (kernel.backend.runs_here()) names.push_back(kernel.backend.family);
  }
  return names;
}

const Suite* suite_named(std::string_view name, std::span<const Suite> suites) {
  const auto matches = [&](std::string_view known) {
    return std::ranges::equal(bytes_of(name), known, {}, [](uint8_t letter) { return std::tolower(letter); });
  };
  const auto found = std::ranges::find_if(
      suites, [&](const Suite& suite) { return matches(suite.name) || std::ranges::any_of(suite.aliases, matches); });
  return found == suites.end() ? nullptr : &*found;
}

const Suite& exchange_suite(const Suite& suite) { return suite.converts_to ? *suite_named(*suite.converts_to) : suite; }

}  // namespace ellig
