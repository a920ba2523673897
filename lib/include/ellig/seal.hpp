// Sealed files: encryption whose every byte looks random. A file is a header and then chunks, which carry the data and
// perhaps a signature. Each chunk stands alone given its index, so runs of them may go to different threads.
#pragma once

#include <optional>
#include <set>
#include <span>
#include <variant>
#include <vector>

#include "ellig/recipients.hpp"

namespace ellig {

// A chunk is the encryption of data ‖ zeros ‖ count of data bytes, then a tag. Only the last may be short.
inline constexpr size_t chunk_count_size = 2;
inline constexpr size_t chunk_tag_size = 16;
inline constexpr size_t chunk_overhead = chunk_count_size + chunk_tag_size;
inline constexpr size_t sealed_chunk_size = 65536 + chunk_tag_size;
inline constexpr size_t chunk_capacity = sealed_chunk_size - chunk_overhead;

inline constexpr size_t commitment_size = 32;
inline constexpr size_t stanza_alignment = 32;
inline constexpr size_t largest_header_size = 65536;

// Enough of a file to hold any header of version 2, or one of version 1 with its first chunk and a byte more.
inline constexpr size_t sealed_start_size = 64 + sealed_chunk_size + 1;

enum class Padding : bool { none, padme };

// The size of all the chunks of a file whose data and signature have `stream_size` bytes.
uint64_t sealed_body_size(size_t header_size, uint64_t stream_size, Padding padding);

// Where a run of consecutive chunks lies in its file.
struct ChunkRun {
  uint64_t first_index = 0;
  bool ends_file = true;
};

// What a header tells those who can open it.
struct FileKeys {
  size_t header_size = 0;
  Secret<Bytes32> chunk_key = {};
  size_t signature_size = 0;
  Bytes32 commitment = {};  // zeros in version 1
};

// The recipients of a file, in the order of their stanzas.
class Recipients {
 public:
  // One who is there already is passed over. One for whom the header has no room is an InputError.
  void add(std::unique_ptr<Recipient> recipient);

  [[nodiscard]] std::span<const std::unique_ptr<Recipient>> all() const { return all_; }
  [[nodiscard]] size_t stanzas_size() const { return stanzas_size_; }

  // Whether a post-quantum key shares the file with a curve's, so that it is only as strong as the curve.
  [[nodiscard]] bool is_weakened() const;

 private:
  std::vector<std::unique_ptr<Recipient>> all_;
  std::set<std::string> fingerprints_;
  size_t stanzas_size_ = 0;
};

// The size of the header in a file of exactly `file_size` bytes, which is of version 2. Nothing if there is no such
// file.
std::optional<size_t> sealed_header_size(const Recipients& recipients, uint64_t file_size);

// How many bytes of data and signature that file holds.
std::optional<uint64_t> sealed_capacity(const Recipients& recipients, uint64_t file_size);

// The least size, from `at_least` up, of a file that holds `stream_size` bytes.
uint64_t next_sealed_size(const Recipients& recipients, uint64_t stream_size, uint64_t at_least);

// Seals one file. Never seal the same chunk twice with different data: that would reuse a nonce.
class Sealer {
 public:
  // If the file is signed, its chunks must carry the data and then a signature of this size.
  // With a `file_size`, they must fill all that the header leaves of it; one that no file has is an InputError.
  Sealer(const Recipients& recipients, size_t signature_size, SealContext& context,
         std::optional<uint64_t> file_size = {});

  [[nodiscard]] ByteView header() const { return header_; }
  [[nodiscard]] const FileKeys& keys() const { return keys_; }

  // Fills `chunks` exactly, with `data` at the front and padding behind it. Threads may share one Sealer.
  // It is a std::invalid_argument if `data` does not fit, or if no run of chunks has that size.
  void seal(ChunkRun run, ByteView data, std::span<uint8_t> chunks) const;

 private:
  std::vector<uint8_t> header_;
  FileKeys keys_;
};

// What came of a run of chunks. Opening stops at the first that is not authentic, and leaves nothing of it behind.
struct Opened {
  size_t data_size = 0;
  size_t authentic_chunks = 0;
  bool complete = false;
};

enum class HeaderFault : uint8_t {
  not_ours,  // it is for someone else, damaged where we would look, or no sealed file: nothing can tell which
  damaged,   // a stanza is ours, but does not fit the rest
  later_version,
};

class Opener {
 public:
  explicit Opener(const FileKeys& keys) : keys_(keys) {}

  [[nodiscard]] const FileKeys& keys() const { return keys_; }

  // `data` must be as large as `chunks`. Threads may share one Opener.
  [[nodiscard]] Opened open(ChunkRun run, ByteView chunks, std::span<uint8_t> data) const;

 private:
  FileKeys keys_;
};

// Looks in a header for a stanza of ours, in steps that may go to different threads. Each tries one identity at a
// range of offsets. The verdict is that of the first step that does not say `not_ours`.
class HeaderSearch {
 public:
  using Identities = std::span<const std::unique_ptr<Identity>>;
  using Verdict = std::variant<Opener, HeaderFault>;

  // `start` is the first `sealed_start_size` bytes of the file, or all of a shorter one.
  HeaderSearch(ByteView start, Identities identities) : start_(start), identities_(identities) {}

  [[nodiscard]] bool has_step(size_t step) const;
  Verdict take_step(size_t step, SealContext& context) const;

  // Most headers are short, so the first steps are too.
  [[nodiscard]] bool is_short(size_t step) const;

  // From 0 to 1, once this step and all before it have been taken.
  [[nodiscard]] double share_done(size_t step) const;

  static bool is_settled(const Verdict& verdict) {
    return std::holds_alternative<Opener>(verdict) || std::get<HeaderFault>(verdict) != HeaderFault::not_ours;
  }

 private:
  ByteView start_;
  Identities identities_;
};

// What the sender of a file signs: its commitment, and the hash of its data.
class SignedText {
 public:
  explicit SignedText(const FileKeys& keys);
  SignedText(SignedText&& other) noexcept;
  SignedText& operator=(SignedText&& other) noexcept;
  ~SignedText();

  void absorb(ByteView data);

  // Once all the data has been absorbed.
  std::vector<uint8_t> sign(Engine& engine, const SecretKey& secret);
  bool is_signed_by(Engine& engine, const Keys& key, ByteView signature);

 private:
  ByteView finish();

  struct State;
  std::unique_ptr<State> state_;
};

// Parts what the chunks carry into the data and the signature. Only the end of the file shows where they meet.
class SignatureSplitter {
 public:
  explicit SignatureSplitter(const FileKeys& keys) : signature_size_(keys.signature_size) {}

  // Passes on, in order, all that is now known to be data.
  void take(ByteView carried, const std::function<void(ByteView)>& on_data);

  // At the end. Nothing if the chunks carried too little to hold one.
  [[nodiscard]] std::optional<ByteView> signature() const;

 private:
  size_t signature_size_;
  SecretBytes held_back_;
};

}  // namespace ellig
