// Cuts the input of seal or open into runs of chunks, which threads then take one at a time.
#pragma once

#include "commands/seal/stream.hpp"
#include "ellig/seal.hpp"
#include "session.hpp"

namespace ellig::cli {

// A run and its result stay in one core's cache from the read to the write.
inline constexpr size_t chunks_per_run = 4;
inline constexpr size_t sealed_run_size = chunks_per_run * sealed_chunk_size;

// Reading and writing a file are serial, so more threads than this would only hold memory.
inline constexpr unsigned most_jobs_for_one_file = 8;

inline SealContext& this_threads_context(const Session& session) {
  thread_local SealContext context(session.kernel());
  return context;
}

// Done first, so that nobody types a passphrase only to be told this.
inline void check_operands(const Session& session) {
  if (session.has(option::output_dir)) return;
  const std::vector<std::string> inputs = session.inputs();
  if (inputs.size() > 1) throw InputError("too many files: give just one, or --output-dir for an output from each");
  if (!status_of_input(inputs[0])) throw_file_error(inputs[0]);
}

inline Input open_data(const std::string& path) {
  if (const FileStatus status = status_of_input(path); status && S_ISDIR(status->st_mode)) {
    throw InputError(path + ": Is a directory; give its files with --output-dir, or put them in one with tar");
  }
  return Input::open(path);
}

// Whether a chunk is the last is part of its nonce, so none is handed over until a later byte, or the end, is seen.
class RunReader {
 public:
  // `piece_size` bytes make one chunk. `start` has been read from the stream already.
  RunReader(Stream& stream, size_t piece_size, ByteView start = {})
      : stream_(stream), piece_size_(piece_size), held_back_(start.begin(), start.end()) {}

  // Gives whole pieces, and what is left at the end. It waits for input only while it has no piece to give.
  ByteView read(SecretBytes& buffer) {
    size_t filled = held_back_.size();
    buffer.resize(std::max(buffer.size(), filled));
    std::ranges::copy(held_back_, buffer.begin());
    ended_ = ended_ || !stream_.fill(buffer, filled, chunks_per_run * piece_size_ + 1, piece_size_);
    const ByteView seen(buffer.data(), filled);
    const ByteView given = ended_ ? seen : seen.first((filled - 1) / piece_size_ * piece_size_);
    const ByteView rest = seen.subspan(given.size());
    held_back_.assign(rest.begin(), rest.end());
    total_ += given.size();
    return given;
  }

  [[nodiscard]] bool ended() const { return ended_; }
  [[nodiscard]] uint64_t total() const { return total_; }  // of the bytes given

 private:
  Stream& stream_;
  size_t piece_size_;
  SecretBytes held_back_;
  uint64_t total_ = 0;
  bool ended_ = false;
};

}  // namespace ellig::cli
