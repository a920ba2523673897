#include "io/destination.hpp"

#include <sys/file.h>

#include "ellig/keyfile.hpp"
#include "io/progress.hpp"

namespace ellig::cli {
namespace {

constexpr size_t piece_size = size_t{1} << 20U;  // no file of secret keys is longer

// Reads up to `piece_size` bytes. Returns nothing if the file cannot be read.
std::optional<SecretBytes> read_at(int descriptor, off_t offset) {
  const FileStatus status = status_of(descriptor);
  if (!status) return std::nullopt;
  SecretBytes bytes(at_most(static_cast<uint64_t>(std::max<off_t>(status->st_size - offset, 0)), piece_size));
  if (pread(descriptor, bytes.data(), bytes.size(), offset) != std::ssize(bytes)) return std::nullopt;
  return bytes;
}

bool have_same_contents(int one, int other) {
  for (off_t offset = 0;; offset += piece_size) {
    const std::optional<SecretBytes> first = read_at(one, offset), second = read_at(other, offset);
    if (!first || !second || first->size() != second->size()) return false;
    unsigned difference = 0;
    for (size_t i = 0; i < first->size(); ++i) difference |= (*first)[i] ^ (*second)[i];
    if (difference != 0 || first->empty()) return difference == 0;
  }
}

// Closes a copy, since some file systems report a failed write only then.
bool close_succeeds(int descriptor) {
  const int copy = dup(descriptor);
  return copy >= 0 && ::close(copy) == 0;
}

bool is_unchanged(const FileStatus& before, const FileStatus& now) {
  return same_file(before, now) && before->st_size == now->st_size && before->st_ctim.tv_sec == now->st_ctim.tv_sec &&
         before->st_ctim.tv_nsec == now->st_ctim.tv_nsec;
}

// Keeps two runs from mixing their files. The wait is bounded, since a script may hold the same lock for its own ends.
Descriptor lock_folder(const Place& place) {
  constexpr int pause = 2'000, patience = 5'000'000;  // µs
  Descriptor folder(openat(place.directory.number(), ".", O_RDONLY));
  const auto is_busy = [&] { return flock(folder.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK; };
  for (int waited = 0; is_busy() && waited < patience; waited += pause) usleep(pause);
  return folder;
}

bool begins_with_secret_key(std::string_view start) {
  Source source = Source::of_argument(start);
  fault_of([&] { source.decode_text(); });  // text that is damaged or cut short still gives what came before
  return holds_secret_key(source.data());
}

}  // namespace

Destination::Destination(const std::string& path, Guards guards)
    : Destination(path == "-" ? Place{.path = "standard output", .own_descriptor = STDOUT_FILENO} : Place::of(path),
                  guards) {}

Destination::Destination(Place place, Guards guards)
    : place_(std::move(place)),
      guards_(guards),
      old_(place_.own_descriptor ? status_of(*place_.own_descriptor) : place_.status()) {
  if (place_.own_descriptor || place_.is_descriptor || (old_ && !is_regular(old_))) {
    if (guards_.is_key_file) throw InputError(name() + " is not a regular file; to print the keys, leave out -o");
    // Opening a descriptor by name would lose its position in the file.
    stream_ = place_.own_descriptor ? Descriptor(dup(*place_.own_descriptor))
                                    : place_.open(O_WRONLY | O_NOCTTY | (is_regular(old_) ? O_APPEND : 0));
    if (!stream_.is_open() || !old_) throw_file_error(name());
    is_terminal_ = isatty(descriptor()) != 0;
  }
  if (is_regular(old_)) check_old();
  if (!stream_.is_open()) draft_.emplace(place_, guards_.access, old_);
  if (draft_ ? guards_.access != Access::ordinary : guards_.access == Access::secret) make_private();
}

bool Destination::overwrites_old() const {
  if (!stream_.is_open()) return true;
  return place_.is_descriptor && (fcntl(descriptor(), F_GETFL) & O_APPEND) == 0 &&
         lseek(descriptor(), 0, SEEK_CUR) < old_->st_size;
}

void Destination::check_old() {
  if (const auto input = guards_.inputs != nullptr ? guards_.inputs->find(old_) : std::nullopt) {
    throw InputError(*input + ": the output is also an input; write to another file");
  }
  // Renaming would replace even a file that is write-protected.
  const bool needs_permission = !stream_.is_open() && !guards_.is_key_file;
  if (needs_permission && faccessat(place_.directory.number(), place_.name.c_str(), W_OK, AT_EACCESS) != 0) {
    throw_file_error(name());
  }
  if (guards_.replace >= Replace::if_unchanged || !overwrites_old()) return;
  if (guards_.replace == Replace::nothing || (guards_.replace == Replace::empty_file && old_->st_size > 0)) {
    throw InputError(with_remedy(name() + " exists", guards_.remedy));
  }
  const Descriptor file = place_.open(O_RDONLY | O_NONBLOCK);
  if (!file.is_open() && errno != EACCES) throw_file_error(name());
  const std::optional<SecretBytes> start = read_at(file.number(), 0);
  keeps_old_ = !start || begins_with_secret_key(text_of(*start));
  if (!keeps_old_ || (guards_.replace == Replace::keeping_secret && !stream_.is_open())) return;
  throw InputError(concat(
      {name(), start ? " holds a secret key" : " cannot be read, and may hold a secret key", "; ", guards_.remedy}));
}

void Destination::refuse_terminal() const {
  if (is_terminal_) throw InputError("binary output is never written to a terminal; use -o FILE, or a pipe");
}

void Destination::make_private() const {
  const auto is_exposed = [&] {
    const FileStatus status = status_of(descriptor());
    return is_regular(status) && (status->st_mode & 077U) != 0;
  };
  if (!is_exposed()) return;
  if (!draft_ && fchmod(descriptor(), 0600) != 0) throw_file_error(name(), errno, "secrets need a file of mode 0600");
  if (is_exposed()) warn(name() + ": this file system cannot keep the file from other users");
}

void Destination::write(std::string_view text) const {
  if (is_terminal_) progress::clear();
  if (write_all(descriptor(), text)) return;
  if (errno == EPIPE) throw Stop({Exit::system});  // the reader has closed the pipe, which needs no message
  throw_file_error(name());
}

void Destination::commit() {
  if (draft_) return commit_together(std::array{this}, [] {});
  if (!close_succeeds(descriptor())) throw_file_error(name());
}

void Destination::commit_together(std::span<Destination* const> files, const std::function<void()>& last_step) {
  for (const Destination* file : files) {
    for (const Destination* other : files) {
      if (other == file || !file->place_.is_same_as(other->place_)) continue;
      throw InputError(concat({file->name(), " and ", other->name(), " are links to the same file"}));
    }
    if (fsync(file->descriptor()) != 0) throw_file_error(file->name());
  }
  install(files, [&] {
    for (const Destination* file : files) {
      if (!file->draft_.value().sync_folder()) throw_file_error(file->name());
    }
    last_step();
  });
  // Otherwise a power cut could bring back the old file under its second name. It is too late to fail.
  if (files[0]->old_) std::ignore = files[0]->draft_.value().sync_folder();
}

void Destination::install(std::span<Destination* const> files, const std::function<void()>& last_step) {
  const Descriptor lock = files.size() > 1 ? lock_folder(files[0]->place_) : Descriptor();
  Rollback rollback;
  {
    const Uninterrupted until_recorded;
    for (size_t i = files.size(); i-- > 0;) files[i]->make_way(rollback, files.size() > 1);
    for (Destination* file : files) file->draft_.value().install(rollback);
  }
  last_step();
  const Uninterrupted until_done;
  rollback.cancel();
  for (size_t i = files.size(); i-- > 0;) files[i]->dispose_of_old();
}

void Destination::make_way(Rollback& rollback, bool is_one_of_several) {
  if (!close_succeeds(descriptor())) throw_file_error(name());
  const FileStatus before = std::exchange(old_, place_.status());
  const bool has_changed = !is_unchanged(before, old_);
  if (has_changed && guards_.replace == Replace::if_unchanged) {
    throw InputError(name() + " has changed since it was read, so it is not replaced");
  }
  if (!old_) return;
  if (!is_regular(old_)) throw_file_error(name(), EEXIST);
  if (has_changed) check_old();
  keeps_old_ = keeps_old_ && !have_same_contents(place_.open(O_RDONLY).number(), descriptor());
  // In a folder like /tmp, we may be able to link a stranger's file but not to remove the link again.
  const bool moves = keeps_old_ || is_one_of_several || place_.may_be_planted(*old_);
  moves ? draft_.value().move_old_aside(rollback) : draft_.value().link_old_aside(rollback);
}

void Destination::dispose_of_old() const {
  if (!old_) return;
  const std::string& kept = draft_.value().old_name();
  if (keeps_old_)
    return report(concat({name(), " held another secret key, or could not be read; it is kept as ", kept}));
  if (unlinkat(place_.directory.number(), kept.c_str(), 0) == 0) return;
  insist(concat({name(), " is written, but the old file could not be removed, and remains beside it as ", kept}));
}

Exit print(std::string_view text) {
  Destination output;
  output.write(text);
  output.commit();
  return Exit::ok;
}

}  // namespace ellig::cli
