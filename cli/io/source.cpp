#include "io/source.hpp"

#include <iconv.h>
#include <sys/eventfd.h>

#include <atomic>
#include <memory>

#include "io/place.hpp"
#include "io/progress.hpp"

namespace ellig::cli {
namespace {

thread_local std::map<std::string, Descriptor> held_open;

// Becomes readable when input is abandoned.
int abandonment() {
  static const Descriptor event(eventfd(0, EFD_NONBLOCK));
  return event.number();
}

bool is_readable(int descriptor, int milliseconds) {
  std::array<pollfd, 2> watched{{{descriptor, POLLIN, 0}, {abandonment(), POLLIN, 0}}};
  poll(watched.data(), watched.size(), milliseconds);
  if (watched[1].revents != 0 && milliseconds < 0) throw Stop({Exit::system});
  return watched[0].revents != 0;
}

// A second reader would find standard input empty, and might sign an empty message without complaint.
void claim_standard_input() {
  static std::atomic<int> claims = 0;  // not a bool, whose exchange needs libatomic on RISC-V
  if (claims++ > 0) throw InputError("standard input is wanted twice; put one of the inputs in a file");
  if (isatty(STDIN_FILENO) != 0) {
    advise("reading from the terminal; end with Ctrl-D");
    progress::disable();
  }
}

Descriptor open_file(const std::string& path) {
  if (auto held = held_open.extract(path)) return std::move(held.mapped());
  Descriptor file(open(path.c_str(), O_RDONLY | O_NOCTTY | O_NOFOLLOW));
  if (file.is_open() || errno != ELOOP) return file;
  Place::of(path);  // which refuses a link such as /dev/fd/3 if that descriptor is our own, and not the caller's
  return Descriptor(open(path.c_str(), O_RDONLY | O_NOCTTY));
}

// It is given the byte-order mark too, from which iconv learns the order.
Source::Decoder utf16_decoder(const std::string& name) {
  iconv_t opened = iconv_open("UTF-8", "UTF-16");
  if (opened == reinterpret_cast<iconv_t>(-1)) throw SystemError(name + ": iconv cannot read UTF-16 here");
  const std::shared_ptr<void> converter(opened, iconv_close);
  return [name, converter, waiting = Buffer()](std::string_view piece, Buffer& out) mutable {
    waiting.append(piece);
    size_t left = waiting.size(), room = 2 * left;
    char *from = waiting.extend(0).data() - left, *to = out.extend(room).data();
    const bool has_stopped = left != 0 && iconv(converter.get(), &from, &left, &to, &room) == SIZE_MAX;
    out.truncate(out.size() - room);
    waiting.drop(waiting.size() - left);
    if (has_stopped && (errno == EILSEQ || piece.empty()))
      throw InputError(name + ": the UTF-16 text is damaged or cut short");
  };
}

}  // namespace

Source::Source(std::string name, Descriptor file) : name_(std::move(name)), descriptor_(std::move(file)) {
  const FileStatus status = descriptor_.is_open() ? status_of(descriptor_.number()) : std::nullopt;
  if (!is_regular(status)) return;
  start_ = lseek(descriptor_.number(), 0, SEEK_CUR);
  file_size_ = status->st_size;
  forecast_ = static_cast<uint64_t>(std::max<off_t>(status->st_size - start_, 0));
}

Source Source::open(const std::string& path) {
  const std::string name = path == "-" ? std::string(standard_input_name) : path;
  Descriptor file = path == "-" ? Descriptor(dup(STDIN_FILENO)) : open_file(path);
  if (!file.is_open()) throw_file_error(name);
  Source source(name, std::move(file));
  const FileStatus stream = source.is_file() ? std::nullopt : status_of(source.descriptor_.number());
  if (path == "-" || (is_pipe(stream) && same_file(stream, status_of(STDIN_FILENO)))) claim_standard_input();
  return source;
}

Source Source::at(off_t start, const std::string& name, int descriptor) {
  Descriptor copy(dup(descriptor));
  if (!copy.is_open() || lseek(copy.number(), start, SEEK_SET) < 0) throw_file_error(name);
  return {name, std::move(copy)};
}

void Source::keeping_place(const std::function<void()>& use_again) const {
  const off_t place = lseek(descriptor_.number(), 0, SEEK_CUR);
  progress::expect(file_size_);
  use_again();
  if (lseek(descriptor_.number(), place, SEEK_SET) < 0) throw_file_error(name_);
}

Source Source::of_argument(std::string_view text) {
  Source source("(argument)", {});
  source.buffer_.append(text);
  source.ended_ = true;
  return source;
}

void Source::skip(uint64_t count) {
  const FileStatus status = status_of(descriptor_.number());
  if (is_regular(status) || (status && S_ISBLK(status->st_mode))) {
    ended_ = lseek(descriptor_.number(), static_cast<off_t>(count), SEEK_CUR) < 0;  // which fails only past the end
    forecast_ -= std::min(forecast_, count);
    return;
  }
  for (; count > 0 && !ended_; drop(buffer_.size())) {
    read(at_most(count, 65536));
    if (fault_) throw Stop(*fault_);
    count -= buffer_.size();
  }
}

// A buffer grows only as input comes, so that a small run touches little memory.
void Source::read_into(Buffer& buffer, size_t most) {
  constexpr size_t longest_read = size_t{1} << 24U;  // so that the progress bar moves
  const size_t before = buffer.size();
  if (buffer.capacity() == before) buffer.reserve(at_most(2 * before + forecast_ + 4096, most));
  const std::span<char> room = buffer.extend(std::min(std::min(most, buffer.capacity()) - before, longest_read));
  buffer.truncate(before);
  ssize_t count = -1;
  while (count < 0) {
    if (!file_size_ && !is_readable(descriptor_.number(), -1)) continue;
    count = ::read(descriptor_.number(), room.data(), room.size());
    if (count < 0 && errno != EINTR && errno != EAGAIN) throw_file_error(name_);
  }
  const size_t size = buffer.extend(static_cast<size_t>(count)).size();
  progress::advance(size);
  forecast_ -= at_most(forecast_, size);
  const FileStatus now = size == 0 && file_size_ ? status_of(descriptor_.number()) : std::nullopt;
  if (!now || now->st_size == file_size_) return;
  const std::string change = concat({name_, ": its size changed from ", std::to_string(*file_size_), " to ",
                                     std::to_string(now->st_size), " bytes while it was read"});
  if (now->st_size < file_size_ || forecast_ > 0) throw SystemError(change);
  warn(change);
}

void Source::read(size_t most) {
  if (ended_ || fault_) return;
  fault_ = fault_of([&] {
    Buffer& target = decoder_ ? undecoded_ : buffer_;
    undecoded_.truncate(0);
    const size_t before = target.size();
    if (decoder_) undecoded_.reserve(65536);
    read_into(target, decoder_ ? SIZE_MAX : most);
    const bool is_end = target.size() == before;
    if (decoder_) decoder_(undecoded_.view(), buffer_);
    ended_ = is_end;
  });
}

void Source::top_up(size_t goal, int patience) {
  while (!ended_ && !fault_ && buffer_.size() < goal && (file_size_ || is_readable(descriptor_.number(), patience))) {
    const size_t before = buffer_.size();
    read(goal);
    // A pipe holds less than a batch. If it was this full, its writer is probably blocked, and needs a moment to go on.
    if (buffer_.size() - before >= 32768) patience = std::max(patience, 1);
  }
}

void Source::await(size_t size) {
  for (; !ended_ && buffer_.size() < size; read(std::max<size_t>(size, 4096))) {
    if (fault_) throw Stop(*fault_);
  }
}

void Source::await_all(size_t limit, std::string_view excess) {
  if (forecast_ <= limit) await(limit + 1);
  if (!ended_ || buffer_.size() > limit) throw InputError(concat({name_, ": ", excess}));
}

void Source::hand_over(size_t count, Buffer& keeper) {
  std::swap(buffer_, keeper);
  buffer_.truncate(0);
  buffer_.append(keeper.view().substr(count));
  keeper.truncate(count);
}

void Source::decode(Decoder decoder) {
  std::swap(buffer_, undecoded_);
  buffer_.truncate(0);
  if (undecoded_.size() != 0) decoder(undecoded_.view(), buffer_);
  if (ended_) decoder({}, buffer_);
  if (!decoder_) return void(decoder_ = std::move(decoder));
  decoder_ = [first = decoder_, second = std::move(decoder), between = Buffer()](std::string_view piece,
                                                                                 Buffer& out) mutable {
    between.truncate(0);
    first(piece, between);
    if (between.size() != 0) second(between.view(), out);
    if (piece.empty()) second({}, out);
  };
}

void Source::decode_text() {
  const auto may_be_part_of_mark = [&] { return data().size() < 3 && (data().empty() || (data()[0] & 0x80) != 0); };
  while (may_be_part_of_mark() && !ended_ && !fault_) extend();
  const size_t mark_size = byte_order_mark(data()).size();
  mark_size == 2 ? decode(utf16_decoder(name_)) : drop(mark_size);
}

std::string_view byte_order_mark(std::string_view text) {
  for (const std::string_view mark : {"\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"}) {
    if (text::starts_with_ignoring_case(text, mark)) return mark;
  }
  return {};
}

size_t count_non_text(std::string_view start) {
  const bool is_utf16 = byte_order_mark(start).size() == 2 && 4 * std::ranges::count(start, 0) >= std::ssize(start);
  return is_utf16 ? 0 : count_unprintable(start);
}

void hold_open(const std::string& path, Descriptor file) {
  held_open.erase(path);
  if (file.is_open()) held_open.emplace(path, std::move(file));
}

bool is_held_open(const std::string& path) { return held_open.contains(path); }

void open_pipe_ahead(const std::string& path) {
  struct stat status {};
  if (lstat(path.c_str(), &status) != 0 || !S_ISFIFO(status.st_mode)) return;
  hold_open(path, Descriptor(open(path.c_str(), O_RDONLY | O_NONBLOCK)));
}

void expect_to_read(std::span<const std::string> paths) {
  for (const std::string& path : paths) {
    const FileStatus status = status_of_input(path);
    if (status) progress::expect(is_regular(status) ? std::optional<uint64_t>(status->st_size) : std::nullopt);
  }
}

void abandon_input() { eventfd_write(abandonment(), 1); }

void resume_input() {
  eventfd_t count = 0;
  eventfd_read(abandonment(), &count);
}

}  // namespace ellig::cli
