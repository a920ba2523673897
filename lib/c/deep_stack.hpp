// The vector kernels keep over a megabyte on the stack, which a caller's thread may not have.
#pragma once

#include <functional>

namespace ellig::c {

// A stack of `engine_stack_size` bytes. It is mapped at first use, and only the pages that are used take memory.
class DeepStack {
 public:
  DeepStack() = default;
  DeepStack(const DeepStack&) = delete;
  DeepStack& operator=(const DeepStack&) = delete;
  ~DeepStack();

  // Runs the work on this stack, in the calling thread, and passes on what it throws. The work may call `run` again.
  // Switching costs three system calls, so it is not for work that is short and frequent.
  void run(const std::function<void()>& work);

 private:
  void* mapping_ = nullptr;
  bool is_running_ = false;
};

}  // namespace ellig::c
