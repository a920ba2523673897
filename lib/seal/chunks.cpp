// The chunks of a sealed file: ChaCha20-Poly1305 in the STREAM construction of Hoang, Reyhanitabar, Rogaway and Vizár.
// A nonce holds the chunk's index and whether it is the last, so chunks cannot be moved, dropped or added.
#include <algorithm>

#include "ellig/seal.hpp"
#include "seal/cipher.hpp"

namespace ellig {
namespace {

// The index in 11 big-endian bytes, then the flag.
ChunkCipher::Nonce nonce_of(uint64_t index, bool last) {
  ChunkCipher::Nonce nonce{};
  for (size_t i = 0; i < sizeof index; ++i) nonce[10 - i] = static_cast<uint8_t>(index >> (8 * i));
  nonce[11] = last ? 1 : 0;
  return nonce;
}

// Removes and returns the first `size` bytes, or all if there are fewer.
template <class Byte>
std::span<Byte> take(std::span<Byte>& bytes, size_t size) {
  const auto front = bytes.first(std::min(size, bytes.size()));
  bytes = bytes.subspan(front.size());
  return front;
}

void seal_chunk(ChunkCipher& cipher, const ChunkCipher::Nonce& nonce, ByteView data, std::span<uint8_t> chunk) {
  const auto trailer = chunk.first(chunk.size() - chunk_tag_size).subspan(data.size());
  std::fill(trailer.begin(), trailer.end(), 0);
  const auto count = trailer.last<chunk_count_size>();
  count[0] = static_cast<uint8_t>(data.size());
  count[1] = static_cast<uint8_t>(data.size() >> 8);
  cipher.seal(nonce, data, chunk);
}

// The count of data bytes now at the front of `out`, if the chunk is authentic and holds as many as it claims.
std::optional<size_t> open_chunk(ChunkCipher& cipher, const ChunkCipher::Nonce& nonce, ByteView chunk,
                                 std::span<uint8_t> out) {
  if (chunk.size() < chunk_overhead) return std::nullopt;
  const auto plain = out.first(chunk.size() - chunk_tag_size);
  if (declassify(cipher.open(nonce, chunk, plain))) {  // whether a file opens is public
    const auto count = plain.last<chunk_count_size>();
    const size_t size = declassify(count[0] | size_t{count[1]} << 8);  // the size of the output shows it anyway
    if (size <= chunk.size() - chunk_overhead) return size;
  }
  wipe(plain.data(), plain.size());
  return std::nullopt;
}

}  // namespace

void Sealer::seal(ChunkRun run, ByteView data, std::span<uint8_t> chunks) const {
  const auto cipher = ChunkCipher::make(keys_.chunk_key, run.first_index);
  uint64_t index = run.first_index;
  do {
    const auto chunk = take(chunks, sealed_chunk_size);
    const bool last = run.ends_file && chunks.empty();
    if (chunk.size() < (last ? chunk_overhead : sealed_chunk_size)) throw std::invalid_argument("a chunk is too short");
    seal_chunk(*cipher, nonce_of(index++, last), take(data, chunk.size() - chunk_overhead), chunk);
  } while (!chunks.empty());
  if (!data.empty()) throw std::invalid_argument("the data does not fit in the chunks");
}

Opened Opener::open(ChunkRun run, ByteView chunks, std::span<uint8_t> data) const {
  if (data.size() < chunks.size()) throw std::invalid_argument("no room for the opened data");
  const auto cipher = ChunkCipher::make(keys_.chunk_key, run.first_index);
  Opened opened;
  do {
    const ByteView chunk = take(chunks, sealed_chunk_size);
    const auto nonce = nonce_of(run.first_index + opened.authentic_chunks, run.ends_file && chunks.empty());
    const auto size = open_chunk(*cipher, nonce, chunk, data.subspan(opened.data_size));
    if (!size) return opened;
    opened.data_size += *size;
    ++opened.authentic_chunks;
  } while (!chunks.empty());
  opened.complete = true;
  return opened;
}

std::optional<ChunkExtent> Opener::find_chunk(uint64_t index, ByteView bytes) const {
  const ByteView chunk = take(bytes, sealed_chunk_size);
  if (authentic_size(keys_.chunk_key, nonce_of(index, false), chunk, sealed_chunk_size)) {
    return ChunkExtent{.size = sealed_chunk_size, .is_last = false};
  }
  const std::optional<size_t> size = authentic_size(keys_.chunk_key, nonce_of(index, true), chunk, chunk_overhead);
  return size ? std::optional(ChunkExtent{.size = *size, .is_last = true}) : std::nullopt;
}

}  // namespace ellig
