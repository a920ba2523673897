#include "commands/common/outputs.hpp"

#include <fcntl.h>

#include <filesystem>
#include <map>

#include "at_most.hpp"
#include "run/pipeline.hpp"

namespace ellig::cli {
namespace {

namespace fs = std::filesystem;

bool is_secret_key_file(const std::string& path) {
  const Descriptor file(open(path.c_str(), O_RDONLY));
  if (!file.is_open() && errno != EACCES) throw_file_error(path);
  const FileStatus status = status_of(file.number());
  SecretBytes start(status ? at_most(static_cast<uint64_t>(status->st_size), longest_record) : 0);
  const ssize_t size = status ? read(file.number(), start.data(), start.size()) : -1;
  if (size < 0) throw InputError(path + " cannot be read, and may hold a secret key; use --force to replace it");
  return holds_secret_key(ByteView(start).first(static_cast<size_t>(size)));
}

class Guard {
 public:
  Guard(const Session& session, OutputRules rules) : session_(session), rules_(rules) {}

  Output open(const std::string& path) {
    const FileStatus status = path == "-" ? status_of(STDOUT_FILENO) : status_of(path);
    if (is_regular(status)) {
      if (inputs_.empty()) list_inputs();
      if (const auto input = inputs_.find({status->st_dev, status->st_ino}); input != inputs_.end()) {
        throw InputError((path == "-" ? input->second : path) + ": the output is also an input; write to another file");
      }
    }
    Output output(path, rules_.access);
    const bool is_guarded = path != "-" && !rules_.restores_keys && !session_.has(option::force);
    if (is_guarded && output.overwrites() && is_secret_key_file(path)) {
      throw InputError(path + " holds a secret key; write to another file, or use --force to replace it");
    }
    return output;
  }

 private:
  void list_inputs() {
    for (const std::string& input : session_.possible_inputs()) {
      if (const FileStatus status = status_of_input(input))
        inputs_.emplace(std::pair(status->st_dev, status->st_ino), input);
    }
  }

  const Session& session_;
  OutputRules rules_;
  std::map<std::pair<dev_t, ino_t>, std::string> inputs_;
};

// Makes the directory once it is certain that each input has a name of its own there.
std::vector<std::string> output_paths(const std::string& directory, const std::vector<std::string>& inputs) {
  std::map<std::string, std::string> input_of;
  std::vector<std::string> paths;
  for (const std::string& input : inputs) {
    if (input == "-") throw InputError("--output-dir takes its names from files, and standard input has none");
    const fs::path path = fs::path(input).lexically_normal();
    paths.push_back(directory / (path.has_filename() ? path : path.parent_path()).filename());
    if (const auto [first, is_new] = input_of.emplace(paths.back(), input); !is_new) {
      throw InputError(concat({first->second, " and ", input, " would both be written to ", paths.back()}));
    }
  }
  std::error_code error;
  fs::create_directories(directory, error);
  if (error) throw_file_error(directory, directory.empty() ? ENOENT : error.value());
  return paths;
}

struct FileInHand {
  size_t index = 0;
  std::optional<Output> output = {};
  Fault outcome{Exit::ok};

  // A step that fails leaves no file.
  void attempt(const std::function<void()>& step) {
    try {
      step();
    } catch (const std::exception&) {
      outcome = current_fault();
      output.reset();
    }
  }
};

Exit fill_directory(const Session& session, Guard& guard, unsigned jobs, const Task& task) {
  const std::vector<std::string> inputs = session.inputs();
  const std::vector<std::string> paths = output_paths(*session.text(option::output_dir), inputs);
  constexpr unsigned most_at_once = 12;  // a file in hand may take 4.5 MiB, and together they must stay under 64
  const unsigned at_once = std::min(jobs, most_at_once);
  const bool side_by_side = inputs.size() >= at_once;  // or else each in turn has all the threads
  size_t next = 0;
  Exit worst = Exit::ok;
  const auto read = [&](FileInHand& file) {
    if (next == inputs.size()) return Load::none;
    file = {.index = next++};
    file.attempt([&] {
      if (!status_of(inputs[file.index])) throw_file_error(inputs[file.index]);
      file.output.emplace(guard.open(paths[file.index]));
    });
    return next == inputs.size() ? Load::small : Load::large;
  };
  const auto compute = [&](FileInHand& file) {
    if (!file.output) return;
    file.attempt([&] { file.outcome = {task({inputs[file.index]}, *file.output, side_by_side ? 1 : jobs)}; });
  };
  const auto write = [&](FileInHand& file) {
    if (file.output) file.attempt([&] { file.output->commit(); });
    if (!file.output && !session.has(option::keep_going)) throw Stop(file.outcome);
    report(file.outcome.message);
    worst = std::max(worst, file.outcome.exit);
  };
  run_pipeline<FileInHand>(side_by_side ? at_once : 1, {[] { return FileInHand(); }, read, compute, write});
  return worst;
}

}  // namespace

Output open_output(const Session& session, OutputRules rules) {
  return Guard(session, rules).open(session.text(option::output).value_or("-"));
}

Exit for_each_output(const Session& session, OutputRules rules, unsigned jobs, const Task& task) {
  session.forbid_together(option::output, option::output_dir);
  expect_to_read(session.inputs());
  Guard guard(session, rules);
  if (session.has(option::output_dir)) return fill_directory(session, guard, jobs, task);
  Output output = guard.open(session.text(option::output).value_or("-"));
  const Exit exit = task(session.inputs(), output, jobs);
  output.commit();
  return exit;
}

}  // namespace ellig::cli
