// What `ssh-keygen -l` prints for a key, and the same over the SubjectPublicKeyInfo of a key that SSH lacks.
#include <sodium.h>

#include "keyfile/ssh.hpp"

namespace ellig::formats {
namespace {

SecretText write_fingerprint(const Key& key, std::string_view /*passphrase*/) {
  const SecretBytes encoded = ssh.encoding(*key.suite) ? keyfile::ssh::public_key_of(key) : keyfile::write_der(key);
  Bytes32 digest;
  crypto_hash_sha256(digest.data(), encoded.data(), encoded.size());
  SecretText text;
  append(text, "SHA256:");
  keyfile::append_base64(text, digest);
  text.pop_back();  // the padding
  return text;
}

}  // namespace

extern constexpr Format fingerprint{.name = "fingerprint",
                                    .holds = Format::Holds::public_keys,
                                    .encoding = keyfile::der_encoding,
                                    .write = write_fingerprint};

}  // namespace ellig::formats
