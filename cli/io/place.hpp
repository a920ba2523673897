// A path resolved once to an open directory and a name, so that the file that is checked is the file that is replaced.
#pragma once

#include "io/descriptor.hpp"

namespace ellig::cli {

struct Place {
  // Follows the symbolic links that the kernel would, except those like /dev/fd/3. The last link may dangle. Naming a
  // descriptor that was closed when the process began is an error, even if its number has been reused since.
  static Place of(const std::string& path);

  // Returns nothing if there is no such file, and throws on any other error.
  [[nodiscard]] FileStatus status() const;

  [[nodiscard]] Descriptor open(int flags) const {
    return Descriptor(openat(directory.number(), name.c_str(), flags | (is_descriptor ? 0 : O_NOFOLLOW)));
  }

  [[nodiscard]] bool is_same_as(const Place& other) const {
    return name == other.name && same_file(status_of(directory.number()), status_of(other.directory.number()));
  }

  // Whether this file of the directory belongs to a stranger, in a directory like /tmp where anyone may add files.
  [[nodiscard]] bool may_be_planted(const struct stat& file) const;

  // Renames a file of the directory, unless the new name is taken. Sets errno if it fails.
  [[nodiscard]] bool move(const std::string& from, const std::string& to) const;

  std::string path;  // as the user gave it
  Descriptor directory = {};
  std::string name = {};
  bool is_descriptor = false;              // the path names a descriptor of some process
  std::optional<int> own_descriptor = {};  // its number, if that is this process
};

}  // namespace ellig::cli
