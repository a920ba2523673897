#include "io/folders.hpp"

#include <algorithm>
#include <filesystem>
#include <map>

namespace ellig::cli {
namespace {

namespace fs = std::filesystem;

// Goes from `start` to the folder that holds the last name of `inner`, through no link. With a mode, it makes those
// that are missing.
Place descend(const std::string& start, std::string_view inner, std::optional<mode_t> mode = {}) {
  Place place{start, Descriptor(open(start.c_str(), O_PATH | O_DIRECTORY))};
  for (const fs::path& name : fs::path(inner).relative_path()) {
    if (!place.name.empty()) {
      if (mode && mkdirat(place.directory.number(), place.name.c_str(), *mode) != 0 && errno != EEXIST)
        throw_file_error(place.path);
      const FileStatus status = place.status();
      if (status && S_ISLNK(status->st_mode))
        throw InputError(place.path + " is a symbolic link, which is not followed");
      place.directory = place.open(O_PATH | O_DIRECTORY);
    }
    if (!place.directory.is_open()) throw_file_error(place.path);
    place.name = name;
    place.path = place.path / name;
  }
  return place;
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

bool is_folder(const std::string& path) {
  const FileStatus status = status_of(path);
  return status && S_ISDIR(status->st_mode);
}

// Some folders, to ask whether a path is one of them or lies inside.
class Folders {
 public:
  void add(const std::string& path) {
    if (const FileStatus status = status_of(path)) names_.emplace(std::pair(status->st_dev, status->st_ino), path);
  }

  [[nodiscard]] std::optional<std::string> round(const std::string& path) const {
    for (fs::path above = resolved(path);; above = above.parent_path()) {
      const FileStatus status = status_of(above);
      const auto found = status ? names_.find({status->st_dev, status->st_ino}) : names_.end();
      if (found != names_.end()) return found->second;
      if (!above.has_relative_path()) return std::nullopt;
    }
  }

 private:
  std::map<std::pair<dev_t, ino_t>, std::string> names_;
};

}  // namespace

Descriptor Entry::open() const {
  Descriptor file = descend(operand, inner).open(O_RDONLY | O_NONBLOCK | O_NOCTTY);
  if (!file.is_open()) throw_file_error(path());
  if (!is_regular(status_of(file.number()))) throw InputError(path() + " is no longer a regular file");
  return file;
}

void Walk::look_at(Entry& entry) {
  if (entry.operand == "-") return;
  struct stat status {};
  if ((entry.inner.empty() ? stat : lstat)(entry.path().c_str(), &status) != 0) throw_file_error(entry.path());
  entry.is_folder = S_ISDIR(status.st_mode);
  entry.size = S_ISREG(status.st_mode) ? status.st_size : 0;
  if (!entry.is_folder && !S_ISREG(status.st_mode) && !entry.inner.empty()) {
    throw InputError(concat({entry.path(), S_ISLNK(status.st_mode) ? " is a symbolic link" : " is a special file",
                             ", which is not followed inside a folder; --keep-going passes over it"}));
  }
  if (!entry.is_folder) return;
  while (entry.operand.size() > 1 && entry.operand.ends_with('/')) entry.operand.pop_back();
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

Mirror::Mirror(std::string directory, std::span<const std::string> operands, Access access)
    : directory_(std::move(directory)), folder_mode_(access == Access::owner_only ? 0700 : 0777) {
  if (directory_.empty()) throw_file_error(directory_, ENOENT);
  std::map<std::string, std::string_view> operand_of;
  for (const std::string& operand : operands) {
    if (operand == "-") throw InputError("--output-dir takes its names from files, and standard input has none");
    if (const auto [first, is_new] = operand_of.emplace(base_name(operand), operand); !is_new) {
      throw InputError(concat({first->second, " and ", operand, " would both be written to ",
                               (fs::path(directory_) / first->first).native()}));
    }
  }
  if (std::ranges::any_of(operands, is_folder)) refuse_overlap(operands);
  std::error_code error;
  fs::create_directories(directory_, error);
  if (error) throw_file_error(directory_, error.value());
}

void Mirror::refuse_overlap(std::span<const std::string> operands) const {
  Folders inputs, mirrors;
  for (const std::string& operand : operands) {
    if (is_folder(operand)) inputs.add(operand);
    if (is_folder(operand)) mirrors.add(fs::path(directory_) / base_name(operand));
  }
  if (const std::optional<std::string> input = inputs.round(directory_)) {
    throw InputError(
        concat({"the output folder ", directory_, " lies inside the input ", *input, "; choose one outside it"}));
  }
  for (const std::string& operand : operands) {
    // A file that is given by name may also be a link in the output folder, and those are followed.
    const std::string result = fs::path(directory_) / base_name(operand);
    const std::optional<std::string> mirror = mirrors.round(operand), input = inputs.round(result);
    if (mirror) throw InputError(concat({"the input ", operand, " lies in ", *mirror, ", where results would go"}));
    if (input) throw InputError(concat({"the output ", result, " lies inside the input ", *input}));
  }
}

Place Mirror::place_for(const Entry& entry) const {
  const std::string name = base_name(entry.operand);
  if (entry.inner.empty() && !entry.is_folder) return Place::of(fs::path(directory_) / name);
  Place place = descend(directory_, concat({"/", name, entry.inner, entry.is_folder ? "/." : ""}), folder_mode_);
  const FileStatus old = entry.is_folder ? std::nullopt : place.status();
  if (old && !is_regular(old))
    throw InputError(place.path + " is in the way, and is not a regular file; a link there is not followed");
  return place;
}

}  // namespace ellig::cli
