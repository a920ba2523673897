#include "commands/common/outputs.hpp"

#include <mutex>

#include "io/folders.hpp"
#include "io/progress.hpp"
#include "run/pipeline.hpp"

namespace ellig::cli {
namespace {

// A file in hand may take 4.5 MiB, and together they must stay under 64.
unsigned files_at_once(unsigned jobs) {
  constexpr size_t most = 12;
  constexpr size_t descriptors_each = 4, descriptors_shared = 4;
  const size_t descriptors = free_descriptors(descriptors_shared + most * descriptors_each);
  const size_t allowed = (std::max(descriptors, descriptors_shared) - descriptors_shared) / descriptors_each;
  return std::clamp(static_cast<unsigned>(allowed), 1U, jobs);
}

struct FileInHand {
  Entry entry = {};
  std::unique_ptr<Destination> output = {};
  Fault outcome{Exit::ok};
  bool has_failed = false;

  // A step that fails leaves no file, and no later step is taken.
  void attempt(const std::function<void()>& step) {
    if (const std::optional<Fault> fault = has_failed ? std::nullopt : fault_of(step)) {
      outcome = *fault;
      has_failed = true;
      output.reset();
    }
  }
};

// Tells the progress bar, and anyone with a passphrase, what lies ahead. Gives the number of files.
size_t survey(const Session& session, Walk walk) {
  constexpr size_t a_few = 5;
  size_t count = 0;
  while (const std::optional<Entry> entry = walk.next()) {
    progress::expect(entry->size);
    count += entry->is_folder ? 0 : 1;
  }
  if (session.has(option::passphrase) && count > a_few) {
    advise(concat({"a passphrase costs up to a second for each file, so these ", std::to_string(count), " may take ",
                   count < 120 ? std::to_string(count) + " seconds" : std::to_string(count / 60) + " minutes",
                   "; an encrypted key, from 'ellig keygen --passphrase', pays only once"}));
  }
  return count;
}

Exit fill_directory(const Session& session, const Guards& guards, const Task& task) {
  const Mirror mirror(*session.text(option::output_dir), session.inputs, guards.access);
  const unsigned at_once = files_at_once(session.jobs);
  const bool side_by_side = survey(session, mirror.walk()) >= at_once;  // or else each in turn has all the threads
  Walk walk = mirror.walk();
  Exit worst = Exit::ok;
  const auto read = [&](FileInHand& file) {
    std::optional<Entry> entry = walk.next();
    if (!entry) return Load::none;
    file = {std::move(*entry)};
    return Load::large;
  };
  const auto compute = [&](FileInHand& file) {
    const std::string path = file.entry.path();
    file.attempt([&] {
      if (file.entry.fault) throw Stop(*file.entry.fault);
      if (file.entry.is_folder) return;
      file.output = std::make_unique<Destination>(mirror.place_for(file.entry), guards);
      if (!file.entry.inner.empty()) hold_open(path, file.entry.open());
      file.outcome = {task({path}, *file.output, side_by_side ? 1 : session.jobs)};
    });
    hold_open(path, {});
  };
  const auto write = [&](FileInHand& file) {
    file.attempt(
        [&] { file.entry.is_folder ? static_cast<void>(mirror.place_for(file.entry)) : file.output->commit(); });
    file.output.reset();
    if (file.has_failed && !session.has(option::keep_going)) throw Stop(file.outcome);
    report(file.outcome.message);
    worst = std::max(worst, file.outcome.exit);
  };
  run_pipeline<FileInHand>(side_by_side ? at_once : 1, read, compute, write);
  return worst;
}

}  // namespace

InputFiles list_inputs(const Session& session) {
  InputFiles files;
  for (const std::string& input : session.possible_inputs) {
    const FileStatus status = status_of_input(input);
    if (status) files.emplace(std::pair(status->st_dev, status->st_ino), input == "-" ? standard_input_name : input);
  }
  return files;
}

void warn_if_others_can_read_output(std::string_view what) {
  const FileStatus status = status_of(STDOUT_FILENO);
  if (is_regular(status) && (status->st_mode & (S_IRGRP | S_IROTH)) != 0) {
    warn(concat({what, " are going to a file that others can read; use -o, or 'umask 077' first"}));
  }
}

Exit for_each_output(const Session& session, Guards guards, const Task& task) {
  std::once_flag once;
  InputFiles inputs;
  guards.inputs = [&]() -> const InputFiles& {
    std::call_once(once, [&] { inputs = list_inputs(session); });
    return inputs;
  };
  if (session.has(option::force)) guards.old_secret = OldSecret::replace;
  if (session.has(option::output_dir)) return fill_directory(session, guards, task);
  expect_to_read(session.inputs);
  Destination output(session.output, guards);
  const Exit exit = task(session.inputs, output, session.jobs);
  output.commit();
  return exit;
}

}  // namespace ellig::cli
