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

// A name in a directory that is removed when this goes out of scope, or if a signal ends the process first. Make the
// file and this under one Uninterrupted.
struct TemporaryName {
  TemporaryName(int its_directory, std::string its_name);
  TemporaryName(const TemporaryName&) = delete;
  TemporaryName& operator=(const TemporaryName&) = delete;
  ~TemporaryName();

  const int directory;
  const std::string name;  // that the process never uses again, so it may be removed even if the file has been renamed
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
  sigset_t before_;
};

}  // namespace ellig::cli
