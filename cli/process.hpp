// Settings of the whole process, and the cleaning up that it does when a signal ends it.
#pragma once

#include <csignal>
#include <functional>
#include <string>
#include <vector>

namespace ellig::cli {

// A base for objects that must be neither copied nor moved, since others point to them or they undo something once.
struct Pinned {
  Pinned() = default;
  Pinned(const Pinned&) = delete;
  Pinned& operator=(const Pinned&) = delete;
};

// Forbids core dumps, plugs closed standard descriptors, turns a failed random source into a clean exit, tunes the
// allocator, and gives every later thread a stack that is deep enough for an engine. Then runs `work` on such a
// stack, which is this thread's own if that is free to grow.
void run_process(const std::function<void()>& work);

// How many of `wanted` threads leave enough memory to work with, under the limit of `ulimit -v`.
unsigned threads_that_fit(size_t wanted);

// Undoes changes to directories, last first, when it goes out of scope or a signal ends the process. It stops at a step
// that fails. Make a change and add its step under one Uninterrupted.
class Rollback : Pinned {
 public:
  struct Step {
    int directory;
    std::string name;
    std::string former_name = {};  // the file is renamed to this, or removed if this is empty
  };

  ~Rollback();

  void add(Step step);
  void cancel();

  // Returns the number of steps that are not undone. A signal handler may call it.
  [[nodiscard]] size_t run() const;

 private:
  std::vector<Step> steps_;
};

// Turns a terminal's echo off until this goes out of scope, or a signal ends the process.
class EchoOff : Pinned {
 public:
  explicit EchoOff(int terminal);
  ~EchoOff();
};

// While this lives, no signal ends the process on any thread, so that a few steps happen all or not at all.
class Uninterrupted : Pinned {
 public:
  Uninterrupted();
  ~Uninterrupted();

 private:
  sigset_t before_{};
};

}  // namespace ellig::cli
