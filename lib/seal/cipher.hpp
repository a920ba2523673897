// ChaCha20-Poly1305 (RFC 8439) with no associated data, for the chunks of one run.
#pragma once

#include <memory>
#include <optional>

#include "ellig/types.hpp"

namespace ellig {

class ChunkCipher {
 public:
  using Nonce = std::array<uint8_t, 12>;

  static constexpr uint64_t first_openssl_chunk = 64;  // libsodium does those before it

  // For a run that starts at this chunk of its file. `key` must outlive it.
  static std::unique_ptr<ChunkCipher> make(const Bytes32& key, uint64_t first_index);
  virtual ~ChunkCipher() = default;

  // The plaintext is `front`, and then what `chunk` already holds from there up to its tag.
  virtual void seal(const Nonce& nonce, ByteView front, std::span<uint8_t> chunk) = 0;

  // If the chunk is not authentic, `plain` may hold anything.
  virtual bool open(const Nonce& nonce, ByteView chunk, std::span<uint8_t> plain) = 0;
};

// The least size, from `least` up, at which the front of `bytes` is a ciphertext followed by its valid tag.
std::optional<size_t> authentic_size(const Bytes32& key, const ChunkCipher::Nonce& nonce, ByteView bytes, size_t least);

}  // namespace ellig
