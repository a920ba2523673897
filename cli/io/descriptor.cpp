#include "io/descriptor.hpp"

#include <poll.h>

#include <cerrno>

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

size_t free_descriptors(size_t enough) {
  size_t count = 0;
  for (int number = 0, end = getdtablesize(); count < enough && number < end; ++number)
    count += fcntl(number, F_GETFD) < 0 ? 1 : 0;
  return count;
}

}  // namespace ellig::cli
