// Where a path leads, found once, so that the file that is checked is the file that is replaced.
#pragma once

#include <optional>
#include <string>

#include "io/descriptor.hpp"

namespace ellig::cli {

struct Place {
  // Follows the symbolic links that the kernel would. The last may dangle, and one that stands for a descriptor is not
  // followed. A descriptor that was closed when the process began is an error, even if its number has been taken since.
  static Place of(const std::string& path);

  // Of the file that is there now. Only its absence gives nothing: any other error is thrown.
  [[nodiscard]] FileStatus status() const;

  [[nodiscard]] Descriptor open(int flags) const {
    return Descriptor(openat(directory.number(), name.c_str(), flags | (is_descriptor ? 0 : O_NOFOLLOW)));
  }

  // Renames a file of the directory, unless the new name is taken. Sets errno if it fails.
  [[nodiscard]] bool move(const std::string& from, const std::string& to) const;

  std::string path;  // as the user gave it
  Descriptor directory = {};
  std::string name = {};
  bool is_descriptor = false;              // of any process
  std::optional<int> own_descriptor = {};  // of this one
};

}  // namespace ellig::cli
