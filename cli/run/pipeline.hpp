// Work on several threads, with results in the input's order and one batch for each thread in memory.
#pragma once

#include <memory>

#include "split/reader.hpp"

namespace ellig::cli {

// Each thread takes its batch through all three steps, so that the data stays in one core's cache.
struct Steps {
  std::function<Load()> read;     // one thread at a time
  std::function<void()> compute;  // several threads at once
  std::function<void()> write;    // one at a time, and in the order of the reads
};

// Starts on the calling thread, and adds a thread after each large batch until there are `jobs`. If a step throws, the
// batches before it are still written, no later one is, and its fault is thrown here.
void run_steps(unsigned jobs, const std::function<Steps()>& make_steps);

// The same, for steps that take the State of their thread.
template <class State>
void run_pipeline(unsigned jobs, const auto& read, const auto& compute, const auto& write) {
  run_steps(jobs, [&] {
    const auto state = std::make_shared<State>();
    return Steps{[&, state] { return read(*state); }, [&, state] { compute(*state); }, [&, state] { write(*state); }};
  });
}

}  // namespace ellig::cli
