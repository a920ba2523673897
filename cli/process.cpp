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
#include <set>
#include <thread>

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
std::set<const TemporaryName*> temporary_names;  // under that lock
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
  for (const TemporaryName* file : temporary_names) unlinkat(file->directory, file->name.c_str(), 0);
}

sigset_t block_signals() {
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, &before);
  return before;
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

void catch_deadly_signals() {
  for (const int signal : deadly_signals) {
    struct sigaction action {};
    if (sigaction(signal, nullptr, &action) == 0 && action.sa_handler != SIG_IGN) std::signal(signal, die_of);
  }
}

[[noreturn]] void die_without_randomness() {
  const Uninterrupted until_death;
  clean_up(until_death);
  report("the system's random source failed");
  _exit(static_cast<int>(Exit::system));
}

// Otherwise the next file opened would take a closed one's number, and its traffic. The plug faces the wrong way, so
// that using it still fails.
void plug_standard_descriptors() {
  for (const int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(descriptor, F_GETFD) >= 0) continue;
    if (open("/dev/null", O_CLOEXEC | (descriptor == STDIN_FILENO ? O_WRONLY : O_RDONLY)) < 0)
      throw Stop({Exit::system});
  }
}

// The engine takes its scratch memory afresh for each batch. Handing it back to the system each time costs page faults.
void keep_freed_memory() {
#ifdef __GLIBC__
  mallopt(M_TRIM_THRESHOLD, 16 << 20);
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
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

void prepare_process() {
  plug_standard_descriptors();
  const rlimit none{};
  setrlimit(RLIMIT_CORE, &none);
  prctl(PR_SET_DUMPABLE, 0);      // the limit does not stop a dump to a pipe
  std::signal(SIGXFSZ, SIG_IGN);  // so that the write fails, like one to a full disk
  catch_deadly_signals();
  on_random_failure(die_without_randomness);
  keep_freed_memory();
  deepen_thread_stacks();
}

void run_on_deep_stack(const std::function<void()>& work) {
  rlimit stack{};
  if (getrlimit(RLIMIT_STACK, &stack) == 0 && stack.rlim_cur >= engine_stack_size) return work();
  std::thread(work).join();
}

TemporaryName::TemporaryName(int its_directory, std::string its_name)
    : directory(its_directory), name(std::move(its_name)) {
  const Uninterrupted lock;
  temporary_names.insert(this);
}

TemporaryName::~TemporaryName() {
  const Uninterrupted lock;
  unlinkat(directory, name.c_str(), 0);
  temporary_names.erase(this);
}

EchoOff::EchoOff(int terminal) {
  if (tcgetattr(terminal, &terminal_before) != 0) throw_file_error("the terminal");
  silenced_terminal = terminal;
  std::signal(SIGCONT, silence_terminal);
  silence_terminal();
}

EchoOff::~EchoOff() { restore_terminal(); }

Uninterrupted::Uninterrupted() : before_(block_signals()) {
  if (times_held++ > 0) return;
  while (is_held.exchange(1) != 0) usleep(50);
}

Uninterrupted::~Uninterrupted() {
  if (--times_held == 0) is_held = 0;
  pthread_sigmask(SIG_SETMASK, &before_, nullptr);
}

}  // namespace ellig::cli
