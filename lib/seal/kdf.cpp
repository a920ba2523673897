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

SharedSecrets capsule_keys(SealVersion version, const SharedSecrets& shared, const RecordList& capsules,
                           ByteView public_key, std::string_view suite_name) {
  std::vector<uint8_t> salt(capsules.record_size() + public_key.size());
  std::ranges::copy_backward(public_key, salt.end());
  SharedSecrets keys(sizeof(Bytes32));
  for (size_t i = 0; i < shared.count(); ++i) {
    std::ranges::copy(capsules[i], salt.begin());
    keys.push_back(derive_key(version, shared[i], salt, suite_name), shared.statuses()[i]);
  }
  return keys;
}

Secret<Bytes32> only_key(const SharedSecrets& keys) {
  if (keys.statuses()[0] != Status::ok) throw InputError("the recipient is no public key");
  return secret32(keys[0]);
}

}  // namespace ellig
