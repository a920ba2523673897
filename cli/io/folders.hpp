// Walking through folders, and mirroring them in --output-dir. Inside a folder no symbolic link is followed, neither
// among the inputs nor among the outputs.
#pragma once

#include "diagnostics.hpp"
#include "io/draft.hpp"

namespace ellig::cli {

// An operand, or something inside one.
struct Entry {
  std::string operand;
  std::string inner = {};  // the path below the operand, with a slash in front; empty for the operand itself
  FileStatus status = {};
  std::optional<Fault> fault = {};  // set if it is a link or a special file, or cannot be listed

  [[nodiscard]] std::string path() const { return operand + inner; }
  [[nodiscard]] Descriptor open() const;  // only for a file inside a folder
};

// Returns each folder and then its contents, sorted by name. It holds only the listings of the folders that it is in.
class Walk {
 public:
  explicit Walk(std::span<const std::string> operands) : operands_(operands) {}

  std::optional<Entry> next();

 private:
  void look_at(Entry& entry);

  std::span<const std::string> operands_;
  std::vector<std::pair<Entry, std::vector<std::string>>> listings_;  // the names still to come, last first
};

class Mirror {
 public:
  // Makes the directory once it is certain that each operand has a name of its own there, and that no result would
  // land among the inputs.
  Mirror(const std::string& directory, std::span<const std::string> operands, Access access);

  // Where the entry's result belongs. The folders on the way are made, and so is the entry if it is one.
  [[nodiscard]] Place place_for(const Entry& entry) const;

 private:
  std::string directory_;
  mode_t folder_mode_;
};

}  // namespace ellig::cli
