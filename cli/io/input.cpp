#include "io/input.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/eventfd.h>

#include <algorithm>
#include <atomic>

#include "at_most.hpp"
#include "diagnostics.hpp"
#include "io/place.hpp"
#include "io/progress.hpp"

namespace ellig::cli {
namespace {

// Becomes readable when input is abandoned.
int abandonment() {
  static const Descriptor event(eventfd(0, 0));
  return event.number();
}

void wait_until_readable(int descriptor) {
  std::array<pollfd, 2> watched{{{descriptor, POLLIN, 0}, {abandonment(), POLLIN, 0}}};
  while (poll(watched.data(), watched.size(), -1) < 0 && errno == EINTR) {
  }
  if (watched[1].revents != 0) throw Stop({Exit::system});
}

// A second reader would find it empty, and an empty message is no error.
void claim_standard_input() {
  static std::atomic<int> claims = 0;  // not a bool, whose exchange needs libatomic on RISC-V
  if (claims++ > 0) throw InputError("standard input is wanted twice; put one of the inputs in a file");
  if (isatty(STDIN_FILENO) != 0) {
    advise("reading from the terminal; end with Ctrl-D");
    progress::disable();
  }
}

// Only a symbolic link can name a descriptor, so other files are spared the check.
int open_file(const std::string& path) {
  const int number = open(path.c_str(), O_RDONLY | O_NOCTTY | O_NOFOLLOW);
  if (number >= 0 || errno != ELOOP) return number;
  Place::of(path);
  return open(path.c_str(), O_RDONLY | O_NOCTTY);
}

}  // namespace

Input Input::open(const std::string& path) {
  Input input(path == "-" ? std::string(standard_input_name) : path);
  input.descriptor_ = Descriptor(path == "-" ? dup(STDIN_FILENO) : open_file(path));
  if (!input.descriptor_.is_open()) throw_file_error(input.name_);
  const FileStatus status = status_of(input.descriptor_.number());
  if (path == "-" || (status && S_ISFIFO(status->st_mode) && same_file(status, status_of(STDIN_FILENO)))) {
    claim_standard_input();
  }
  input.may_block_ = !is_regular(status);
  if (is_regular(status)) {
    const off_t position = path == "-" ? lseek(STDIN_FILENO, 0, SEEK_CUR) : 0;
    input.size_ = status->st_size;
    input.remaining_ = std::max<off_t>(status->st_size - position, 0);
  }
  return input;
}

Input Input::from_memory(std::string name, ByteView bytes) {
  Input input(std::move(name));
  input.memory_.assign(bytes.begin(), bytes.end());
  input.remaining_ = bytes.size();
  return input;
}

bool Input::ready() const {
  pollfd readable{descriptor_.number(), POLLIN, 0};
  return !may_block_ || ended_ || poll(&readable, 1, 0) > 0;
}

bool Input::is_pipe() const {
  const FileStatus status = status_of(descriptor_.number());
  return status && (S_ISFIFO(status->st_mode) || S_ISSOCK(status->st_mode));
}

size_t Input::read_descriptor(std::span<uint8_t> out) {
  while (true) {
    if (may_block_) wait_until_readable(descriptor_.number());
    const ssize_t count = ::read(descriptor_.number(), out.data(), out.size());
    if (count >= 0) {
      progress::advance(static_cast<uint64_t>(count));
      return static_cast<size_t>(count);
    }
    if (errno != EINTR && errno != EAGAIN) throw_file_error(name_);
  }
}

size_t Input::read_some(std::span<uint8_t> out) {
  if (ended_ || out.empty()) return 0;
  size_t count = 0;
  if (descriptor_.is_open()) {
    count = read_descriptor(out);
  } else {
    const ByteView unread = ByteView(memory_).last(at_most(*remaining_, memory_.size()));
    count = std::min(out.size(), unread.size());
    std::ranges::copy(unread.first(count), out.begin());
  }
  if (remaining_) *remaining_ -= std::min<uint64_t>(count, *remaining_);
  ended_ = count == 0;
  if (const FileStatus now = ended_ && size_ ? status_of(descriptor_.number()) : std::nullopt;
      now && now->st_size != size_) {
    warn(concat({name_, ": its size changed from ", std::to_string(*size_), " to ", std::to_string(now->st_size),
                 " bytes while it was read"}));
  }
  return count;
}

size_t Input::read_fully(std::span<uint8_t> out) {
  constexpr size_t step = size_t{1} << 24U;  // so that the progress bar moves
  size_t total = 0;
  while (const size_t count = read_some(out.subspan(total, std::min(step, out.size() - total)))) total += count;
  return total;
}

SecretBytes Input::read_all(size_t limit, std::string_view excess) {
  const auto check = [&](uint64_t size) {
    if (size > limit) throw InputError(concat({name_, ": ", excess}));
  };
  check(remaining_.value_or(0));
  // Room for one byte too many shows whether the end has come.
  SecretBytes bytes(at_most(remaining_.value_or(4096), limit) + 1);
  size_t size = read_fully(bytes);
  while (size == bytes.size()) {
    check(size);
    const size_t room = std::min(2 * size - 1, limit) + 1;
    bytes.reserve(room);
    bytes.resize(room);
    size += read_fully(std::span(bytes).subspan(size));
  }
  bytes.resize(size);
  return bytes;
}

void expect_to_read(std::span<const std::string> paths) {
  for (const std::string& path : paths) {
    const FileStatus status = status_of_input(path);
    if (status) progress::expect(is_regular(status) ? std::optional<uint64_t>(status->st_size) : std::nullopt);
  }
}

void abandon_input() { eventfd_write(abandonment(), 1); }

}  // namespace ellig::cli
