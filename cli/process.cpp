#include "process.hpp"

#include <fcntl.h>
#include <malloc.h>
#include <pthread.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <termios.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <future>
#include <set>

#include "diagnostics.hpp"
#include "ellig/engine.hpp"
#include "ellig/fatal.hpp"

namespace ellig::cli {
namespace {

constexpr std::array deadly_signals{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE, SIGALRM, SIGXCPU, SIGUSR1, SIGUSR2};

// The lock of Uninterrupted. A signal handler takes it too, so it cannot be a mutex.
std::atomic<int> is_held = 0;
thread_local int times_held = 0;

// What a signal handler must undo.
std::set<const Rollback*> rollbacks;  // under that lock
std::atomic<int> silenced_terminal = -1;
termios terminal_before;

void restore_terminal() {
  const int terminal = silenced_terminal.exchange(-1);
  if (terminal >= 0) tcsetattr(terminal, TCSANOW, &terminal_before);
}

// A shell turns the echo back on while the process is suspended.
void silence_terminal(int /*signal*/ = 0) {
  termios silent = terminal_before;
  silent.c_lflag = (silent.c_lflag & ~tcflag_t{ECHO}) | ECHONL;
  if (const int terminal = silenced_terminal; terminal >= 0) tcsetattr(terminal, TCSANOW, &silent);
}

void clean_up(const Uninterrupted& /*until_death*/) {
  restore_terminal();
  for (const Rollback* rollback : rollbacks) std::ignore = rollback->run();
}

void die_of(int signal) {
  const Uninterrupted until_death;
  clean_up(until_death);
  std::signal(signal, SIG_DFL);
  sigset_t only_this;
  sigemptyset(&only_this);
  sigaddset(&only_this, signal);
  pthread_sigmask(SIG_UNBLOCK, &only_this, nullptr);
  std::raise(signal);
  _exit(128 + signal);  // the first process of a container ignores the signal
}

// Leaves a signal alone if our caller has asked to ignore it, as nohup does.
void handle(int signal, void (*handler)(int)) {
  struct sigaction action {};
  if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler != SIG_IGN) std::signal(signal, handler);
}

[[noreturn]] void die_without_randomness() {
  const Uninterrupted until_death;
  clean_up(until_death);
  report("the system's random source failed");
  _exit(static_cast<int>(Exit::system));
}

// If a standard descriptor is closed, the next file opened would take its number and be read or written by mistake.
// /dev/null takes the number instead, opened in the wrong direction so that using it still fails.
void plug_standard_descriptors() {
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(descriptor, F_GETFD) >= 0) continue;
    if (open("/dev/null", O_CLOEXEC | (descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY)) < 0)
      throw Stop({Exit::system});
  }
}

rlim_t limit_of(decltype(RLIMIT_AS) resource) {
  rlimit limit{};
  getrlimit(resource, &limit);
  return limit.rlim_cur;
}

void tune_allocator() {
#ifdef __GLIBC__
  // The engine allocates its scratch memory for each batch. Returning it to the system each time costs page faults.
  mallopt(M_TRIM_THRESHOLD, 16 << 20);
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
  // An arena for each thread would reserve 64 MiB of address space.
  if (limit_of(RLIMIT_AS) != RLIM_INFINITY) mallopt(M_ARENA_MAX, 1);
#endif
}

void deepen_thread_stacks() {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, engine_stack_size);
  pthread_setattr_default_np(&attributes);
  pthread_attr_destroy(&attributes);
}

}  // namespace

void run_process(const std::function<void()>& work) {
  plug_standard_descriptors();
  prctl(PR_SET_DUMPABLE, 0);  // no core dumps
  for (const int signal : deadly_signals) handle(signal, die_of);
  // A write past `ulimit -f` then fails like one to a full disk. Unlike SIG_IGN, a child does not inherit this.
  handle(SIGXFSZ, [](int /*signal*/) {});
  on_random_failure(die_without_randomness);
  tune_allocator();
  deepen_thread_stacks();
  // The main thread's stack is mapped as it grows, and SIGSEGV follows if the address space is used up by then.
  if (limit_of(RLIMIT_STACK) >= engine_stack_size && limit_of(RLIMIT_AS) == RLIM_INFINITY) return work();
  std::async(std::launch::async, work).get();
}

unsigned threads_that_fit(size_t wanted) {
  constexpr rlim_t room_for_one = 32U << 20U;
  return static_cast<unsigned>(std::clamp<rlim_t>(limit_of(RLIMIT_AS) / room_for_one, 1, wanted));
}

void Rollback::add(Step step) {
  steps_.push_back(std::move(step));
  rollbacks.insert(this);
}

void Rollback::cancel() {
  const Uninterrupted lock;
  rollbacks.erase(this);
  steps_.clear();
}

size_t Rollback::run() const {
  size_t left = steps_.size();
  for (; left > 0; --left) {
    const auto& [directory, name, former_name] = steps_[left - 1];
    const int result = former_name.empty() ? unlinkat(directory, name.c_str(), 0)
                                           : renameat(directory, name.c_str(), directory, former_name.c_str());
    if (result != 0 && errno != ENOENT) break;
  }
  return left;
}

Rollback::~Rollback() {
  if (steps_.empty()) return;
  const Uninterrupted lock;
  for (const Step& step : std::span(steps_).first(run())) {
    if (!step.former_name.empty()) report(step.former_name + " could not be put back, and is kept as " + step.name);
  }
  cancel();
}

EchoOff::EchoOff(int terminal) {
  if (tcgetattr(terminal, &terminal_before) != 0) throw_file_error("the terminal");
  silenced_terminal = terminal;
  std::signal(SIGCONT, silence_terminal);
  silence_terminal();
}

EchoOff::~EchoOff() { restore_terminal(); }

Uninterrupted::Uninterrupted() {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &before_);
  if (times_held++ > 0) return;
  while (is_held.exchange(1) != 0) usleep(50);
}

Uninterrupted::~Uninterrupted() {
  if (--times_held == 0) is_held = 0;
  pthread_sigmask(SIG_SETMASK, &before_, nullptr);
}

}  // namespace ellig::cli
