// The secret and the public half of a key, whatever their format.
#include <sodium.h>

#include "ellig/engine.hpp"
#include "keyfile/formats.hpp"

namespace ellig {
namespace {

// Empty if the secret is out of range.
std::vector<uint8_t> public_half(const SecretKey& secret, Encoding encoding, Engine& engine) {
  const Keys keys = engine.pubkey(SecretKeys(secret, secret.size()), encoding);
  if (keys.statuses()[0] != Status::ok) return {};
  declassify_bytes(keys[0].data(), keys.record_size());  // it is the public key
  return {keys[0].begin(), keys[0].end()};
}

}  // namespace

void keyfile::set_public_key(Key& key, ByteView bytes) {
  const PointSizes& sizes = key.suite->keys;
  if (bytes.size() != sizes.standard && bytes.size() != sizes.uncompressed) {
    throw KeyError("the key is damaged: a public key on " + std::string(key.suite->name) + " cannot have " +
                   std::to_string(bytes.size()) + " bytes");
  }
  key.encoding = bytes.size() == sizes.standard ? Encoding::standard : Encoding::uncompressed;
  key.public_key.assign(bytes.begin(), bytes.end());
}

SecretKey keyfile::secret_from_bytes(const Suite& suite, ByteView bytes) {
  if (bytes.size() == suite.secret_size) return SecretKey(bytes);
  throw KeyError("the key is damaged: a secret must have " + std::to_string(suite.secret_size) + " bytes");
}

SecretKey keyfile::secret_from_integer(const Suite& suite, ByteView big_endian) {
  // A byte in front of the last 32 is zero in every good key, so testing it reveals nothing.
  while (big_endian.size() > suite.secret_size && declassify(big_endian[0] == 0)) big_endian = big_endian.subspan(1);
  SecretBytes padded(std::max(suite.secret_size, big_endian.size()));
  std::ranges::copy_backward(big_endian, padded.end());
  return secret_from_bytes(suite, padded);
}

bool keyfile::is_key_pair(const Key& secret, const Key& public_key, const KeyReader& reader) {
  return secret.suite == public_key.suite &&
         public_half(*secret.secret, public_key.encoding, reader.engine_for(*secret.suite)) == public_key.public_key;
}

Key KeyReader::read(const Format& format, std::string_view record) const {
  Key key = format.read(record, *this);
  if (!key.expansion.empty()) {
    const SecretBytes expected = engine_for(*key.suite).expand(*key.secret);
    if (declassify(sodium_memcmp(expected.data(), key.expansion.data(), expected.size())) != 0)
      throw KeyError("the key is damaged: its expanded form does not match its seed");
  }
  if (key.secret && !key.public_key.empty() && !keyfile::is_key_pair(key, key, *this))
    throw KeyError("the key is damaged: its public half does not match its secret half");
  return key;
}

Key prepare_secret_key(const Key& key, const Format& format, Engine& engine) {
  const bool converts = !format.suits(Kind::secret_key, *key.suite);
  Key ready{.suite = converts ? &exchange_suite(*key.suite) : key.suite, .comment = key.comment};
  if (!format.suits(Kind::secret_key, *ready.suite)) {
    throw InputError("the " + std::string(format.name) + " format cannot hold a key on " +
                     std::string(key.suite->name) + "; use " + formats_that_suit(Kind::secret_key, *key.suite));
  }
  if (format.encoding != nullptr) ready.encoding = *format.encoding(*ready.suite);
  ready.public_key = public_half(*key.secret, ready.encoding, engine);
  if (ready.public_key.empty()) throw InputError("the secret key is zero, or not below the group's order");
  ready.secret = converts ? engine.exchange_secret(*key.secret) : key.secret;
  if (converts) {
    const Keys converted = engine.exchange_keys(Keys(ready.public_key, ready.public_key.size()));
    ready.public_key.assign(converted[0].begin(), converted[0].end());
  }
  return ready;
}

}  // namespace ellig
