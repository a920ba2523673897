#include "c/deep_stack.hpp"

#include <sys/mman.h>
#include <ucontext.h>

#include <exception>

#include "ellig/engine.hpp"

// AddressSanitizer must be told when the stack changes. Without it, these weak functions are null.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {
[[gnu::weak]] void __sanitizer_start_switch_fiber(void** saved, const void* bottom, size_t size);
[[gnu::weak]] void __sanitizer_finish_switch_fiber(void* saved, const void** earlier_bottom, size_t* earlier_size);
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace ellig::c {
namespace {

constexpr size_t guard_size = size_t{64} << 10U;  // the largest page size

void* map_stack() {
  void* const mapping =
      mmap(nullptr, engine_stack_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
  if (mapping == MAP_FAILED) throw std::bad_alloc();
  if (mprotect(mapping, guard_size, PROT_NONE) == 0) return mapping;
  munmap(mapping, engine_stack_size);
  throw std::bad_alloc();
}

struct Job {
  const std::function<void()>& work;
  std::exception_ptr thrown;  // an exception cannot unwind from one stack to another
};

// makecontext can pass only integers to the function that it starts.
thread_local Job* starting_job = nullptr;

void run_starting_job() {
  Job& job = *starting_job;
  const void* callers_stack = nullptr;
  size_t callers_size = 0;
  if (__sanitizer_finish_switch_fiber != nullptr)
    __sanitizer_finish_switch_fiber(nullptr, &callers_stack, &callers_size);
  try {
    job.work();
  } catch (...) {
    job.thrown = std::current_exception();
  }
  if (__sanitizer_start_switch_fiber != nullptr) __sanitizer_start_switch_fiber(nullptr, callers_stack, callers_size);
}

}  // namespace

DeepStack::~DeepStack() {
  if (mapping_ != nullptr) munmap(mapping_, engine_stack_size);
}

void DeepStack::run(const std::function<void()>& work) {
  if (is_running_) return work();
  if (mapping_ == nullptr) mapping_ = map_stack();

  ucontext_t caller{};
  ucontext_t deep{};
  if (getcontext(&deep) != 0) throw SystemError("getcontext failed");
  deep.uc_stack.ss_sp = mapping_;
  deep.uc_stack.ss_size = engine_stack_size;
  deep.uc_link = &caller;
  makecontext(&deep, run_starting_job, 0);

  Job job{work, nullptr};
  starting_job = &job;
  is_running_ = true;
  void* saved = nullptr;
  if (__sanitizer_start_switch_fiber != nullptr) __sanitizer_start_switch_fiber(&saved, mapping_, engine_stack_size);
  const bool has_run = swapcontext(&caller, &deep) == 0;
  if (__sanitizer_finish_switch_fiber != nullptr) __sanitizer_finish_switch_fiber(saved, nullptr, nullptr);
  is_running_ = false;
  starting_job = nullptr;
  if (!has_run) throw SystemError("swapcontext failed");
  if (job.thrown) std::rethrow_exception(job.thrown);
}

}  // namespace ellig::c
