#include "commands/seal/producer.hpp"

#include <spawn.h>
#include <sys/wait.h>

#include <csignal>

#include "io/place.hpp"

namespace ellig::cli {

Source Producer::start(const Session& session) {
  std::vector<std::string> words = session.command_words;
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  name_ = words[0];  // its arguments may hold secrets, so no message quotes them

  // The descriptors that we opened close on exec. So must those that the caller gave us as /dev/fd/N, since
  // they may hold a secret. The caller's others stay open, so that the command can take <(...).
  std::vector<std::string> paths = session.possible_inputs;
  paths.push_back(session.output);
  std::vector<int> ours;
  for (const std::string& path : paths) {
    const int descriptor = status_of(path) ? Place::of(path).own_descriptor.value_or(0) : 0;
    if (descriptor > STDERR_FILENO) ours.push_back(descriptor);
  }
  for (const int descriptor : ours) fcntl(descriptor, F_SETFD, FD_CLOEXEC);

  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw_file_error("a pipe from " + name_);
  Descriptor reading(ends[0]), writing(ends[1]);
  std::signal(SIGCHLD, SIG_DFL);  // if our caller ignores it, the system would discard the exit status
  posix_spawn_file_actions_t actions;
  int error = posix_spawn_file_actions_init(&actions);
  if (error == 0) error = posix_spawn_file_actions_adddup2(&actions, writing.number(), STDOUT_FILENO);
  if (error == 0) error = posix_spawnp(&process_, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw SystemError(concat({"cannot run '", name_, "': ", std::generic_category().message(error)}));
  return {"the output of " + name_, std::move(reading)};
}

void Producer::require_success() {
  int status = 0;
  if (process_ != 0 && waitpid(std::exchange(process_, 0), &status, 0) < 0) throw_file_error(name_);
  if (status == 0) return;
  const std::string end = WIFEXITED(status) ? " exited with status " + std::to_string(WEXITSTATUS(status))
                                            : " was killed by signal " + std::to_string(WTERMSIG(status));
  throw SystemError(concat({name_, end, ", so the sealed file was not completed"}));
}

Producer::~Producer() {
  if (process_ != 0 && kill(process_, SIGTERM) == 0) waitpid(process_, nullptr, 0);
}

}  // namespace ellig::cli
