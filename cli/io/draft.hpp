// A file in the making. Until it is committed it has no name, where the file system allows that, so that not even a
// kill leaves part of it behind.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "io/place.hpp"
#include "process.hpp"

namespace ellig::cli {

enum class Access : bool { ordinary, owner_only };

class Draft {
 public:
  // An ordinary file takes over the mode of the `old` one at the place.
  Draft(const Place& place, Access access, const FileStatus& old);

  [[nodiscard]] int descriptor() const { return file_.number(); }

  // Gives false, and does nothing, if there is a file at the place.
  [[nodiscard]] bool commit_as_new();
  void commit_over_old();

  // These wait until the contents, and the committed name, are on disk.
  void sync() const;
  void sync_directory() const;

  // Moves the file that is at the place to a free name beside it, and gives that name.
  [[nodiscard]] std::string set_old_aside() const;

  // Commits all the drafts or none. At every moment, a file is there only if those before it are, and are of the same
  // set. Old files are an error unless `replaces`.
  static void commit_together(std::span<Draft* const> drafts, bool replaces);

 private:
  template <class Create>
  void take_temporary_name(Create create);
  [[nodiscard]] bool link_as(const std::string& name) const;

  const Place& place_;
  Descriptor file_;
  std::optional<TemporaryName> temporary_;
};

}  // namespace ellig::cli
