// A file that is still being written. Where the file system allows it, the file has no name until it is installed, so
// that not even a killed process leaves part of it behind.
#pragma once

#include "io/place.hpp"
#include "process.hpp"

namespace ellig::cli {

// Who may read an output. Both of the last two make files with mode 0600, and `secret` also gives that mode to a file
// that the shell has opened.
enum class Access : uint8_t { ordinary, owner_only, secret };

class Draft {
 public:
  // The draft takes the owner of the `old` file at the place, and its permissions too if `access` is ordinary.
  Draft(const Place& place, Access access, const FileStatus& old);

  [[nodiscard]] int descriptor() const { return file_.number(); }

  // Call one of these two first if there is an old file. The first renames it to NAME.old. The second leaves it in
  // place if it can be given a second name, so that `install` replaces it atomically. Hold an Uninterrupted.
  void move_old_aside(Rollback& rollback);
  void link_old_aside(Rollback& rollback);
  void install(Rollback& rollback);

  // The name under which the old file is kept, or empty if there was none.
  [[nodiscard]] const std::string& old_name() const { return old_name_; }

  // Waits until the folder's entries are on disk. Sets errno if it fails.
  [[nodiscard]] bool sync_folder() const;

 private:
  [[nodiscard]] int folder() const { return place_.directory.number(); }
  [[nodiscard]] bool link_as(const std::string& name) const;

  const Place& place_;
  Descriptor file_;
  std::string temporary_name_;
  Rollback removes_temporary_name_;
  std::string old_name_;
  bool is_old_in_place_ = false;
};

}  // namespace ellig::cli
