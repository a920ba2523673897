#include "io/place.hpp"

#include <linux/fs.h>
#include <linux/limits.h>
#include <linux/magic.h>
#include <sys/syscall.h>
#include <sys/vfs.h>

#include <array>
#include <charconv>
#include <cstdio>

#include "diagnostics.hpp"

namespace ellig::cli {
namespace {

// Moves the place to `step`, a path that is relative to its present directory.
void walk(Place& place, const std::string& step) {
  const size_t name_start = step.rfind('/') + 1;
  place.name = step.substr(name_start);
  if (place.name.empty()) throw_file_error(place.path, step.empty() ? ENOENT : EISDIR);
  const int from = place.directory.is_open() ? place.directory.number() : AT_FDCWD;
  const int directory = openat(from, (step.substr(0, name_start) + ".").c_str(), O_PATH | O_DIRECTORY);
  if (directory < 0) throw_file_error(place.path);
  place.directory = Descriptor(directory);
}

void look_for_descriptor(Place& place) {
  struct statfs system {};
  int number = 0;
  const char* end = place.name.data() + place.name.size();
  place.is_descriptor = std::from_chars(place.name.data(), end, number).ptr == end &&
                        fstatfs(place.directory.number(), &system) == 0 && system.f_type == PROC_SUPER_MAGIC;
  for (const char* own : {"/proc/self/fd", "/proc/thread-self/fd"}) {
    if (!place.is_descriptor || !same_file(status_of(place.directory.number()), status_of(own))) continue;
    if (fcntl(number, F_GETFD) != 0) throw_file_error(place.path, EBADF);
    place.own_descriptor = number;
  }
}

bool kernel_protects_links() {
  char setting = 0;
  const Descriptor file(open("/proc/sys/fs/protected_symlinks", O_RDONLY));
  return read(file.number(), &setting, 1) != 1 || setting != '0';
}

// Returns nothing unless the place is a symbolic link. It applies the kernel's rule of fs.protected_symlinks, because
// the link may have been planted after the kernel accepted the path.
std::optional<std::string> link_target(const Place& place) {
  if (const FileStatus status = place.status(); !status || !S_ISLNK(status->st_mode)) return std::nullopt;
  const Descriptor link = place.open(O_PATH);
  std::array<char, PATH_MAX> target;
  const ssize_t size = link.is_open() ? readlinkat(link.number(), "", target.data(), target.size()) : -1;
  const FileStatus status = size < 0 ? std::nullopt : status_of(link.number());
  if (!status) throw_file_error(place.path);
  if (place.may_be_planted(*status) && kernel_protects_links()) throw_file_error(place.path, EACCES);
  return std::string(target.data(), static_cast<size_t>(size));
}

}  // namespace

Place Place::of(const std::string& path) {
  constexpr int most_links = 40;
  if (!status_of(path) && errno != ENOENT) throw_file_error(path);
  Place place{path};
  std::optional<std::string> step = path;
  for (int links = 0; step; ++links) {
    if (links > most_links) throw_file_error(path, ELOOP);
    walk(place, *step);
    look_for_descriptor(place);
    step = place.is_descriptor ? std::nullopt : link_target(place);
  }
  return place;
}

FileStatus Place::status() const {
  struct stat status {};
  if (fstatat(directory.number(), name.c_str(), &status, is_descriptor ? 0 : AT_SYMLINK_NOFOLLOW) == 0) return status;
  if (errno != ENOENT) throw_file_error(path);
  return std::nullopt;
}

bool Place::may_be_planted(const struct stat& file) const {
  constexpr mode_t open_to_all = S_ISVTX | S_IWOTH;
  if (file.st_uid == geteuid()) return false;
  const FileStatus folder = status_of(directory.number());
  return !folder || ((folder->st_mode & open_to_all) == open_to_all && folder->st_uid != file.st_uid);
}

bool Place::move(const std::string& from, const std::string& to) const {
  const int here = directory.number();
  // Older versions of musl have no function for this call.
  if (syscall(SYS_renameat2, here, from.c_str(), here, to.c_str(), RENAME_NOREPLACE) == 0) return true;
  if (errno != EINVAL && errno != ENOSYS) return false;
  // NFS has no such renaming, but it has hard links. On exFAT, which has neither, an empty file claims the name.
  const bool is_linked = linkat(here, from.c_str(), here, to.c_str(), 0) == 0;
  if (!is_linked && !Descriptor(openat(here, to.c_str(), O_CREAT | O_EXCL | O_WRONLY, 0600)).is_open()) return false;
  if ((is_linked ? unlinkat(here, from.c_str(), 0) : renameat(here, from.c_str(), here, to.c_str())) == 0) return true;
  const int error = errno;
  unlinkat(here, to.c_str(), 0);
  errno = error;
  return false;
}

}  // namespace ellig::cli
