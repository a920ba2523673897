// The input of seal or open, as runs of chunks that threads take one at a time.
#pragma once

#include "ellig/seal.hpp"
#include "io/source.hpp"
#include "session.hpp"

namespace ellig::cli {

// A run and its result stay in one core's cache from the read to the write.
inline constexpr size_t chunks_per_run = 4;

// Reading and writing a file are serial, so more threads than this would only hold memory.
inline constexpr unsigned most_jobs_for_one_file = 8;

struct Run {
  ChunkRun place;
  Buffer input;
  SecretBytes output;
  Opened opened;
};

// Done first, so that nobody types a passphrase only to be told this.
inline void check_operands(const Session& session) {
  if (session.has(option::output_dir)) return;
  const std::vector<std::string> inputs = session.inputs;
  if (inputs.size() > 1) throw InputError("too many files: give just one, or --output-dir for an output from each");
  const FileStatus status = status_of_input(inputs[0]);
  if (!status) throw_file_error(inputs[0]);
  if (S_ISDIR(status->st_mode)) {
    throw InputError(inputs[0] + ": Is a directory; give --output-dir to mirror it, or put its files in one with tar");
  }
}

// Gives whole pieces of `piece_size`, one for each chunk, and at last what is left. Says whether that was the last.
// Being the last is part of a chunk's nonce, so none is handed over until a later byte, or the end, is seen.
inline bool take_run(Source& source, size_t piece_size, Buffer& pieces) {
  const size_t most = chunks_per_run * piece_size;
  source.top_up(most + 1);
  source.await(piece_size + 1);
  const size_t size = source.data().size();
  const bool is_last = source.ended() && size <= most;
  source.hand_over(is_last ? size : std::min(most, (size - 1) / piece_size * piece_size), pieces);
  return is_last;
}

}  // namespace ellig::cli
