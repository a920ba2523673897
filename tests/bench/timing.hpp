// The stopwatch that ellig's single records and the baselines share.
#pragma once

#include <algorithm>
#include <chrono>
#include <optional>
#include <string_view>

namespace bench {

inline constexpr size_t items = 256;

// Nanoseconds for each call of `operation(i)`, in the best of several rounds over all i below `calls`.
template <class Operation>
double best_time(Operation operation, size_t calls = items) {
  using Clock = std::chrono::steady_clock;
  const auto deadline = Clock::now() + std::chrono::milliseconds(60);
  auto best = Clock::duration::max();
  for (int round = 0; round < 3 || Clock::now() < deadline; ++round) {
    const auto start = Clock::now();
    for (size_t i = 0; i < calls; ++i) operation(i);
    best = std::min(best, Clock::now() - start);
  }
  return std::chrono::duration<double, std::nano>(best).count() / static_cast<double>(calls);
}

// Times the operation of libsodium or OpenSSL that has this name, if there is one.
std::optional<double> time_baseline(std::string_view name);

}  // namespace bench
