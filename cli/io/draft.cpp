#include "io/draft.hpp"

#include <linux/limits.h>
#include <sys/xattr.h>

#include <atomic>
#include <chrono>
#include <cstdio>

#include "diagnostics.hpp"

namespace ellig::cli {
namespace {

// Linking this path is the only way for an ordinary user to give a name to a file that has none.
std::string link_to(int descriptor) { return "/proc/self/fd/" + std::to_string(descriptor); }

// Processes on other machines, or in other containers, may share the directory and have the same process ID.
std::string unused_name() {
  static const auto start = std::chrono::system_clock::now().time_since_epoch().count();
  static std::atomic<size_t> serial = 0;
  return concat({".ellig-", std::to_string(getpid()), "-", std::to_string(start), "-", std::to_string(serial++)});
}

// Where a file has an access control list, the group's bits of its mode are only that list's mask.
bool copy_access_list(const char* from, int to) {
  constexpr const char* attribute = "system.posix_acl_access";
  fremovexattr(to, attribute);  // a new file inherits the directory's default list
  std::vector<char> list(XATTR_SIZE_MAX);
  const ssize_t size = getxattr(from, attribute, list.data(), list.size());
  if (size < 0) return errno == ENODATA || errno == ENOTSUP;
  return fsetxattr(to, attribute, list.data(), static_cast<size_t>(size), 0) == 0;
}

void inherit(int file, const Place& place, const struct stat& old, Access access) {
  // Anyone could have put an empty file in /tmp, in order to become the owner of a secret.
  if (access != Access::ordinary && place.may_be_planted(old)) return;
  const bool same_owner = fchown(file, old.st_uid, old.st_gid) == 0;
  if (!same_owner && old.st_uid != geteuid())
    warn(place.path + ": the new file cannot be given to the old one's owner");
  if (access != Access::ordinary) return;
  // The permissions of the old file's group are not passed on to another group.
  const bool same_group = same_owner || fchown(file, static_cast<uid_t>(-1), old.st_gid) == 0;
  fchmod(file, old.st_mode & (same_group && copy_access_list(place.path.c_str(), file) ? 0777U : 0707U));
}

}  // namespace

Draft::Draft(const Place& place, Access access, const FileStatus& old) : place_(place) {
  const mode_t mode = access != Access::ordinary || old ? 0600 : 0666;
  file_ = Descriptor(openat(folder(), ".", O_TMPFILE | O_RDWR, mode));
  if (!file_.is_open() || !status_of(link_to(descriptor()))) {
    const Uninterrupted until_recorded;
    temporary_name_ = unused_name();
    file_ = Descriptor(openat(folder(), temporary_name_.c_str(), O_CREAT | O_EXCL | O_RDWR, mode));
    if (!file_.is_open()) throw_file_error(place_.path);
    removes_temporary_name_.add({folder(), temporary_name_});
  }
  if (old) inherit(descriptor(), place, *old, access);
}

bool Draft::link_as(const std::string& name) const {
  return linkat(AT_FDCWD, link_to(descriptor()).c_str(), folder(), name.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

void Draft::move_old_aside(Rollback& rollback) {
  const std::string stem = place_.name.substr(0, NAME_MAX - 16) + ".old";
  old_name_ = stem;
  for (unsigned number = 2; !place_.move(place_.name, old_name_); old_name_ = stem + std::to_string(number++)) {
    if (errno != EEXIST) throw_file_error(place_.path);
  }
  rollback.add({folder(), old_name_, place_.name});
}

void Draft::link_old_aside(Rollback& rollback) {
  old_name_ = unused_name();
  is_old_in_place_ = linkat(folder(), place_.name.c_str(), folder(), old_name_.c_str(), 0) == 0;
  is_old_in_place_ ? rollback.add({folder(), old_name_}) : move_old_aside(rollback);
}

void Draft::install(Rollback& rollback) {
  const bool has_name = !temporary_name_.empty();
  if (is_old_in_place_) {
    if (!has_name) {
      temporary_name_ = unused_name();
      if (!link_as(temporary_name_)) throw_file_error(place_.path);
      rollback.add({folder(), temporary_name_});
    }
    if (renameat(folder(), temporary_name_.c_str(), folder(), place_.name.c_str()) != 0) throw_file_error(place_.path);
    rollback.add({folder(), old_name_, place_.name});
  } else {
    if (!(has_name ? place_.move(temporary_name_, place_.name) : link_as(place_.name))) throw_file_error(place_.path);
    rollback.add({folder(), place_.name});
  }
  removes_temporary_name_.cancel();
}

bool Draft::sync_folder() const {
  // A folder that cannot be read cannot be synced alone, and some file systems do not sync folders at all.
  const Descriptor readable(openat(folder(), ".", O_RDONLY));
  return (readable.is_open() ? fsync(readable.number()) : syncfs(descriptor())) == 0 || errno == EINVAL;
}

}  // namespace ellig::cli
