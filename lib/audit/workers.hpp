// Runs the audit's tasks on several threads.
#pragma once

#include <algorithm>
#include <atomic>
#include <future>
#include <vector>

#include "ellig/audit.hpp"
#include "ellig/engines.hpp"

namespace ellig::audit {

// Calls task(i, engines) for each i below `count`, in any order. Each thread has its own engines.
void run_tasks(const AuditOptions& options, size_t count, const auto& task) {
  constexpr size_t most_threads = 32;  // each takes a few MiB, and the audit must stay within 512 MiB
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    Engines engines(options.kernel);
    for (size_t i = next++; i < count; i = next++) task(i, engines);
  };
  std::vector<std::future<void>> helpers;
  while (helpers.size() + 1 < std::min({size_t{options.threads}, most_threads, count}))
    helpers.push_back(std::async(work));
  work();
  for (std::future<void>& helper : helpers) helper.get();
}

}  // namespace ellig::audit
