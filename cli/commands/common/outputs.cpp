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

// Walks the operands. `work` runs for several files at a time, and `finish` for each file and folder in order.
void walk_operands(const Session& session, const std::function<void(FileInHand&, unsigned jobs)>& work,
                   const std::function<void(FileInHand&)>& finish) {
  const unsigned at_once = files_at_once(session.jobs);
  const bool side_by_side = survey(session, Walk(session.inputs)) >= at_once;  // or else each has all the threads
  Walk walk(session.inputs);
  const auto read = [&](FileInHand& file) {
    std::optional<Entry> entry = walk.next();
    if (!entry) return Load::none;
    file = {std::move(*entry)};
    return Load::large;
  };
  const auto compute = [&](FileInHand& file) {
    file.attempt([&] {
      if (file.entry.fault) throw Stop(*file.entry.fault);
      if (file.entry.is_folder) return;
      if (!file.entry.inner.empty()) hold_open(file.entry.path(), file.entry.open());
      work(file, side_by_side ? 1 : session.jobs);
    });
    hold_open(file.entry.path(), {});
  };
  run_pipeline<FileInHand>(side_by_side ? at_once : 1, read, compute, finish);
}

Exit fill_directory(const Session& session, const Guards& guards, const Task& task) {
  const Mirror mirror(*session.text(option::output_dir), session.inputs, guards.access);
  Exit worst = Exit::ok;
  const auto work = [&](FileInHand& file, unsigned jobs) {
    file.output = std::make_unique<Destination>(mirror.place_for(file.entry), guards);
    file.outcome = {task({file.entry.path()}, *file.output, jobs)};
  };
  walk_operands(session, work, [&](FileInHand& file) {
    file.attempt(
        [&] { file.entry.is_folder ? static_cast<void>(mirror.place_for(file.entry)) : file.output->commit(); });
    file.output.reset();
    if (file.has_failed && !session.has(option::keep_going)) throw Stop(file.outcome);
    report(file.outcome.message);
    worst = std::max(worst, file.outcome.exit);
  });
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

void for_each_file(const Session& session, const std::function<void(const std::string& path, unsigned jobs)>& work,
                   const std::function<void(const std::string& path, const Fault& outcome)>& finish) {
  walk_operands(
      session, [&](FileInHand& file, unsigned jobs) { work(file.entry.path(), jobs); },
      [&](FileInHand& file) {
        if (!file.entry.is_folder || file.has_failed) finish(file.entry.path(), file.outcome);
      });
}

Exit for_each_output(const Session& session, Guards guards, const Task& task) {
  std::once_flag once;
  InputFiles inputs;
  guards.inputs = [&]() -> const InputFiles& {
    std::call_once(once, [&] { inputs = list_inputs(session); });
    return inputs;
  };
  if (session.has(option::force) && guards.replace != Replace::nothing) guards.replace = Replace::anything;
  if (session.has(option::output_dir)) return fill_directory(session, guards, task);
  expect_to_read(session.inputs);
  Destination output(session.output, guards);
  const Exit exit = task(session.inputs, output, session.jobs);
  output.commit();
  return exit;
}

}  // namespace ellig::cli
