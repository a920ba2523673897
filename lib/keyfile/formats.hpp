// The reader and the writer of each format, behind ellig/keyfile.hpp.
#pragma once

#include <algorithm>
#include <string>

#include "ellig/keyfile.hpp"

namespace ellig::keyfile {

bool is_der(ByteView bytes);
Key read_der(ByteView bytes, const PassphraseSource& passphrase);
SecretBytes write_der(const Key& key);

// What an EncryptedPrivateKeyInfo holds.
SecretBytes decrypt_pkcs8(ByteView der, const PassphraseSource& passphrase);

bool is_pem(std::string_view record);
Key read_pem(std::string_view block, const PassphraseSource& passphrase);
SecretText write_pem(const Key& key);

bool is_ssh_line(std::string_view record);
Key read_ssh_line(std::string_view line);
Key read_ssh_secret(ByteView bytes);
SecretText write_ssh_line(const Bytes32& key);

bool is_age(std::string_view record);
Key read_age(std::string_view record);
SecretText write_age(const Bytes32& key);

bool is_secret_line(std::string_view record);
Key read_secret_line(std::string_view record);
SecretText write_secret_line(const Key& key);

// For a key such as "an RSA key".
[[noreturn]] inline void refuse_unsupported(std::string_view what) {
  throw InputError("this is " + std::string(what) +
                   ", which ellig does not support; use an X25519 or Ed25519 key, or make one with 'ellig keygen'");
}

// Takes fields off the front of binary data. One that is not all there is an InputError that says `complaint`.
class Fields {
 public:
  Fields(ByteView bytes, const char* complaint) : rest_(bytes), complaint_(complaint) {}

  [[nodiscard]] ByteView rest() const { return rest_; }

  void require(bool condition) const {
    if (!condition) throw InputError(complaint_);
  }

  ByteView take(size_t size) {
    require(size <= rest_.size());
    const ByteView field = rest_.first(size);
    rest_ = rest_.subspan(size);
    return field;
  }

  // For tags, lengths and names. They need declassifying because base64 mixes their bits with their neighbours'.
  ByteView take_public(size_t size) {
    const ByteView field = take(size);
    declassify_bytes(field.data(), field.size());
    return field;
  }

  // All that is left must be the key.
  [[nodiscard]] Key key(Curve curve, bool is_secret) const {
    Key key{.curve = curve, .is_secret = is_secret, .bytes = {}};
    require(rest_.size() == key.bytes.size());
    std::ranges::copy(rest_, key.bytes.begin());
    return key;
  }

 private:
  ByteView rest_;
  const char* complaint_;
};

inline size_t big_endian(ByteView bytes) {
  size_t number = 0;
  for (const uint8_t byte : bytes) number = number << 8U | byte;
  return number;
}

void append_base64(SecretText& text, ByteView bytes);

// Takes either alphabet, padded or not. Anything else is an InputError with this complaint.
SecretBytes decode_base64(std::string_view digits, const char* complaint);

}  // namespace ellig::keyfile
