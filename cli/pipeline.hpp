// Work on several threads, with results in the input's order and one batch for each thread in memory.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>

namespace ellig::cli {

enum class Intake : uint8_t {
  end,    // there was nothing left
  small,  // too little to suggest that another thread would pay
  large,
};

// One thread's buffers, and the three steps that it takes with each batch.
class Worker {
 public:
  virtual ~Worker() = default;

  virtual Intake read() = 0;   // one worker at a time
  virtual void compute() = 0;  // side by side with the others
  virtual void write() = 0;    // one at a time, in the order of the reads
};

// Starts on the calling thread, and adds a thread after each large batch until there are `jobs`. If a step throws, the
// batches before it are still written, no later one is, and the exception comes out here. `make_worker` is called by
// one thread at a time.
void run_pipeline(unsigned jobs, const std::function<std::unique_ptr<Worker>()>& make_worker);

}  // namespace ellig::cli
