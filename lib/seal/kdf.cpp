// OpenSSL's HKDF takes milliseconds to start, and libsodium has one only from 1.0.19.
#include "seal/kdf.hpp"

#include <sodium.h>

namespace ellig {
namespace {

Secret<Bytes32> hmac(ByteView key, std::initializer_list<ByteView> message) {
  Secret<crypto_auth_hmacsha256_state> state;
  Secret<Bytes32> tag;
  crypto_auth_hmacsha256_init(&state, key.data(), key.size());
  for (const ByteView part : message) crypto_auth_hmacsha256_update(&state, part.data(), part.size());
  crypto_auth_hmacsha256_final(&state, tag.data());
  return tag;
}

}  // namespace

Secret<Bytes32> derive_key(SealVersion version, ByteView secret, ByteView salt, std::string_view label) {
  const std::string_view prefix = version == SealVersion::one ? "ellig seal v1 " : "ellig seal v2 ";
  constexpr std::array<uint8_t, 1> first_block{1};
  return hmac(hmac(salt, {secret}), {bytes_of(prefix), bytes_of(label), first_block});
}

}  // namespace ellig
