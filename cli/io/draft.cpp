#include "io/draft.hpp"

#include <fcntl.h>
#include <linux/limits.h>
#include <sys/xattr.h>

#include <cstdio>
#include <vector>

#include "diagnostics.hpp"

namespace ellig::cli {
namespace {

namespace fs = std::filesystem;

// The only way for an ordinary user to give a nameless file a name.
std::string link_to(int descriptor) { return "/proc/self/fd/" + std::to_string(descriptor); }

bool rename_without_replacing(const char* from, const char* to) {
  if (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0) return true;
  if (errno != EINVAL && errno != ENOSYS) return false;
  // NFS and exFAT have no such renaming, so the name is claimed first.
  if (!Descriptor(open(to, O_CREAT | O_EXCL | O_WRONLY, 0600)).is_open()) return false;
  if (std::rename(from, to) == 0) return true;
  const int error = errno;
  unlink(to);
  errno = error;
  return false;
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

}  // namespace

Draft::Draft(std::string path, Access access) : name_(std::move(path)), target_(follow_links(name_).path) {
  const FileStatus old = access == Access::ordinary ? status_of(name_) : std::nullopt;
  create(access == Access::owner_only || old ? 0600 : 0666);
  const FileStatus own = access == Access::owner_only ? status_of(descriptor()) : std::nullopt;
  if (own && (own->st_mode & 077U) != 0) warn(name_ + ": this file system cannot keep the file from other users");
  if (!old) return;
  // What the old file's group could do is not passed on to another group.
  const bool same_group = fchown(descriptor(), old->st_uid, old->st_gid) == 0 ||
                          fchown(descriptor(), static_cast<uid_t>(-1), old->st_gid) == 0;
  fchmod(descriptor(), old->st_mode & (same_group && copy_access_list(name_.c_str(), descriptor()) ? 0777U : 0707U));
}

template <class Create>
void Draft::claim_temporary_name(Create create) {
  const Uninterrupted until_registered;
  for (unsigned attempt = 0;; ++attempt) {
    const fs::path path =
        target_.parent_path() / concat({".ellig-", std::to_string(getpid()), "-", std::to_string(attempt)});
    if (create(path.c_str())) {
      temporary_.emplace(path.string());
      return;
    }
    if (errno != EEXIST) throw_file_error(name_);
  }
}

void Draft::create(mode_t mode) {
  file_ = Descriptor(open(target_.parent_path().c_str(), O_TMPFILE | O_RDWR, mode));
  if (file_.is_open() && status_of(link_to(descriptor()))) return;
  claim_temporary_name([&](const char* path) {
    const int number = open(path, O_CREAT | O_EXCL | O_RDWR, mode);
    if (number >= 0) file_ = Descriptor(number);
    return number >= 0;
  });
}

void Draft::sync() const {
  if (fsync(descriptor()) != 0) throw_file_error(name_);
}

void Draft::prepare() {
  if (!close_succeeds(descriptor())) throw_file_error(name_);
  if (temporary_) return;
  const std::string self = link_to(descriptor());
  claim_temporary_name(
      [&](const char* path) { return linkat(AT_FDCWD, self.c_str(), AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0; });
}

void Draft::commit(Replace replace) {
  prepare();
  const bool committed = replace == Replace::yes ? std::rename(temporary_->path(), target_.c_str()) == 0
                                                 : rename_without_replacing(temporary_->path(), target_.c_str());
  if (!committed) throw_file_error(name_);
  temporary_.reset();
}

void Draft::sync_directory() const {
  // A directory that cannot be read cannot be synced alone, and some file systems do not sync directories at all.
  const Descriptor directory(open(target_.parent_path().c_str(), O_RDONLY | O_DIRECTORY));
  const int result = directory.is_open() ? fsync(directory.number()) : syncfs(descriptor());
  if (result != 0 && errno != EINVAL) throw_file_error(name_);
}

}  // namespace ellig::cli
