// Settings of the whole process, and the cleaning up that it does when a signal ends it.
#pragma once

#include <csignal>
#include <functional>
#include <string>
#include <vector>

namespace ellig::cli {

// Forbids core dumps, plugs closed standard descriptors, turns a failed random source into a clean exit, tunes the
// allocator, and gives every later thread a stack that is deep enough for an engine.
void prepare_process();

// Runs `work`, which must not throw, on such a stack. That is this thread's own, if it is free to grow.
void run_on_deep_stack(const std::function<void()>& work);

// How many of `wanted` threads leave enough memory to work with, under the limit of `ulimit -v`.
unsigned threads_that_fit(unsigned wanted);

// Undoes changes to directories, last first, when it goes out of scope or a signal ends the process. It stops at a step
// that fails. Make a change and add its step under one Uninterrupted.
class Rollback {
 public:
  struct Step {
    int directory;
    std::string name;
    std::string former_name = {};  // the file is renamed to this, or removed if this is empty
  };

  Rollback() = default;
  Rollback(const Rollback&) = delete;
  Rollback& operator=(const Rollback&) = delete;
  ~Rollback();

  void add(Step step);
  void cancel();

  // Returns the number of steps that are not undone. A signal handler may call it.
  [[nodiscard]] size_t run() const;

 private:
  std::vector<Step> steps_;
};

// Turns a terminal's echo off until this goes out of scope, or a signal ends the process.
class EchoOff {
 public:
  explicit EchoOff(int terminal);
  EchoOff(const EchoOff&) = delete;
  EchoOff& operator=(const EchoOff&) = delete;
  ~EchoOff();
};

// While this lives, no signal ends the process on any thread, so that a few steps happen all or not at all.
class Uninterrupted {
 public:
  Uninterrupted();
  Uninterrupted(const Uninterrupted&) = delete;
  Uninterrupted& operator=(const Uninterrupted&) = delete;
  ~Uninterrupted();

 private:
  sigset_t before_{};
};

}  // namespace ellig::cli
