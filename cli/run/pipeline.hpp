// Work on several threads, with results in the input's order and one batch for each thread in memory.
#pragma once

#include <functional>
#include <memory>

#include "split/reader.hpp"

namespace ellig::cli {

class Worker {
 public:
  virtual ~Worker() = default;
  virtual Load read() = 0;
  virtual void compute() = 0;
  virtual void write() = 0;
};

void run_workers(unsigned jobs, const std::function<std::unique_ptr<Worker>()>& make_worker);

// Each thread has a State from `make`, and takes it through three steps for each batch: `read`, one thread at a time;
// `compute`, side by side; and `write`, one at a time and in the order of the reads.
template <class State>
struct Steps {
  std::function<State()> make;
  std::function<Load(State&)> read;
  std::function<void(State&)> compute;
  std::function<void(State&)> write;
};

// Starts on the calling thread, and adds a thread after each large batch until there are `jobs`. If a step throws, the
// batches before it are still written, no later one is, and the exception comes out here.
template <class State>
void run_pipeline(unsigned jobs, const Steps<State>& steps) {
  struct Stepper : Worker {
    explicit Stepper(const Steps<State>& its_steps) : steps(its_steps), state(steps.make()) {}
    Load read() override { return steps.read(state); }
    void compute() override { steps.compute(state); }
    void write() override { steps.write(state); }

    const Steps<State>& steps;
    State state;
  };
  run_workers(jobs, [&] { return std::make_unique<Stepper>(steps); });
}

}  // namespace ellig::cli
