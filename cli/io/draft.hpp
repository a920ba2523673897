// A file in the making. Until it is committed it has no name, where the file system allows that, so that not even a
// kill leaves part of it behind.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "io/descriptor.hpp"
#include "process.hpp"

namespace ellig::cli {

enum class Access : bool { ordinary, owner_only };
enum class Replace : bool { no, yes };

class Draft {
 public:
  // The file will appear where the symbolic links at `path` lead.
  Draft(std::string path, Access access);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::filesystem::path& target() const { return target_; }
  [[nodiscard]] int descriptor() const { return file_.number(); }

  // Waits until the contents are on disk.
  void sync() const;

  // Does all that can fail for want of space. Committing does it too; this lets several files prepare together.
  void prepare();
  void commit(Replace replace);

  // Waits until the committed name is on disk.
  void sync_directory() const;

 private:
  void create(mode_t mode);
  template <class Create>
  void claim_temporary_name(Create create);

  std::string name_;
  std::filesystem::path target_;
  Descriptor file_;
  std::optional<TemporaryName> temporary_;
};

}  // namespace ellig::cli
