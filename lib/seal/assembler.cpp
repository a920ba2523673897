// From opened chunks to a file's data. Salvage relies on the order in which a writer fills the chunks: they are full
// until the data and the signature end, and hold only padding after that. So a damaged chunk was full if any later
// chunk carries something. Otherwise nobody can tell how much of it was data, and nothing is written in its place.
#include <algorithm>
#include <utility>

#include "ellig/seal.hpp"

namespace ellig {

Assembler::Assembler(const Opener& opener, DataHandler on_data, LossHandler on_loss)
    : opener_(opener), on_data_(std::move(on_data)), on_loss_(std::move(on_loss)), splitter_(opener.keys()) {}

bool Assembler::take(ChunkRun run, ByteView chunks, std::span<uint8_t> data, Opened opened) {
  while (true) {
    accept(run, data, opened);
    if (opened.complete || !on_loss_) return opened.complete;

    // Set the damaged chunk aside, and open the rest of the run.
    chunks = chunks.subspan(opened.authentic_chunks * sealed_chunk_size);
    run.first_index += opened.authentic_chunks;
    const ByteView damaged = chunks.first(std::min(chunks.size(), sealed_chunk_size));
    if (suspects_.size() == 2) suspects_.pop_back();
    suspects_.push_back({run.first_index++, {damaged.begin(), damaged.end()}});
    chunks = chunks.subspan(damaged.size());
    if (chunks.empty()) return true;
    opened = opener_.open(run, chunks, data);
  }
}

// Records the authentic chunks at the front of a run.
void Assembler::accept(ChunkRun run, ByteView data, const Opened& opened) {
  if (opened.authentic_chunks == 0) return;
  suspects_.clear();
  missing_chunks_ += run.first_index - next_index_;
  next_index_ = run.first_index + opened.authentic_chunks;
  has_last_chunk_ = opened.complete && run.ends_file;
  if (opened.data_size > 0) pass_on(data.first(opened.data_size));
  if (missing_chunks_ == 0) has_data_ended_ = opened.data_size < opened.authentic_chunks * chunk_capacity;
}

void Assembler::pass_on(ByteView carried) {
  if (missing_chunks_ > 0 && !on_loss_) throw std::invalid_argument("a run of chunks was left out");
  const uint64_t gap_start = carried_size_, gap_end = gap_start + missing_chunks_ * chunk_capacity;
  for (; missing_chunks_ > 0; --missing_chunks_) splitter_.take(std::vector<uint8_t>(chunk_capacity), on_data_);
  splitter_.take(carried, on_data_);
  carried_size_ = gap_end + carried.size();
  const uint64_t lost_end = std::min(gap_end, data_size());  // the signature may begin inside the gap
  if (gap_start < lost_end) on_loss_(gap_start, lost_end);
}

uint64_t Assembler::data_size() const {
  return carried_size_ - std::min<uint64_t>(carried_size_, opener_.keys().signature_size);
}

// An undamaged chunk fails to open if the file's length misleads the reader about it. That happens to the last chunk
// when bytes were added, and to a middle chunk when the file was cut just after it.
Ending Assembler::finish() {
  bool is_extended = false;
  for (const DamagedChunk& chunk : std::exchange(suspects_, {})) {
    const std::optional<ChunkExtent> extent = opener_.find_chunk(chunk.index, chunk.bytes);
    if (!extent) continue;
    const ChunkRun run{chunk.index, extent->is_last};
    SecretBytes data(extent->size);
    accept(run, data, opener_.open(run, ByteView(chunk.bytes).first(extent->size), data));
    is_extended = has_last_chunk_;
    if (is_extended) break;
  }
  const bool is_whole = has_last_chunk_ && missing_chunks_ == 0;
  if (!is_whole && !has_data_ended_) return Ending::data_lost;
  if (is_extended) return Ending::extended;
  return is_whole ? Ending::whole : Ending::padding_damaged;
}

}  // namespace ellig
