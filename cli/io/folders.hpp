// The files that --output-dir takes, folders included, and where each goes. Inside a folder no link is followed, on
// either side.
#pragma once

#include <vector>

#include "diagnostics.hpp"
#include "io/draft.hpp"

namespace ellig::cli {

// An operand, or something inside one.
struct Entry {
  std::string operand;
  std::string inner = {};  // the path from there, with a slash in front; empty for the operand itself
  bool is_folder = false;
  std::optional<Fault> fault = {};  // it is a link or a special file, or cannot be listed
  off_t size = 0;

  [[nodiscard]] std::string path() const { return operand + inner; }

  // Of a file inside a folder.
  [[nodiscard]] Descriptor open() const;
};

// Gives each folder and then what it holds, by name. It remembers only the listings of the folders that it is in.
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
  Mirror(std::string directory, std::span<const std::string> operands, Access access);

  // Where the entry's result belongs. The folders on the way are made, and so is the entry if it is one.
  [[nodiscard]] Place place_for(const Entry& entry) const;

 private:
  void refuse_overlap(std::span<const std::string> operands) const;

  std::string directory_;
  mode_t folder_mode_;
};

}  // namespace ellig::cli
