// The two hashes: many short messages in the kernel's lanes, and long ones in OpenSSL.
#pragma once

#include <openssl/evp.h>

#include "engine/workshop.hpp"

namespace ellig {

enum class Hash : uint8_t { sha512, blake2s };

constexpr size_t digest_size(Hash hash) { return hash == Hash::sha512 ? 64 : 32; }

// The hash of a curve's signatures.
constexpr Hash signature_hash(Curve curve) { return is_25519(curve) ? Hash::sha512 : Hash::blake2s; }

// Hashes one concatenation of the parts for each digest.
void hash_each(const Workshop& shop, Hash hash, std::initializer_list<Part> parts, const Output& digests);

// Checks that each of a batch of digested messages has the size of a digest.
void require_digests(Messages messages, size_t size);

class StreamingHash {
 public:
  explicit StreamingHash(Hash hash);

  void update(ByteView bytes);
  void finish(std::span<uint8_t> digest);

 private:
  std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context_;
};

}  // namespace ellig
