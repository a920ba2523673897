// The reader and the writer of each format, behind ellig/keyfile.hpp.
#pragma once

#include <algorithm>
#include <string>

#include "ellig/errors.hpp"
#include "ellig/keyfile.hpp"

namespace ellig::keyfile {

using Cause = KeyFault::Cause;

// How a reader gives up. It becomes a KeyFault in read_key.
struct Refusal : std::runtime_error {
  Refusal(Cause why, const std::string& message) : std::runtime_error(message), cause(why) {}
  Cause cause;
};

// For a key such as "an RSA key".
[[noreturn]] void refuse_unsupported(std::string_view what);

// Returns if the text is of no foreign format.
void refuse_if_foreign(std::string_view text);

// What a reader is given besides the record.
struct Reading {
  const PassphraseSource& passphrase_source;
  std::span<const Suite> suites;

  [[nodiscard]] SecretText passphrase() const {
    if (!passphrase_source) throw Refusal(Cause::locked, "this is a secret key, which has a passphrase");
    return passphrase_source();
  }

  [[nodiscard]] const Suite* suite_with(std::string_view KeyFileNames::*field, std::string_view name) const {
    const auto found = std::ranges::find(suites, name, [&](const Suite& suite) { return suite.key_files.*field; });
    return name.empty() || found == suites.end() ? nullptr : &*found;
  }

  [[nodiscard]] const Suite* x25519() const {
    const auto found = std::ranges::find_if(suites, [](const Suite& suite) { return suite.key_files.is_x25519; });
    return found == suites.end() ? nullptr : &*found;
  }
};

// Takes fields off the front of binary data. One that is not all there is refused with `complaint`.
class Fields {
 public:
  Fields(ByteView bytes, const char* complaint) : rest_(bytes), complaint_(complaint) {}

  [[nodiscard]] ByteView rest() const { return rest_; }

  void require(bool condition) const {
    if (!condition) throw Refusal(Cause::damaged, complaint_);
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

 private:
  ByteView rest_;
  const char* complaint_;
};

inline size_t big_endian(ByteView bytes) {
  size_t number = 0;
  for (const uint8_t byte : bytes) number = number << 8U | byte;
  return number;
}

// The two halves of a key, whatever the format

// Takes the standard or the uncompressed encoding, according to the size.
void set_public_key(Key& key, ByteView bytes);
SecretKey secret_from_bytes(const Suite& suite, ByteView bytes);
SecretKey secret_from_integer(const Suite& suite, ByteView big_endian);  // with or without leading zeros

// Nothing if the secret is out of range.
std::optional<std::vector<uint8_t>> public_half(const Key& secret, Encoding encoding);

// The formats

bool is_der(ByteView bytes);
Key read_der(ByteView bytes, const Reading& reading);
SecretBytes write_der(const Key& key);

// The SubjectPublicKeyInfo of an X.509 certificate.
std::vector<uint8_t> certified_key(ByteView der);

// To and from an EncryptedPrivateKeyInfo.
SecretBytes encrypt_pkcs8(ByteView der, std::string_view passphrase);
SecretBytes decrypt_pkcs8(ByteView der, const Reading& reading);

// The body of a PEM block whose `headers` give its cipher, as in RFC 1421.
SecretBytes decrypt_pem(std::string headers, ByteView body, const Reading& reading);

bool is_pem(std::string_view record);
Key read_pem(std::string_view block, const Reading& reading);
SecretText write_pem(std::string_view label, ByteView der);
void append_base64(SecretText& text, ByteView bytes);
SecretBytes decode_base64(std::string_view digits, const char* complaint);

bool is_ssh_line(std::string_view record);
Key read_ssh_line(std::string_view line, const Reading& reading);
Key read_ssh_secret(ByteView bytes, const Reading& reading);
SecretText write_ssh_line(const Key& key);

bool is_age(std::string_view record);
Key read_age(std::string_view record, const Reading& reading);
SecretText write_age(const Key& key);

bool is_secret_line(std::string_view record);
Key read_secret_line(std::string_view record, const Reading& reading);
SecretText write_secret_line(const Key& key);

}  // namespace ellig::keyfile
