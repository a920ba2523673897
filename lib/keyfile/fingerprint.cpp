// What `ssh-keygen -l` prints of a key, and the same over the SubjectPublicKeyInfo of one that SSH lacks.
#include <sodium.h>

#include "keyfile/ssh.hpp"

namespace ellig::keyfile {

std::optional<Encoding> fingerprint_encoding(const Suite& suite) {
  return ssh_encoding(suite) ? ssh_encoding(suite) : der_encoding(suite);
}

SecretText write_fingerprint(const Key& key) {
  const SecretBytes encoded = ssh_encoding(*key.suite) ? ssh::public_key_of(key) : write_der(key);
  Bytes32 digest;
  crypto_hash_sha256(digest.data(), encoded.data(), encoded.size());
  SecretText text;
  append(text, "SHA256:");
  append_base64(text, digest);
  text.pop_back();  // the padding
  return text;
}

}  // namespace ellig::keyfile
