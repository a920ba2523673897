#include "run/pipeline.hpp"

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <system_error>
#include <thread>

namespace ellig::cli {
namespace {

class Pipeline {
 public:
  Pipeline(unsigned jobs, const std::function<Steps()>& make_steps) : jobs_(jobs), make_steps_(make_steps) {}

  void run() {
    work(make_steps_());
    // This thread has seen `finished_` while holding `reading_`, so no more threads can start.
    for (std::thread& thread : threads_) thread.join();
    if (failure_ && has_threads_) resume_input();
    if (failure_) throw Stop(*failure_);
  }

 private:
  void work(const Steps& steps) {
    for (std::unique_lock reading(reading_); !finished_;) {
      const uint64_t ticket = next_ticket_++;
      Load load = Load::none;
      std::optional<Fault> failure = fault_of([&] {
        load = steps.read();
        if (load == Load::large && threads_.size() + 1 < jobs_) add_thread();
      });
      if (load == Load::none) finished_ = true;
      if (load == Load::none && !failure) return;
      if (load != Load::oversized) reading.unlock();
      write_in_turn(steps, ticket, failure ? failure : fault_of(steps.compute));
      if (!reading) reading.lock();
    }
  }

  void add_thread() {
    has_threads_ = true;
    try {
      threads_.emplace_back([this, steps = make_steps_()] { work(steps); });
    } catch (const std::system_error&) {
      jobs_ = 1;  // go on with the threads that exist
    }
  }

  void write_in_turn(const Steps& steps, uint64_t ticket, const std::optional<Fault>& failure) {
    std::unique_lock writing(writing_);
    turn_changed_.wait(writing, [&] { return turn_ == ticket; });
    if (!failure_) failure_ = failure ? failure : fault_of(steps.write);
    if (failure_) finished_ = true;
    if (failure_ && has_threads_) abandon_input();
    ++turn_;
    writing.unlock();
    turn_changed_.notify_all();
  }

  std::atomic<bool> finished_ = false;  // no more batches are to be read
  std::atomic<bool> has_threads_ = false;

  std::mutex reading_;  // guards the members down to the next lock
  unsigned jobs_;
  const std::function<Steps()>& make_steps_;
  std::vector<std::thread> threads_;
  uint64_t next_ticket_ = 0;

  std::mutex writing_;
  std::condition_variable turn_changed_;
  uint64_t turn_ = 0;
  std::optional<Fault> failure_;
};

}  // namespace

void run_steps(unsigned jobs, const std::function<Steps()>& make_steps) { Pipeline(jobs, make_steps).run(); }

}  // namespace ellig::cli
