#include "io/folders.hpp"

#include <linux/openat2.h>
#include <sys/syscall.h>

#include <filesystem>

namespace ellig::cli {
namespace {

namespace fs = std::filesystem;

// Opens the folder `inner` below `start`, through no symbolic link. With a mode, it makes the folders that are missing.
Descriptor descend(const std::string& start, const std::string& inner, std::optional<mode_t> mode) {
  Descriptor folder(open(start.c_str(), O_PATH | O_DIRECTORY));
  if (!folder.is_open()) throw_file_error(start);
  // Try the whole path in one call, and then ever shorter ones. Usually the first or the second succeeds.
  size_t end = inner.size();
  for (; end > 0; end = inner.rfind('/', end - 1)) {
    open_how how{.flags = O_PATH | O_DIRECTORY, .mode = 0, .resolve = RESOLVE_NO_SYMLINKS};
    const auto found = syscall(SYS_openat2, folder.number(), inner.substr(1, end - 1).c_str(), &how, sizeof how);
    if (found < 0) continue;
    folder = Descriptor(static_cast<int>(found));
    break;
  }
  while (end < inner.size()) {
    const size_t begin = std::exchange(end, std::min(inner.find('/', end + 1), inner.size())) + 1;
    const Place step{start + inner.substr(0, end), std::move(folder), inner.substr(begin, end - begin)};
    if (mode && mkdirat(step.directory.number(), step.name.c_str(), *mode) != 0 && errno != EEXIST) {
      throw_file_error(step.path);
    }
    const FileStatus status = step.status();
    if (status && S_ISLNK(status->st_mode)) throw InputError(step.path + " is a symbolic link, which is not followed");
    folder = step.open(O_PATH | O_DIRECTORY);
    if (!folder.is_open()) throw_file_error(step.path);
  }
  return folder;
}

Place place_below(const std::string& start, const std::string& inner, std::optional<mode_t> mode = {}) {
  const size_t slash = inner.rfind('/');
  return {start + inner, descend(start, inner.substr(0, slash), mode), inner.substr(slash + 1)};
}

std::string without_final_slashes(const std::string& path) {
  return path.substr(0, std::max<size_t>(path.find_last_not_of('/') + 1, 1));
}

fs::path resolved(const std::string& path) {
  std::error_code error;
  fs::path result = fs::weakly_canonical(fs::absolute(path, error), error);
  if (error) throw_file_error(path, error.value());
  return result;
}

std::string base_name(const std::string& operand) {
  fs::path path = fs::path(operand).lexically_normal();
  if (!path.has_filename()) path = path.parent_path();
  return path.filename() == "." || path.filename() == ".." ? resolved(operand).filename() : path.filename();
}

// Returns the one of `folders` that the path is, or lies inside.
std::optional<std::string> containing(const FileSet& folders, const std::string& path) {
  for (fs::path above = resolved(path);; above = above.parent_path()) {
    std::optional<std::string> found = folders.find(status_of(above));
    if (found || !above.has_relative_path()) return found;
  }
}

void refuse_overlap(const std::string& directory, std::span<const std::string> operands) {
  const auto mirror_of = [&](const std::string& operand) { return directory + "/" + base_name(operand); };
  FileSet inputs, mirrors;
  for (const std::string& operand : operands) {
    if (!is_folder(status_of(operand))) continue;
    inputs.add(status_of(operand), operand);
    mirrors.add(status_of(mirror_of(operand)), mirror_of(operand));
  }
  if (const auto input = containing(inputs, directory)) {
    throw InputError("the output folder " + directory + " lies inside the input " + *input + "; choose one outside it");
  }
  for (const std::string& operand : operands) {
    if (const auto mirror = containing(mirrors, operand)) {
      throw InputError(concat({"the input ", operand, " lies in ", *mirror, ", where results would go"}));
    }
    // The output of a file that is given by name may be a link, and that is followed.
    if (const auto input = containing(inputs, mirror_of(operand))) {
      throw InputError(concat({"the output ", mirror_of(operand), " lies inside the input ", *input}));
    }
  }
}

}  // namespace

Descriptor Entry::open() const {
  Descriptor file = place_below(operand, inner).open(O_RDONLY | O_NONBLOCK | O_NOCTTY);
  if (!file.is_open()) throw_file_error(path());
  if (!is_regular(status_of(file.number()))) throw InputError(path() + " is no longer a regular file");
  return file;
}

void Walk::look_at(Entry& entry) {
  if (entry.operand == "-") return;
  struct stat status {};
  if ((entry.inner.empty() ? stat : lstat)(entry.path().c_str(), &status) != 0) throw_file_error(entry.path());
  entry.status = status;
  if (!is_folder(status) && !is_regular(status) && !entry.inner.empty()) {
    throw InputError(concat({entry.path(), S_ISLNK(status.st_mode) ? " is a symbolic link" : " is a special file",
                             ", which is not followed inside a folder"}));
  }
  if (!is_folder(status)) return;
  entry.operand = without_final_slashes(entry.operand);
  std::vector<std::string> names;
  std::error_code error;
  for (fs::directory_iterator each(entry.path(), error); !error && each != fs::end(each); each.increment(error)) {
    names.push_back(each->path().filename());
  }
  if (error) throw_file_error(entry.path(), error.value());
  std::ranges::sort(names, std::greater());
  listings_.emplace_back(entry, std::move(names));
}

std::optional<Entry> Walk::next() {
  while (!listings_.empty() && listings_.back().second.empty()) listings_.pop_back();
  if (listings_.empty() && operands_.empty()) return std::nullopt;
  Entry entry = listings_.empty() ? Entry{operands_.front()} : listings_.back().first;
  if (listings_.empty()) {
    operands_ = operands_.subspan(1);
  } else {
    entry.inner += "/" + listings_.back().second.back();
    listings_.back().second.pop_back();
  }
  entry.fault = fault_of([&] { look_at(entry); });
  return entry;
}

Mirror::Mirror(const std::string& directory, std::span<const std::string> operands, Access access)
    : directory_(without_final_slashes(directory)), folder_mode_(access == Access::ordinary ? 0777 : 0700) {
  if (directory_.empty()) throw_file_error(directory_, ENOENT);
  std::map<std::string, std::string_view> operand_of;
  for (const std::string& operand : operands) {
    if (operand == "-") throw InputError("--output-dir takes its names from files, and standard input has none");
    if (const auto [first, is_new] = operand_of.emplace(base_name(operand), operand); !is_new) {
      throw InputError(
          concat({first->second, " and ", operand, " would both be written to ", directory_, "/", first->first}));
    }
  }
  if (std::ranges::any_of(operands, [](const std::string& path) { return is_folder(status_of(path)); }))
    refuse_overlap(directory_, operands);
  std::error_code error;
  fs::create_directories(directory_, error);
  if (error) throw_file_error(directory_, error.value());
}

Place Mirror::place_for(const Entry& entry) const {
  const std::string inner = concat({"/", base_name(entry.operand), entry.inner});
  if (is_folder(entry.status)) return place_below(directory_, inner + "/.", folder_mode_);
  if (entry.inner.empty()) return Place::of(directory_ + inner);
  Place place = place_below(directory_, inner, folder_mode_);
  if (const FileStatus old = place.status(); old && !is_regular(old)) {
    throw InputError(place.path + " is in the way, and is not a regular file; a link there is not followed");
  }
  return place;
}

}  // namespace ellig::cli
