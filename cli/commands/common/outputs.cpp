#include "commands/common/outputs.hpp"

#include <filesystem>
#include <map>
#include <mutex>

#include "run/pipeline.hpp"

namespace ellig::cli {
namespace {

namespace fs = std::filesystem;

InputFiles list_inputs(const Session& session) {
  InputFiles files;
  for (const std::string& input : session.possible_inputs) {
    const FileStatus status = status_of_input(input);
    if (status) files.emplace(std::pair(status->st_dev, status->st_ino), input == "-" ? standard_input_name : input);
  }
  return files;
}

// A file in hand may take 4.5 MiB, and together they must stay under 64.
unsigned files_at_once(unsigned jobs) {
  constexpr size_t most = 12;
  constexpr size_t descriptors_each = 3, descriptors_shared = 4;
  const size_t descriptors = free_descriptors(descriptors_shared + most * descriptors_each);
  const size_t allowed = (std::max(descriptors, descriptors_shared) - descriptors_shared) / descriptors_each;
  return std::clamp(static_cast<unsigned>(allowed), 1U, jobs);
}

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
  std::unique_ptr<Destination> output = {};
  Fault outcome{Exit::ok};

  // A step that fails leaves no file.
  void attempt(const std::function<void()>& step) {
    if (const std::optional<Fault> fault = fault_of(step)) {
      outcome = *fault;
      output.reset();
    }
  }
};

Exit fill_directory(const Session& session, const Guards& guards, const Task& task) {
  const unsigned jobs = session.jobs;
  const std::vector<std::string> inputs = session.inputs;
  const std::vector<std::string> paths = output_paths(*session.text(option::output_dir), inputs);
  const unsigned at_once = files_at_once(jobs);
  const bool side_by_side = inputs.size() >= at_once;  // or else each in turn has all the threads
  size_t next = 0;
  Exit worst = Exit::ok;
  const auto read = [&](FileInHand& file) {
    if (next == inputs.size()) return Load::none;
    file = {.index = next++};
    file.attempt([&] {
      if (!status_of(inputs[file.index])) throw_file_error(inputs[file.index]);
      file.output = std::make_unique<Destination>(paths[file.index], guards);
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
  run_pipeline<FileInHand>(side_by_side ? at_once : 1, read, compute, write);
  return worst;
}

}  // namespace

Exit for_each_output(const Session& session, Guards guards, const Task& task) {
  expect_to_read(session.inputs);
  std::once_flag once;
  InputFiles inputs;
  guards.inputs = [&]() -> const InputFiles& {
    std::call_once(once, [&] { inputs = list_inputs(session); });
    return inputs;
  };
  if (session.has(option::force)) guards.old_secret = OldSecret::replace;
  if (session.has(option::output_dir)) return fill_directory(session, guards, task);
  Destination output(session.text(option::output).value_or("-"), guards);
  const Exit exit = task(session.inputs, output, session.jobs);
  output.commit();
  return exit;
}

}  // namespace ellig::cli
