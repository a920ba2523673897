// Cuts the input of seal or open into runs of chunks, which threads then take one at a time.
#pragma once

#include <algorithm>
#include <span>

#include "ellig/seal.hpp"
#include "io/input.hpp"
#include "session.hpp"

namespace ellig::cli {

// A run and its result stay in one core's cache from the read to the write.
inline constexpr size_t chunks_per_run = 4;
inline constexpr size_t sealed_run_size = chunks_per_run * sealed_chunk_size;

// Reading and writing are serial, so more threads than this would only hold memory.
inline unsigned sealing_jobs(const Session& session) { return std::min(session.jobs(), 8U); }

// Whether a chunk is the last is part of its nonce, so none is handed over until a later byte, or the end, is seen.
class RunReader {
 public:
  // `piece_size` bytes of input make one chunk.
  RunReader(Input& input, size_t piece_size) : input_(input), piece_size_(piece_size) {}

  // Gives whole pieces, and what is left at the end. It waits for input only while it has no piece to give.
  ByteView read(SecretBytes& buffer) {
    buffer.resize(chunks_per_run * piece_size_ + 1);
    std::copy(held_back_.begin(), held_back_.end(), buffer.begin());
    size_t filled = held_back_.size();
    while (!ended_ && filled < buffer.size() && (filled <= piece_size_ || input_.ready())) {
      const size_t size = input_.read_some(std::span(buffer).subspan(filled));
      filled += size;
      ended_ = size == 0;
    }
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
  Input& input_;
  size_t piece_size_;
  SecretBytes held_back_;
  uint64_t total_ = 0;
  bool ended_ = false;
};

}  // namespace ellig::cli
