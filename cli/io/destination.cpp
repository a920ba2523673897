#include "io/destination.hpp"

#include <vector>

#include "ellig/keyfile.hpp"
#include "io/progress.hpp"

namespace ellig::cli {
namespace {

constexpr size_t piece_size = size_t{1} << 20U;  // and no file of secret keys is longer

// Up to a piece, and nothing if the file cannot be read.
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

bool is_unchanged(const FileStatus& before, const FileStatus& now) {
  return same_file(before, now) && before->st_size == now->st_size && before->st_ctim.tv_sec == now->st_ctim.tv_sec &&
         before->st_ctim.tv_nsec == now->st_ctim.tv_nsec;
}

}  // namespace

Destination::Destination(const std::string& path, Guards guards)
    : Destination(path == "-" ? Place{.path = "standard output", .own_descriptor = STDOUT_FILENO} : Place::of(path),
                  std::move(guards)) {}

Destination::Destination(Place place, Guards guards)
    : place_(std::move(place)),
      guards_(std::move(guards)),
      old_(place_.own_descriptor ? status_of(*place_.own_descriptor) : place_.status()) {
  if (place_.own_descriptor || place_.is_descriptor || (old_ && !is_regular(old_))) {
    if (guards_.is_from_keygen) throw InputError(name() + " is not a regular file; without -o, keygen prints its keys");
    // Opening a descriptor by name would lose its place in a file.
    stream_ = place_.own_descriptor ? Descriptor(dup(*place_.own_descriptor))
                                    : place_.open(O_WRONLY | O_NOCTTY | (is_regular(old_) ? O_APPEND : 0));
    if (!stream_.is_open() || !old_) throw_file_error(name());
    is_terminal_ = isatty(descriptor()) != 0;
  }
  if (is_regular(old_)) check_old();
  if (!stream_.is_open()) draft_.emplace(place_, guards_.access, old_);
}

bool Destination::overwrites_old() const {
  if (!stream_.is_open()) return true;
  return place_.is_descriptor && (fcntl(descriptor(), F_GETFL) & O_APPEND) == 0 &&
         lseek(descriptor(), 0, SEEK_CUR) < old_->st_size;
}

void Destination::check_old() {
  const std::pair identity(old_->st_dev, old_->st_ino);
  if (guards_.inputs && guards_.inputs().contains(identity)) {
    throw InputError(guards_.inputs().at(identity) + ": the output is also an input; write to another file");
  }
  // Renaming would replace even a file that is write-protected.
  const bool needs_permission = !stream_.is_open() && !guards_.is_from_keygen;
  if (needs_permission && faccessat(place_.directory.number(), place_.name.c_str(), W_OK, AT_EACCESS) != 0) {
    throw_file_error(name());
  }
  if (guards_.replace == Replace::anything || !overwrites_old()) return;
  if (guards_.replace == Replace::nothing || (guards_.replace == Replace::empty_file && old_->st_size > 0)) {
    throw InputError(with_remedy(name() + " exists", guards_.remedy));
  }
  const Descriptor file = place_.open(O_RDONLY | O_NONBLOCK);
  if (!file.is_open() && errno != EACCES) throw_file_error(name());
  const std::optional<SecretBytes> start = read_at(file.number(), 0);
  keeps_old_ = !start || holds_secret_key(*start);
  if (!keeps_old_ || (guards_.replace == Replace::keeping_secret && !stream_.is_open())) return;
  throw InputError(concat(
      {name(), start ? " holds a secret key" : " cannot be read, and may hold a secret key", "; ", guards_.remedy}));
}

void Destination::refuse_terminal() const {
  if (is_terminal_) throw InputError("binary output is never written to a terminal; use -o FILE, or a pipe");
}

void Destination::keep_private() const {
  if (is_terminal_) throw InputError("a secret key is never written to a terminal; use -o FILE, or a pipe");
  if (!draft_ && is_regular(old_) && (old_->st_mode & 077U) != 0 && fchmod(descriptor(), 0600) != 0)
    throw_file_error(name());
}

void Destination::write(std::string_view text) {
  if (is_terminal_) progress::clear();
  if (write_all(descriptor(), text)) return;
  if (errno == EPIPE) throw Stop({Exit::system});  // the reader has seen enough
  throw_file_error(name());
}

void Destination::write(ByteView bytes) { write(text_of(bytes)); }

void Destination::read_back(const std::function<void(ByteView)>& take) const {
  for (off_t offset = 0;; offset += piece_size) {
    const std::optional<SecretBytes> piece = read_at(descriptor(), offset);
    if (!piece) throw_file_error(name());
    if (piece->empty()) return;
    take(*piece);
  }
}

void Destination::commit() {
  if (!close_succeeds(descriptor())) throw_file_error(name());
  if (!draft_ || (!old_ && draft_->commit_as_new())) return;
  draft_->sync();  // or a crash could lose both the old contents and the new
  const FileStatus before = std::exchange(old_, place_.status());
  if (old_ && !is_regular(old_)) throw_file_error(name(), EEXIST);
  if (old_ && !is_unchanged(before, old_)) check_old();
  if (!old_ || !keeps_old_ || have_same_contents(place_.open(O_RDONLY).number(), descriptor())) {
    return draft_->commit_over_old();
  }
  const Uninterrupted together;
  report(concat({name(), " held another secret key, or could not be read; it is kept as ", draft_->set_old_aside()}));
  if (!draft_->commit_as_new()) throw_file_error(name(), EEXIST);
}

void Destination::commit_together(std::span<Destination* const> files, bool replaces) {
  std::vector<Draft*> drafts;
  for (Destination* file : files) {
    for (const Destination* other : files.first(drafts.size())) {
      const Place &one = file->place_, &two = other->place_;
      if (one.name == two.name && same_file(status_of(one.directory.number()), status_of(two.directory.number()))) {
        throw InputError(concat({two.path, " and ", one.path, " are links to the same file"}));
      }
    }
    drafts.push_back(&file->draft_.value());
    drafts.back()->sync();
    if (!close_succeeds(file->descriptor())) throw_file_error(file->name());
  }
  Draft::commit_together(drafts, replaces);
}

Exit print(std::string_view text) {
  Destination output;
  output.write(text);
  output.commit();
  return Exit::ok;
}

}  // namespace ellig::cli
