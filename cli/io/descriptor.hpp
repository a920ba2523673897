// File descriptors, and the status of files.
#pragma once

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>

namespace ellig::cli {

// A count of a file's bytes or records may not fit a size_t.
constexpr size_t at_most(uint64_t count, size_t limit) { return count < limit ? static_cast<size_t>(count) : limit; }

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

// Sets errno when it fails.
inline bool write_all(int descriptor, std::string_view data) {
  while (!data.empty()) {
    const ssize_t count = ::write(descriptor, data.data(), data.size());
    if (count >= 0) {
      data.remove_prefix(static_cast<size_t>(count));
    } else if (errno == EAGAIN) {  // whoever shares the descriptor has made it non-blocking
      pollfd writable{descriptor, POLLOUT, 0};
      poll(&writable, 1, -1);
    } else if (errno != EINTR) {
      return false;
    }
  }
  return true;
}

using FileStatus = std::optional<struct stat>;

// These return nothing on any error, so they cannot prove that a file is absent.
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
inline bool is_folder(const FileStatus& status) { return status && S_ISDIR(status->st_mode); }
inline bool is_pipe(const FileStatus& status) {
  return status && (S_ISFIFO(status->st_mode) || S_ISSOCK(status->st_mode));
}

inline bool same_file(const FileStatus& a, const FileStatus& b) {
  return a && b && a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

// Files with a name for each, which can be found whatever path leads to them.
class FileSet {
 public:
  void add(const FileStatus& file, std::string_view name) {
    if (file) names_.emplace(std::pair(file->st_dev, file->st_ino), name);
  }
  void remove(const struct stat& file) { names_.erase({file.st_dev, file.st_ino}); }

  [[nodiscard]] std::optional<std::string> find(const FileStatus& file) const {
    const auto found = file ? names_.find({file->st_dev, file->st_ino}) : names_.end();
    return found == names_.end() ? std::nullopt : std::optional(found->second);
  }

 private:
  std::map<std::pair<dev_t, ino_t>, std::string> names_;
};

}  // namespace ellig::cli
