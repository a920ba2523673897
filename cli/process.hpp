// The state of the whole process: what it sets up first, and what it undoes when it dies.
#pragma once

#include <csignal>
#include <functional>
#include <string>

namespace ellig::cli {

// Forbids core dumps, plugs closed standard descriptors, turns a failed random source into a clean exit, tunes the
// allocator, and gives every later thread a stack that is deep enough for an engine.
void prepare_process();

// Runs `work`, which must not throw, on such a stack: this thread's own, unless that is limited.
void run_on_deep_stack(const std::function<void()>& work);

// A file's name that is removed when this goes out of scope, or if a signal ends the process first.
class TemporaryName {
 public:
  explicit TemporaryName(std::string path);
  TemporaryName(const TemporaryName&) = delete;
  TemporaryName& operator=(const TemporaryName&) = delete;
  ~TemporaryName();

  [[nodiscard]] const char* path() const { return path_.c_str(); }

 private:
  std::string path_;
};

// Turns a terminal's echo off until this goes out of scope, or a signal ends the process.
class EchoOff {
 public:
  explicit EchoOff(int terminal);
  EchoOff(const EchoOff&) = delete;
  EchoOff& operator=(const EchoOff&) = delete;
  ~EchoOff();
};

// Holds signals back while it lives, so that a few steps happen all or not at all.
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
