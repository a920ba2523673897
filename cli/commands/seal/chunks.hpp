// What seal and open share: checking their arguments, and reading their input as runs of chunks for the threads.
#pragma once

#include "ellig/seal.hpp"
#include "io/source.hpp"
#include "session.hpp"

namespace ellig::cli {

// A run this short stays in one core's cache, with its result, from the read to the write.
inline constexpr size_t chunks_per_run = 4;

// Reading and writing a file are serial, so more threads than this would only use more memory.
inline constexpr unsigned most_jobs_for_one_file = 8;

inline constexpr uint64_t largest_byte_count = (uint64_t{1} << 62U) - 1;  // of --pad-to and --offset

struct Run {
  ChunkRun place;
  Buffer input;
  SecretBytes output;
  Opened opened;
};

// Call this first, so that nobody types a passphrase only to be told that the file is missing.
inline void check_operands(const Session& session) {
  if (session.has(option::output_dir)) return;
  const std::vector<std::string>& inputs = session.inputs;
  if (inputs.size() > 1) throw InputError("too many files: give just one, or --output-dir for an output from each");
  const FileStatus status = status_of_input(inputs[0]);
  if (!status) throw_file_error(inputs[0]);
  if (is_folder(status)) {
    throw InputError(inputs[0] + ": Is a directory; give --output-dir to mirror it, or put its files in one with tar");
  }
}

// Moves the next run into `pieces`: whole pieces of `piece_size`, one for each chunk, or at the end all that is left.
// Returns whether it is the last run. A chunk's nonce says whether it is the last, so a piece is taken only once the
// next byte, or the end of the input, has been seen.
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
