// The secret and the public half of a key, as every format holds them.
#include <sodium.h>

#include "ellig/engine.hpp"
#include "keyfile/formats.hpp"

namespace ellig {
namespace keyfile {

void set_public_key(Key& key, ByteView bytes) {
  const PointSizes& sizes = key.suite->keys;
  if (bytes.size() != sizes.standard && bytes.size() != sizes.uncompressed) {
    throw Refusal(Cause::damaged, "the key is damaged: a public key on " + std::string(key.suite->name) +
                                      " cannot have " + std::to_string(bytes.size()) + " bytes");
  }
  key.encoding = bytes.size() == sizes.standard ? Encoding::standard : Encoding::uncompressed;
  key.public_key.assign(bytes.begin(), bytes.end());
}

SecretKey secret_from_bytes(const Suite& suite, ByteView bytes) {
  if (bytes.size() != suite.secret_size) {
    throw Refusal(Cause::damaged,
                  "the key is damaged: a secret must have " + std::to_string(suite.secret_size) + " bytes");
  }
  return SecretKey(bytes);
}

SecretKey secret_from_integer(const Suite& suite, ByteView big_endian) {
  // A byte in front of the last 32 is zero in every good key.
  while (big_endian.size() > suite.secret_size && declassify(big_endian[0] == 0)) big_endian = big_endian.subspan(1);
  SecretBytes padded(std::max(suite.secret_size, big_endian.size()));
  std::ranges::copy_backward(big_endian, padded.end());
  return secret_from_bytes(suite, padded);
}

std::optional<std::vector<uint8_t>> public_half(const SecretKey& secret, Encoding encoding, Engine& engine) {
  const Keys keys = engine.pubkey(SecretKeys(secret, secret.size()), encoding);
  if (keys.statuses()[0] != Status::ok) return std::nullopt;
  declassify_bytes(keys[0].data(), keys.record_size());  // it is the public key
  return std::vector(keys[0].begin(), keys[0].end());
}

void require_engine(const Key& key, const Engine& engine) {
  if (key.suite != &engine.suite()) throw std::invalid_argument("the engine is not that of the key's suite");
}

}  // namespace keyfile

using namespace keyfile;

std::optional<KeyFault> check_halves(const Key& key, Engine& engine) {
  require_engine(key, engine);
  if (key.secret && !key.expansion.empty()) {
    const SecretBytes expected = engine.expand(*key.secret);
    const bool matches = expected.size() == key.expansion.size() &&
                         declassify(sodium_memcmp(expected.data(), key.expansion.data(), expected.size())) == 0;
    if (!matches) return KeyFault{Cause::damaged, "the key is damaged: its expanded form does not match its seed"};
  }
  if (!key.secret || key.public_key.empty()) return std::nullopt;
  if (public_half(*key.secret, key.encoding, engine).value_or(key.public_key) == key.public_key) return std::nullopt;
  return KeyFault{Cause::damaged, "the key is damaged: its public half does not match its secret half"};
}

bool is_key_pair(const Key& secret, const Key& public_key, Engine& engine) {
  require_engine(secret, engine);
  return secret.suite == public_key.suite &&
         public_half(secret.secret.value(), public_key.encoding, engine) == public_key.public_key;
}

}  // namespace ellig
