// Small things that reading and writing share.
#pragma once

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace ellig::cli {

// Owns a file descriptor, and marks it close-on-exec, which sets it apart from every inherited one.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {
    if (is_open()) fcntl(number_, F_SETFD, FD_CLOEXEC);
  }
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (is_open()) ::close(number_);
  }

  [[nodiscard]] bool is_open() const { return number_ >= 0; }
  [[nodiscard]] int number() const { return number_; }

 private:
  int number_ = -1;
};

// These set errno when they fail.
bool write_all(int descriptor, std::string_view data);
bool close_succeeds(int descriptor);  // some file systems report a failed write only then; the descriptor stays open

// Where the symbolic links at a path lead. The last may dangle, and one that stands for a descriptor is not followed.
// A descriptor that was closed when the process began is an error, even if its number has been taken since.
struct Destination {
  std::filesystem::path path;
  bool is_descriptor = false;          // of any process
  std::optional<int> descriptor = {};  // of this one
};
Destination follow_links(const std::string& name);

using FileStatus = std::optional<struct stat>;

inline FileStatus status_of(int descriptor) {
  struct stat status {};
  return fstat(descriptor, &status) == 0 ? FileStatus(status) : std::nullopt;
}

inline FileStatus status_of(const std::string& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 ? FileStatus(status) : std::nullopt;
}

inline FileStatus status_of_input(const std::string& path) {
  return path == "-" ? status_of(STDIN_FILENO) : status_of(path);
}

inline bool is_regular(const FileStatus& status) { return status && S_ISREG(status->st_mode); }

inline bool same_file(const FileStatus& a, const FileStatus& b) {
  return a && b && a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

}  // namespace ellig::cli
