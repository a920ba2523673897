// What the files of the formats share.
#pragma once

#include <algorithm>

#include "ellig/keyfile.hpp"

namespace ellig::keyfile {

using Cause = KeyError::Cause;

// For a key such as "an RSA key".
[[noreturn]] void refuse_unsupported(std::string_view what);

// Takes fields off the front of binary data. One that is cut short is a KeyError that says `complaint`.
class Fields {
 public:
  Fields(ByteView bytes, const char* complaint) : rest_(bytes), complaint_(complaint) {}

  [[nodiscard]] ByteView rest() const { return rest_; }

  void require(bool condition) const {
    if (!condition) throw KeyError(complaint_);
  }

  void require_end() const { require(rest_.empty()); }

  ByteView take(size_t size) {
    require(size <= rest_.size());
    const ByteView field = rest_.first(size);
    rest_ = rest_.subspan(size);
    return field;
  }

  // For tags, lengths and names. They must be declassified, because base64 mixes their bits with a secret's.
  ByteView take_public(size_t size) {
    const ByteView field = take(size);
    declassify_bytes(field.data(), field.size());
    return field;
  }

 private:
  ByteView rest_;
  const char* complaint_;
};

inline void append(SecretBytes& bytes, ByteView more) { bytes.insert(bytes.end(), more.begin(), more.end()); }
using ellig::append;

void append_base64(SecretText& text, ByteView bytes);
SecretBytes decode_base64(std::string_view digits, const char* complaint);

template <class T>
std::optional<T> only_if(bool condition, T value) {
  return condition ? std::optional(value) : std::nullopt;
}

// The suite whose key files have this value in that field, or null.
template <class T>
const Suite* suite_with(const KeyReader& reader, T KeyFileNames::*field, std::type_identity_t<T> value) {
  const auto found = std::ranges::find(reader.suites, value, [&](const Suite& each) { return each.key_files.*field; });
  return value == T{} || found == reader.suites.end() ? nullptr : &*found;
}

// The halves of a key (key.cpp)

void set_public_key(Key& key, ByteView bytes);  // the size decides the encoding
SecretKey secret_from_bytes(const Suite& suite, ByteView bytes);
SecretKey secret_from_integer(const Suite& suite, ByteView big_endian);  // with or without leading zeros
bool is_key_pair(const Key& secret, const Key& public_key, const KeyReader& reader);

// Passphrases (encrypted.cpp)

enum class Direction : uint8_t { decrypt = 0, encrypt = 1 };  // as OpenSSL numbers them

// Throws unless there is a source of passphrases.
void require_passphrase(const KeyReader& reader);

// Tries each Unicode form of the passphrase until `decrypt` returns something.
SecretBytes unlock(const KeyReader& reader, const std::function<SecretBytes(std::string_view passphrase)>& decrypt);

// Each limit is about a minute's work. Without one, a flipped bit in a count of rounds could ask for years.
void limit_work(std::string_view what, uint64_t asked, uint64_t limit);

// To and from an EncryptedPrivateKeyInfo.
SecretBytes encrypt_pkcs8(ByteView der, std::string_view passphrase);
SecretBytes decrypt_pkcs8(ByteView der, const KeyReader& reader);

// The body of a PEM block whose `headers` name its cipher, as in RFC 1421.
SecretBytes decrypt_pem(std::string headers, ByteView body, const KeyReader& reader);

// Formats that contain others

Key read_der(ByteView bytes, const KeyReader& reader);
SecretBytes write_der(const Key& key, std::string_view passphrase = {});
std::optional<Encoding> der_encoding(const Suite& suite);
std::vector<uint8_t> certified_key(ByteView der);  // a certificate's SubjectPublicKeyInfo
Key read_ssh_secret(ByteView bytes, const KeyReader& reader);
SecretText armoured(std::string_view label, ByteView body);

}  // namespace ellig::keyfile
