// Sealed files: public-key encryption whose every byte looks random. A file is a header, which is a fresh hidden key,
// followed by chunks. Each chunk stands alone given its index, so runs of them may go to different threads.
#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "ellig/random.hpp"
#include "ellig/secret.hpp"
#include "ellig/types.hpp"

namespace ellig {

// A chunk is the encryption of data ‖ zeros ‖ count of data bytes, then a tag. Only the last may be short.
inline constexpr size_t chunk_count_size = 2;
inline constexpr size_t chunk_tag_size = 16;
inline constexpr size_t chunk_overhead = chunk_count_size + chunk_tag_size;
inline constexpr size_t sealed_chunk_size = 65536 + chunk_tag_size;
inline constexpr size_t chunk_capacity = sealed_chunk_size - chunk_overhead;

constexpr size_t sealed_header_size(Curve curve) { return fresh_hidden_key_size(curve); }

enum class Padding : bool { none, padme };

// The size of all the chunks of a file that holds `data_size` bytes: the whole file less its header.
uint64_t sealed_body_size(Curve curve, uint64_t data_size, Padding padding);

// Where a run of consecutive chunks lies in its file.
struct ChunkRun {
  uint64_t first_index = 0;
  bool ends_file = true;
};

// Seals one file. Never seal the same chunk twice with different data: that would reuse a nonce.
class Sealer {
 public:
  // A recipient that is no public key is an InputError. `kernel` is as for Engine.
  Sealer(Curve curve, const Bytes32& recipient, std::string_view kernel = {}, Random random = {});

  [[nodiscard]] ByteView header() const { return header_; }

  // Fills `chunks` exactly, with `data` at the front and padding behind it. Threads may share one Sealer.
  // It is a std::invalid_argument if `data` does not fit, or if no run of chunks has that size.
  void seal(ChunkRun run, ByteView data, std::span<uint8_t> chunks) const;

 private:
  std::vector<uint8_t> header_;
  Secret<Bytes32> key_;
};

// What came of a run of chunks. Opening stops at the first that is not authentic, and leaves nothing of it behind.
struct Opened {
  size_t data_size = 0;
  size_t authentic_chunks = 0;
  bool complete = false;
};

class Opener {
 public:
  // Nothing if the header is cut short or hides no key. A secret outside the curve's range is an InputError.
  // A wrong secret shows only when the first chunk does not open.
  static std::optional<Opener> from_header(Curve curve, const Bytes32& secret, ByteView header,
                                           std::string_view kernel = {});

  // `data` must be as large as `chunks`. Threads may share one Opener.
  [[nodiscard]] Opened open(ChunkRun run, ByteView chunks, std::span<uint8_t> data) const;

 private:
  explicit Opener(const Bytes32& key) : key_(key) {}

  Secret<Bytes32> key_;
};

}  // namespace ellig
