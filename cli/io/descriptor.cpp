#include "io/descriptor.hpp"

#include <poll.h>

#include <cerrno>
#include <charconv>

#include "diagnostics.hpp"

namespace ellig::cli {

bool write_all(int descriptor, std::string_view data) {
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

bool close_succeeds(int descriptor) {
  const int copy = dup(descriptor);
  return copy >= 0 && ::close(copy) == 0;
}

Destination follow_links(const std::string& name) {
  namespace fs = std::filesystem;
  constexpr int most_links = 40;
  fs::path path = fs::path(".") / name;
  for (int i = 0; i < most_links; ++i) {
    if (!path.has_filename()) throw_file_error(name, name.empty() ? ENOENT : EISDIR);
    std::error_code error;
    const fs::path directory = fs::canonical(path.parent_path(), error);
    if (error) throw_file_error(name, error.value());
    const std::string last = path.filename();
    path = directory / last;
    if (directory.native().starts_with("/proc/") && directory.filename() == "fd") {
      int number = -1;
      std::from_chars(last.data(), last.data() + last.size(), number);
      const bool is_own = directory.native().starts_with(fs::canonical("/proc/self", error).native() + "/");
      if (is_own && fcntl(number, F_GETFD) != 0) throw_file_error(name, EBADF);
      return {path, true, is_own ? std::optional(number) : std::nullopt};
    }
    const fs::path next = fs::read_symlink(path, error);
    if (error == std::errc::filename_too_long) throw_file_error(name, error.value());
    if (error) return {path};
    path = directory / next;
  }
  throw_file_error(name, ELOOP);
}

}  // namespace ellig::cli
