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

enum class Padding : bool { none, random };

// The total size of the chunks for `stream_size` bytes of data and signature. With padding it is drawn at random, so
// call this once for each file.
uint64_t sealed_body_size(size_t header_size, uint64_t stream_size, Padding padding, Random& random);

// Where a run of consecutive chunks lies in its file.
struct ChunkRun {
  uint64_t first_index = 0;
  bool ends_file = true;
};

// The keys and sizes that a recipient learns from the header.
struct FileKeys {
  size_t header_size = 0;
  Secret<Bytes32> chunk_key = {};
  size_t signature_size = 0;
  Bytes32 commitment = {};  // zeros in version 1
};

// The recipients of a file, in the order of their stanzas.
class Recipients {
 public:
  // Ignores a recipient who is already in the list. Throws InputError if the header has no room for another.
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
  // With a `file_size`, they must fill the rest of the file. Throws InputError if no file can have that size.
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

// The result of opening a run. Opening stops at the first chunk that is not authentic, and wipes that chunk's
// plaintext.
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

struct ChunkExtent {
  size_t size;
  bool is_last;
};

class Opener {
 public:
  explicit Opener(const FileKeys& keys) : keys_(keys) {}

  [[nodiscard]] const FileKeys& keys() const { return keys_; }

  // `data` must be as large as `chunks`. Threads may share one Opener.
  [[nodiscard]] Opened open(ChunkRun run, ByteView chunks, std::span<uint8_t> data) const;

  // Finds the end of the chunk with this index, which begins `bytes` and may be followed by anything. Returns nothing
  // if no tag verifies. Unless it is a middle chunk, this tries every length, which takes some milliseconds.
  [[nodiscard]] std::optional<ChunkExtent> find_chunk(uint64_t index, ByteView bytes) const;

 private:
  FileKeys keys_;
};

// What a HeaderSearch looks at. In version 1, only an authentic chunk shows that a key is the right one. That is
// normally the first chunk, but a reader that salvages may go on to offer later ones.
struct FileStart {
  ByteView bytes;                 // the first `sealed_start_size` bytes of the file, or all of a shorter one
  bool may_end_anywhere = false;  // the file may be cut short, or be followed by other bytes
  uint64_t chunk_index = 0;
  ByteView window = bytes;  // like `bytes`, but from `chunk_index` × `sealed_chunk_size` bytes into the file
};

// Looks in a header for a stanza of ours, in steps that may go to different threads. Each tries one identity at a
// range of offsets. The verdict is that of the first step that does not say `not_ours`.
class HeaderSearch {
 public:
  using Identities = std::span<const std::unique_ptr<Identity>>;
  using Verdict = std::variant<Opener, HeaderFault>;

  HeaderSearch(const FileStart& start, Identities identities) : start_(start), identities_(identities) {}

  [[nodiscard]] bool has_step(size_t step) const;
  Verdict take_step(size_t step, SealContext& context) const;

  // The first steps try few offsets, because most headers are short. They are not worth a thread of their own.
  [[nodiscard]] bool is_short(size_t step) const;

  // From 0 to 1, once this step and all before it have been taken.
  [[nodiscard]] double share_done(size_t step) const;

  static bool is_settled(const Verdict& verdict) {
    return std::holds_alternative<Opener>(verdict) || std::get<HeaderFault>(verdict) != HeaderFault::not_ours;
  }

 private:
  FileStart start_;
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

// Separates the data from the signature that follows it. The boundary is known only at the end of the file, so the last
// bytes are always held back.
class SignatureSplitter {
 public:
  explicit SignatureSplitter(const FileKeys& keys) : signature_size_(keys.signature_size) {}

  // Passes on, in order, the bytes that cannot be part of the signature.
  void take(ByteView carried, const std::function<void(ByteView)>& on_data);

  // Call at the end. Returns nothing if the chunks carried fewer bytes than a signature has.
  [[nodiscard]] std::optional<ByteView> signature() const;

 private:
  size_t signature_size_;
  SecretBytes held_back_;
};

// How a file ended.
enum class Ending : uint8_t {
  whole,            // with its last chunk
  extended,         // with its last chunk, but other bytes followed
  padding_damaged,  // the end of the data was found, but some of the padding after it is damaged or missing
  data_lost,        // the end of the data is damaged or missing, so its length is unknown
};

// Puts a file's data together from its runs of chunks, in order. It passes on neither padding nor the signature.
class Assembler {
 public:
  using DataHandler = std::function<void(ByteView)>;
  using LossHandler = std::function<void(uint64_t first, uint64_t end)>;

  // With `on_loss` it salvages: it passes on zeros for damaged chunks that more data follows, and reports each such
  // range of the data. `opener` must outlive it.
  Assembler(const Opener& opener, DataHandler on_data, LossHandler on_loss = {});

  // Takes the arguments and the result of one call of Opener::open, and may overwrite `data`. Returns false if a chunk
  // is damaged and it does not salvage. Chunks before the first run count as damaged.
  [[nodiscard]] bool take(ChunkRun run, ByteView chunks, std::span<uint8_t> data, Opened opened);

  // Call once, after the last run. It may pass on more data.
  Ending finish();

  // The number of bytes passed on so far.
  [[nodiscard]] uint64_t data_size() const;

  // The offset in the file at which the latest authentic chunk ends, if it is a full one.
  [[nodiscard]] uint64_t sound_size() const { return opener_.keys().header_size + next_index_ * sealed_chunk_size; }

  [[nodiscard]] std::optional<ByteView> signature() const { return splitter_.signature(); }

 private:
  void accept(ChunkRun run, ByteView data, const Opened& opened);
  void pass_on(ByteView carried);

  struct DamagedChunk {
    uint64_t index;
    std::vector<uint8_t> bytes;
  };

  const Opener& opener_;
  DataHandler on_data_;
  LossHandler on_loss_;
  SignatureSplitter splitter_;
  uint64_t carried_size_ = 0;    // data and signature so far, with the zeros
  uint64_t next_index_ = 0;      // of the chunk after the latest authentic one
  uint64_t missing_chunks_ = 0;  // damaged ones since the latest chunk that carried anything
  bool has_data_ended_ = false;
  bool has_last_chunk_ = false;
  std::vector<DamagedChunk> suspects_;  // the first and the latest since `next_index_`
};

}  // namespace ellig
