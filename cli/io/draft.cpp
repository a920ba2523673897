#include "io/draft.hpp"

#include <linux/limits.h>
#include <sys/file.h>
#include <sys/xattr.h>

#include <atomic>
#include <chrono>
#include <cstdio>
#include <vector>

#include "diagnostics.hpp"

namespace ellig::cli {
namespace {

// The only way for an ordinary user to give a nameless file a name.
std::string link_to(int descriptor) { return "/proc/self/fd/" + std::to_string(descriptor); }

// Processes on other machines, or in other containers, may share the directory and have our number.
std::string unused_name() {
  static const auto start = std::chrono::system_clock::now().time_since_epoch().count();
  static std::atomic<size_t> serial = 0;
  return concat({".ellig-", std::to_string(getpid()), "-", std::to_string(start), "-", std::to_string(serial++)});
}

// Where a file has an access control list, the group's bits of its mode are only that list's mask.
bool copy_access_list(const char* from, int to) {
  constexpr const char* attribute = "system.posix_acl_access";
  fremovexattr(to, attribute);  // that the directory has passed on
  std::vector<char> list(XATTR_SIZE_MAX);
  const ssize_t size = getxattr(from, attribute, list.data(), list.size());
  if (size < 0) return errno == ENODATA || errno == ENOTSUP;
  return fsetxattr(to, attribute, list.data(), static_cast<size_t>(size), 0) == 0;
}

Descriptor open_directory(const Place& place) { return Descriptor(openat(place.directory.number(), ".", O_RDONLY)); }

// Keeps two runs from mixing their files. The wait is bounded, since a script may hold the same lock for its own ends.
Descriptor lock_directory(const Place& place) {
  constexpr int pause = 2'000, patience = 5'000'000;  // µs
  Descriptor directory = open_directory(place);
  const auto is_busy = [&] { return flock(directory.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK; };
  for (int waited = 0; is_busy() && waited < patience; waited += pause) usleep(pause);
  return directory;
}

bool remove(const Place& place, const std::string& name) {
  return unlinkat(place.directory.number(), name.c_str(), 0) == 0;
}

}  // namespace

template <class Create>
void Draft::take_temporary_name(Create create) {
  const Uninterrupted until_registered;
  std::string name = unused_name();
  for (; !create(name); name = unused_name()) {
    if (errno != EEXIST) throw_file_error(place_.path);
  }
  temporary_.emplace(place_.directory.number(), name);
}

Draft::Draft(const Place& place, Access access, const FileStatus& old) : place_(place) {
  const mode_t mode = access == Access::owner_only || old ? 0600 : 0666;
  file_ = Descriptor(openat(place.directory.number(), ".", O_TMPFILE | O_RDWR, mode));
  if (!file_.is_open() || !status_of(link_to(descriptor()))) {
    file_ = Descriptor();
    take_temporary_name([&](const std::string& name) {
      file_ = Descriptor(openat(place.directory.number(), name.c_str(), O_CREAT | O_EXCL | O_RDWR, mode));
      return file_.is_open();
    });
  }
  if (access == Access::owner_only) {
    const FileStatus own = status_of(descriptor());
    if (own && (own->st_mode & 077U) != 0)
      warn(place.path + ": this file system cannot keep the file from other users");
  } else if (old) {
    // What the old file's group could do is not passed on to another group.
    const bool same_group = fchown(descriptor(), old->st_uid, old->st_gid) == 0 ||
                            fchown(descriptor(), static_cast<uid_t>(-1), old->st_gid) == 0;
    const bool same_access = same_group && copy_access_list(place.path.c_str(), descriptor());
    fchmod(descriptor(), old->st_mode & (same_access ? 0777U : 0707U));
  }
}

bool Draft::link_as(const std::string& name) const {
  const std::string self = link_to(descriptor());
  return linkat(AT_FDCWD, self.c_str(), place_.directory.number(), name.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

bool Draft::commit_as_new() {
  const Uninterrupted whole;
  if (temporary_ ? place_.move(temporary_->name, place_.name) : link_as(place_.name)) return true;
  if (errno != EEXIST) throw_file_error(place_.path);
  return false;
}

void Draft::commit_over_old() {
  if (!temporary_) take_temporary_name([&](const std::string& name) { return link_as(name); });
  const int here = place_.directory.number();
  if (renameat(here, temporary_->name.c_str(), here, place_.name.c_str()) != 0) throw_file_error(place_.path);
}

void Draft::sync() const {
  if (fsync(descriptor()) != 0) throw_file_error(place_.path);
}

void Draft::sync_directory() const {
  // A directory that cannot be read cannot be synced alone, and some file systems do not sync directories at all.
  const Descriptor directory = open_directory(place_);
  const int result = directory.is_open() ? fsync(directory.number()) : syncfs(descriptor());
  if (result != 0 && errno != EINVAL) throw_file_error(place_.path);
}

std::string Draft::set_old_aside() const {
  const std::string stem = place_.name.substr(0, NAME_MAX - 16) + ".old";
  std::string name = stem;
  for (unsigned number = 2; !place_.move(place_.name, name); name = stem + std::to_string(number++)) {
    if (errno != EEXIST) throw_file_error(place_.path);
  }
  return name;
}

void Draft::commit_together(std::span<Draft* const> drafts, bool replaces) {
  const Descriptor lock = lock_directory(drafts[0]->place_);
  const Uninterrupted together;
  std::vector<std::string> old_names(drafts.size());
  size_t committed = 0;
  try {
    for (size_t i = drafts.size(); i-- > 0;) {
      if (replaces && drafts[i]->place_.status()) old_names[i] = drafts[i]->set_old_aside();
    }
    for (; committed < drafts.size(); ++committed) {
      if (!drafts[committed]->commit_as_new()) throw_file_error(drafts[committed]->place_.path, EEXIST);
    }
    for (const Draft* draft : drafts) draft->sync_directory();
  } catch (const std::exception&) {
    bool is_undone = true;
    while (is_undone && committed-- > 0) is_undone = remove(drafts[committed]->place_, drafts[committed]->place_.name);
    for (size_t i = 0; i < drafts.size(); ++i) {
      const Place& place = drafts[i]->place_;
      if (old_names[i].empty()) continue;
      is_undone = is_undone && place.move(old_names[i], place.name);
      if (!is_undone) report(concat({place.path, " could not be put back, and is kept as ", old_names[i]}));
    }
    throw;
  }
  for (size_t i = drafts.size(); i-- > 0;) {
    if (!old_names[i].empty()) remove(drafts[i]->place_, old_names[i]);
  }
}

}  // namespace ellig::cli
