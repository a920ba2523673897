#include "commands/keygen_files.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <chrono>
#include <thread>

namespace ellig::cli {
namespace {

std::string checked(const std::string& path, Replace replace) {
  const FileStatus status = status_of(path);
  if (status && (!is_regular(status) || follow_links(path).is_descriptor)) {
    throw InputError(concat({path, " is not a regular file; without -o, keygen prints its keys"}));
  }
  if (status && replace == Replace::no) throw InputError(concat({path, " exists; use --force to replace it"}));
  return path;
}

// Keeps two runs from mixing their files. The wait is bounded, since a script may hold the same lock for its own ends.
Descriptor lock_directory(const std::filesystem::path& path) {
  using namespace std::chrono_literals;
  Descriptor directory(open(path.c_str(), O_RDONLY | O_DIRECTORY));
  for (auto waited = 0ms; flock(directory.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK && waited < 5s;
       waited += 2ms) {
    std::this_thread::sleep_for(2ms);
  }
  return directory;
}

}  // namespace

KeyFiles::KeyFiles(const std::string& path, Replace replace)
    : replace_(replace),
      drafts_{Draft(checked(path, replace), Access::owner_only),
              Draft(checked(path + ".pub", replace), Access::ordinary),
              Draft(checked(path + ".hidden", replace), Access::ordinary)} {
  for (size_t i = 0; i < parts; ++i) {
    const Draft& next = drafts_[(i + 1) % parts];
    if (drafts_[i].target() == next.target()) {
      throw InputError(concat({drafts_[i].name(), " and ", next.name(), " are links to the same file"}));
    }
  }
}

void KeyFiles::write(Part part, std::string_view text) const {
  if (!write_all(drafts_[part].descriptor(), text)) throw_file_error(drafts_[part].name());
}

// The secret goes first: a public key whose secret is lost does harm, while a secret can give its public key again.
void KeyFiles::commit() {
  for (const Draft& draft : drafts_) draft.sync();
  {
    const Descriptor lock = lock_directory(drafts_[secret].target().parent_path());
    const Uninterrupted together;
    for (Draft& draft : drafts_) draft.prepare();
    for (Draft& draft : drafts_) draft.commit(replace_);
  }
  for (const Draft& draft : drafts_) draft.sync_directory();
}

void KeyFiles::copy_hidden_keys_to(Output& output) const {
  std::array<char, 16384> buffer;
  for (off_t at = 0;;) {
    const ssize_t count = pread(drafts_[hidden].descriptor(), buffer.data(), buffer.size(), at);
    if (count < 0) throw_file_error(drafts_[hidden].name());
    if (count == 0) return;
    output.write(std::string_view(buffer.data(), static_cast<size_t>(count)));
    at += count;
  }
}

}  // namespace ellig::cli
