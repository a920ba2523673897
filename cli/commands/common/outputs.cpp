#include "commands/common/outputs.hpp"

#include <chrono>
#include <set>

#include "io/folders.hpp"
#include "io/progress.hpp"
#include "run/pipeline.hpp"

namespace ellig::cli {
namespace {

using Clock = std::chrono::steady_clock;
constexpr std::chrono::seconds longest_wait(1);
constexpr size_t a_few_files = 5;

// How many files can be open at each stage, under the limits on memory and on descriptors.
struct Capacity {
  explicit Capacity(unsigned jobs) {
    constexpr size_t most_in_work = 12;  // each may take 4.5 MiB, and together they must stay under 64
    constexpr size_t most_waiting = 480, shared = 4, each_in_work = 4, each_waiting = 2;
    constexpr size_t enough = shared + most_in_work * each_in_work + most_waiting * each_waiting;
    size_t free = 0;
    for (int number = 0, end = getdtablesize(); free < enough && number < end; ++number)
      free += fcntl(number, F_GETFD) < 0 ? 1 : 0;
    const size_t spare = std::max(free, shared + each_in_work) - shared;
    in_work = std::min(jobs, static_cast<unsigned>(std::min(spare / each_in_work, most_in_work)));
    waiting = (spare - in_work * each_in_work) / each_waiting;
  }
  unsigned in_work;
  size_t waiting;  // finished, and waiting to be synced
};

struct FileInWork {
  Entry entry = {};
  std::unique_ptr<Destination> output = {};
  Exit exit = Exit::ok;  // what the task returned, if it did not fail
};

// Counts the files. It also sets up the progress bar, and says how long a passphrase will take.
size_t survey(const Session& session) {
  size_t count = 0;
  for (Walk walk(session.inputs); const std::optional<Entry> entry = walk.next();) {
    progress::expect(is_regular(entry->status) ? entry->status->st_size : 0);
    count += is_folder(entry->status) ? 0 : 1;
  }
  if (session.has(option::passphrase) && count > a_few_files) {
    advise(concat({"a passphrase costs up to a second for each file, so these ", std::to_string(count), " may take ",
                   count < 120 ? std::to_string(count) + " seconds" : std::to_string(count / 60) + " minutes",
                   "; an encrypted key, from 'ellig keygen --passphrase', pays only once"}));
  }
  return count;
}

// Runs `work` for several files and folders at a time, and `finish` for each in order. What `work` throws becomes the
// entry's fault.
void walk_operands(const Session& session, unsigned at_once,
                   const std::function<void(FileInWork&, unsigned jobs)>& work,
                   const std::function<void(FileInWork&)>& finish) {
  const bool side_by_side = survey(session) >= at_once;  // otherwise each file in turn gets all the threads
  Walk walk(session.inputs);
  const auto read = [&](FileInWork& file) {
    std::optional<Entry> entry = walk.next();
    if (entry) file = {std::move(*entry)};
    return entry ? Load::large : Load::none;
  };
  const auto compute = [&](FileInWork& file) {
    Entry& entry = file.entry;
    if (entry.fault) return;
    entry.fault = fault_of([&] {
      if (!entry.inner.empty() && !is_folder(entry.status)) hold_open(entry.path(), entry.open());
      work(file, side_by_side ? 1 : session.jobs);
    });
    hold_open(entry.path(), {});
  };
  run_pipeline<FileInWork>(side_by_side ? at_once : 1, read, compute, finish);
}

void copy_attributes(const struct stat& input, const Destination& output) {
  // A failure of fchmod is ignored, because some file systems have no modes.
  const FileStatus status = status_of(output.descriptor());
  if (status && ((status->st_mode ^ input.st_mode) & S_IXUSR) != 0)
    fchmod(output.descriptor(), status->st_mode ^ S_IXUSR);
  const std::array times{input.st_mtim, input.st_mtim};
  if (futimens(output.descriptor(), times.data()) != 0) warn(output.name() + ": its modification time cannot be set");
}

void sync_file_systems(std::span<const std::unique_ptr<Destination>> files) {
  std::set<dev_t> synced;
  for (const auto& file : files) {
    const FileStatus status = status_of(file->descriptor());
    if (status && !synced.insert(status->st_dev).second) continue;
    if (syncfs(file->descriptor()) != 0) throw_file_error(file->name());
  }
}

Exit fill_directory(const Session& session, const Guards& guards, const Task& task) {
  const Mirror mirror(session.required(option::output_dir), session.inputs, guards.access);
  const Capacity capacity(session.jobs);
  Exit worst = Exit::ok;
  const auto handle = [&](const std::optional<Fault>& fault) {
    if (!fault) return;
    report(fault->message);
    worst = std::max(worst, fault->exit);
    if (session.has(option::keep_going) || (guards.survives_refusal && fault->exit == Exit::no)) return;
    throw Stop({worst, "stopped, so any files after that one were skipped; --keep-going goes on after a failure"});
  };

  // Syncing small files one by one is very slow, so finished files wait to be synced together. The deadline keeps an
  // interrupted run from losing much work.
  std::vector<std::unique_ptr<Destination>> waiting;
  Clock::time_point deadline = Clock::now() + longest_wait;
  const auto commit_waiting = [&] {
    const auto files = std::exchange(waiting, {});
    // Syncing a whole file system also waits for the data of other programs, which a few files do not justify.
    if (files.size() <= a_few_files) {
      for (const auto& file : files) handle(fault_of([&] { file->commit(); }));
    } else {
      sync_file_systems(files);
      for (const auto& file : files) handle(fault_of([&] { Destination::install(std::array{file.get()}, [] {}); }));
      sync_file_systems(files);
    }
    deadline = Clock::now() + longest_wait;
  };

  const auto work = [&](FileInWork& file, unsigned jobs) {
    Place place = mirror.place_for(file.entry);
    if (is_folder(file.entry.status)) return;
    auto output = std::make_unique<Destination>(std::move(place), guards);
    file.exit = task({file.entry.path()}, *output, jobs);
    if (!output->is_file()) return output->commit();
    if (guards.keeps_attributes && is_regular(file.entry.status)) copy_attributes(*file.entry.status, *output);
    file.output = std::move(output);
  };
  const auto finish = [&](FileInWork& file) {
    worst = std::max(worst, file.exit);
    handle(file.entry.fault);
    if (file.output) waiting.push_back(std::move(file.output));
    if (waiting.size() > capacity.waiting || Clock::now() > deadline) commit_waiting();
  };
  const std::optional<Fault> fault = fault_of([&] { walk_operands(session, capacity.in_work, work, finish); });
  commit_waiting();
  if (fault) throw Stop(*fault);
  return worst;
}

}  // namespace

FileSet list_inputs(const Session& session) {
  FileSet files;
  for (const std::string& input : session.possible_inputs) {
    files.add(status_of_input(input), input == "-" ? standard_input_name : input);
  }
  return files;
}

void for_each_file(const Session& session, const std::function<void(const std::string& path, unsigned jobs)>& work,
                   const std::function<void(const std::string& path, const Fault& outcome)>& finish) {
  const auto work_on_file = [&](FileInWork& file, unsigned jobs) {
    if (!is_folder(file.entry.status)) work(file.entry.path(), jobs);
  };
  walk_operands(session, Capacity(session.jobs).in_work, work_on_file, [&](FileInWork& file) {
    const Entry& entry = file.entry;
    if (entry.fault || !is_folder(entry.status)) finish(entry.path(), entry.fault.value_or(Fault{Exit::ok}));
  });
}

Exit for_each_output(const Session& session, Guards guards, const Task& task) {
  const FileSet inputs = list_inputs(session);
  guards.inputs = &inputs;
  if (session.has(option::force) && guards.replace != Replace::nothing) guards.replace = Replace::anything;
  if (session.has(option::output_dir)) return fill_directory(session, guards, task);
  expect_to_read(session.inputs);
  Destination output(session.output, guards);
  const Exit exit = task(session.inputs, output, session.jobs);
  output.commit();
  return exit;
}

}  // namespace ellig::cli
