#include "io/output.hpp"

#include <fcntl.h>

#include "ellig/text.hpp"
#include "io/progress.hpp"

namespace ellig::cli {

Output::Output(const std::string& path, Access access) : name_(path == "-" ? "standard output" : path) {
  const Destination destination = path == "-" ? Destination{{}, true, STDOUT_FILENO} : follow_links(path);
  const FileStatus status = path == "-" ? std::nullopt : status_of(path);
  if (destination.is_descriptor || (status && !is_regular(status))) {
    // Opening a descriptor by name would lose its place in a file.
    stream_ = Descriptor(destination.descriptor
                             ? dup(*destination.descriptor)
                             : open(path.c_str(), O_WRONLY | O_NOCTTY | (is_regular(status) ? O_APPEND : 0)));
    if (!stream_.is_open()) throw_file_error(name_);
  } else {
    // Renaming would replace even a file that is write-protected.
    if (status && faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) != 0) throw_file_error(name_);
    draft_ = std::make_unique<Draft>(path, access);
  }
  is_terminal_ = isatty(descriptor()) != 0;
}

FileStatus Output::replaced() const { return draft_ ? status_of(name_) : std::nullopt; }

bool Output::overwrites() const {
  if (draft_) return replaced().has_value();
  const FileStatus status = status_of(descriptor());
  return is_regular(status) && (fcntl(descriptor(), F_GETFL) & O_APPEND) == 0 &&
         lseek(descriptor(), 0, SEEK_CUR) < status->st_size;
}

void Output::refuse_terminal() const {
  if (is_terminal_) throw InputError("binary output is never written to a terminal; use -o FILE, or a pipe");
}

void Output::write(std::string_view text) {
  if (is_terminal_) progress::clear();
  if (write_all(descriptor(), text)) return;
  if (errno == EPIPE) throw Stop({Exit::system});  // the reader has seen enough
  throw_file_error(name_);
}

void Output::write(ByteView bytes) { write(text_of(bytes)); }

void Output::commit() {
  if (!draft_) {
    if (!close_succeeds(descriptor())) throw_file_error(name_);
    return;
  }
  if (replaced()) draft_->sync();  // or a crash could lose both the old contents and the new
  draft_->commit(Replace::yes);
}

Exit print(std::string_view text) {
  Output output;
  output.write(text);
  output.commit();
  return Exit::ok;
}

}  // namespace ellig::cli
