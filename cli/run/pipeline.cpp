#include "run/pipeline.hpp"

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

#include "io/input.hpp"

namespace ellig::cli {
namespace {

// Every thread takes its batch through all three steps, so that the data stays in one core's cache.
class Pipeline {
 public:
  Pipeline(unsigned jobs, const std::function<std::unique_ptr<Worker>()>& make_worker)
      : jobs_(jobs), make_worker_(make_worker) {}

  void run() {
    work(*make_worker_());
    // This thread has seen `finished_` while holding `reading_`, so no more threads can start.
    for (std::thread& thread : threads_) thread.join();
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  void work(Worker& worker) {
    while (true) {
      std::unique_lock reading(reading_);
      if (finished_) return;
      const uint64_t ticket = next_ticket_++;
      Load load = Load::none;
      std::exception_ptr failure = attempt([&] { load = read(worker); });
      if (load == Load::none) finished_ = true;
      if (load == Load::none && !failure) return;
      if (load != Load::oversized) reading.unlock();
      if (!failure) failure = attempt([&] { worker.compute(); });
      write_in_turn(worker, ticket, failure);
    }
  }

  Load read(Worker& worker) {
    const Load load = worker.read();
    if (load == Load::large && threads_.size() + 1 < jobs_) add_thread();
    return load;
  }

  void add_thread() {
    has_threads_ = true;
    try {
      threads_.emplace_back([this, worker = make_worker_()] { work(*worker); });
    } catch (const std::system_error&) {
      jobs_ = 1;  // the threads that the system has allowed will do
    }
  }

  void write_in_turn(Worker& worker, uint64_t ticket, const std::exception_ptr& failure) {
    std::unique_lock writing(writing_);
    turn_changed_.wait(writing, [&] { return turn_ == ticket; });
    if (!failure_) failure_ = failure ? failure : attempt([&] { worker.write(); });
    if (failure_) finished_ = true;
    if (failure_ && has_threads_) abandon_input();
    ++turn_;
    writing.unlock();
    turn_changed_.notify_all();
  }

  template <class Step>
  static std::exception_ptr attempt(Step step) {
    try {
      step();
      return nullptr;
    } catch (...) {
      return std::current_exception();
    }
  }

  std::atomic<bool> finished_ = false;  // no more batches are to be read
  std::atomic<bool> has_threads_ = false;

  std::mutex reading_;  // guards the members down to the next lock
  unsigned jobs_;
  const std::function<std::unique_ptr<Worker>()>& make_worker_;
  std::vector<std::thread> threads_;
  uint64_t next_ticket_ = 0;

  std::mutex writing_;
  std::condition_variable turn_changed_;
  uint64_t turn_ = 0;
  std::exception_ptr failure_;
};

}  // namespace

void run_workers(unsigned jobs, const std::function<std::unique_ptr<Worker>()>& make_worker) {
  Pipeline(jobs, make_worker).run();
}

}  // namespace ellig::cli
