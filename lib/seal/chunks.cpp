// The chunks of a sealed file: ChaCha20-Poly1305 in the STREAM construction of Hoang, Reyhanitabar, Rogaway and Vizár.
// A nonce holds the chunk's index and whether it is the last, so chunks cannot be moved, dropped or added.
#include <openssl/evp.h>

#include <algorithm>
#include <memory>

#include "ellig/seal.hpp"

namespace ellig {
namespace {

enum class Direction : int { decrypt = 0, encrypt = 1 };

// Gives the chunks of one run their nonces, in order.
class ChunkCipher {
 public:
  ChunkCipher(const Bytes32& key, uint64_t first_index, Direction direction) : index_(first_index) {
    check(context_ && EVP_CipherInit_ex(context_.get(), EVP_chacha20_poly1305(), nullptr, key.data(), nullptr,
                                        static_cast<int>(direction)) == 1);
  }

  void start_chunk(bool last) {
    std::array<uint8_t, 12> nonce{};  // the index in 11 big-endian bytes, then the flag
    for (size_t i = 0; i < sizeof index_; ++i) nonce[10 - i] = static_cast<uint8_t>(index_ >> (8 * i));
    nonce[11] = last ? 1 : 0;
    ++index_;
    constexpr int same_direction = -1;
    check(EVP_CipherInit_ex(context_.get(), nullptr, nullptr, nullptr, nonce.data(), same_direction) == 1);
  }

  void update(ByteView in, std::span<uint8_t> out) {
    if (in.empty()) return;  // OpenSSL would take a null pointer for the end of the message
    int written = 0;
    check(EVP_CipherUpdate(context_.get(), out.data(), &written, in.data(), static_cast<int>(in.size())) == 1);
  }

  void write_tag(std::span<uint8_t> tag) {
    check(finish() && EVP_CIPHER_CTX_ctrl(context_.get(), EVP_CTRL_AEAD_GET_TAG, chunk_tag_size, tag.data()) == 1);
  }

  bool tag_matches(ByteView tag) {
    std::array<uint8_t, chunk_tag_size> copy{};  // OpenSSL wants it writable
    std::copy(tag.begin(), tag.end(), copy.begin());
    check(EVP_CIPHER_CTX_ctrl(context_.get(), EVP_CTRL_AEAD_SET_TAG, chunk_tag_size, copy.data()) == 1);
    return declassify(finish());  // whether a file opens is public
  }

 private:
  static void check(bool succeeded) {
    if (!succeeded) throw SystemError("OpenSSL could not run ChaCha20-Poly1305");
  }

  bool finish() {
    uint8_t none = 0;  // a stream cipher holds no bytes back
    int written = 0;
    return EVP_CipherFinal_ex(context_.get(), &none, &written) == 1;
  }

  std::unique_ptr<EVP_CIPHER_CTX, decltype(&EVP_CIPHER_CTX_free)> context_{EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free};
  uint64_t index_;
};

// Removes and returns the first `size` bytes, or all if there are fewer.
template <class Byte>
std::span<Byte> take(std::span<Byte>& bytes, size_t size) {
  const auto front = bytes.first(std::min(size, bytes.size()));
  bytes = bytes.subspan(front.size());
  return front;
}

void seal_chunk(ChunkCipher& cipher, ByteView data, std::span<uint8_t> chunk) {
  const auto trailer = chunk.first(chunk.size() - chunk_tag_size).subspan(data.size());
  std::fill(trailer.begin(), trailer.end(), 0);
  const auto count = trailer.last<chunk_count_size>();
  count[0] = static_cast<uint8_t>(data.size());
  count[1] = static_cast<uint8_t>(data.size() >> 8);

  cipher.update(data, chunk);
  cipher.update(trailer, trailer);
  cipher.write_tag(chunk.last(chunk_tag_size));
}

// The count of data bytes now at the front of `out`, if the chunk is authentic and holds as many as it claims.
std::optional<size_t> open_chunk(ChunkCipher& cipher, ByteView chunk, std::span<uint8_t> out) {
  if (chunk.size() < chunk_overhead) return std::nullopt;
  const auto plain = out.first(chunk.size() - chunk_tag_size);
  cipher.update(chunk.first(plain.size()), plain);
  if (cipher.tag_matches(chunk.last(chunk_tag_size))) {
    const auto count = plain.last<chunk_count_size>();
    const size_t size = declassify(count[0] | size_t{count[1]} << 8);  // the size of the output shows it anyway
    if (size <= chunk.size() - chunk_overhead) return size;
  }
  wipe(plain.data(), plain.size());
  return std::nullopt;
}

}  // namespace

void Sealer::seal(ChunkRun run, ByteView data, std::span<uint8_t> chunks) const {
  ChunkCipher cipher(key_, run.first_index, Direction::encrypt);
  do {
    const auto chunk = take(chunks, sealed_chunk_size);
    const bool last = run.ends_file && chunks.empty();
    if (chunk.size() < (last ? chunk_overhead : sealed_chunk_size)) throw std::invalid_argument("a chunk is too short");
    cipher.start_chunk(last);
    seal_chunk(cipher, take(data, chunk.size() - chunk_overhead), chunk);
  } while (!chunks.empty());
  if (!data.empty()) throw std::invalid_argument("the data does not fit in the chunks");
}

Opened Opener::open(ChunkRun run, ByteView chunks, std::span<uint8_t> data) const {
  if (data.size() < chunks.size()) throw std::invalid_argument("no room for the opened data");
  ChunkCipher cipher(key_, run.first_index, Direction::decrypt);
  Opened opened;
  do {
    const ByteView chunk = take(chunks, sealed_chunk_size);
    cipher.start_chunk(run.ends_file && chunks.empty());
    const auto size = open_chunk(cipher, chunk, data.subspan(opened.data_size));
    if (!size) return opened;
    opened.data_size += *size;
    ++opened.authentic_chunks;
  } while (!chunks.empty());
  opened.complete = true;
  return opened;
}

}  // namespace ellig
