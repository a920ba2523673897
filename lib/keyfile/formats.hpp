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

struct Revocation : Refusal {
  explicit Revocation(std::optional<Key> revoked)
      : Refusal(Cause::revoked, "this SSH key is marked @revoked"), key(std::move(revoked)) {}
  std::optional<Key> key;
};

// For a key such as "an RSA key".
[[noreturn]] void refuse_unsupported(std::string_view what);

// Returns if the text is of no foreign format.
void refuse_if_foreign(std::string_view text);

// What a reader is given besides the record.
struct Reading {
  const PassphraseSource& passphrase_source;
  std::span<const Suite> suites;

  void require_passphrase() const;

  // Tries each Unicode form of the passphrase until `decrypt` gives something, or else refuses as `complain` says.
  using Decryption = std::function<std::optional<SecretBytes>(std::string_view passphrase)>;
  using Complaint = std::function<std::string(const SecretText& passphrase)>;
  [[nodiscard]] SecretBytes unlock(const Decryption& decrypt, const Complaint& complain) const;

  [[nodiscard]] const Suite* suite_with(std::string_view KeyFileNames::*field, std::string_view name) const {
    const auto found = std::ranges::find(suites, name, [&](const Suite& suite) { return suite.key_files.*field; });
    return name.empty() || found == suites.end() ? nullptr : &*found;
  }

  [[nodiscard]] const Suite* x25519() const {
    const auto found = std::ranges::find_if(suites, [](const Suite& suite) { return suite.key_files.is_x25519; });
    return found == suites.end() ? nullptr : &*found;
  }
};

// Each limit is about a minute's work. Without one, a flipped bit in a count of rounds could ask for years.
void limit_work(std::string_view what, uint64_t asked, uint64_t limit);

// Takes fields off the front of binary data. One that is not all there is refused with `complaint`.
class Fields {
 public:
  Fields(ByteView bytes, const char* complaint) : rest_(bytes), complaint_(complaint) {}

  [[nodiscard]] ByteView rest() const { return rest_; }

  void require(bool condition) const {
    if (!condition) throw Refusal(Cause::damaged, complaint_);
  }

  void require_end() const { require(rest_.empty()); }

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

inline void append(SecretBytes& bytes, ByteView more) { bytes.insert(bytes.end(), more.begin(), more.end()); }
using ellig::append;

inline std::optional<Encoding> only_if(bool holds, Encoding encoding) {
  return holds ? std::optional(encoding) : std::nullopt;
}

inline bool is_mixed_case(std::string_view word) { return text::has_upper_case(word) && text::has_lower_case(word); }

// The two halves of a key, whatever the format

// Takes the standard or the uncompressed encoding, according to the size.
void set_public_key(Key& key, ByteView bytes);
SecretKey secret_from_bytes(const Suite& suite, ByteView bytes);
SecretKey secret_from_integer(const Suite& suite, ByteView big_endian);  // with or without leading zeros

// Nothing if the secret is out of range.
std::optional<std::vector<uint8_t>> public_half(const SecretKey& secret, Encoding encoding, Engine& engine);
void require_engine(const Key& key, const Engine& engine);

bool holds(KeyFormat format, Half half, const Suite& suite);
bool has_public_key(const Key& key, KeyFormat format);  // in the format's encoding

// The formats

bool is_der(ByteView bytes);
bool begins_as_secret(ByteView der);  // plain or encrypted, whole or not
Key read_der(ByteView bytes, const Reading& reading);
std::optional<Encoding> der_encoding(const Suite& suite);
SecretBytes write_der(const Key& key);

// The SubjectPublicKeyInfo of an X.509 certificate.
std::vector<uint8_t> certified_key(ByteView der);

// To and from an EncryptedPrivateKeyInfo.
SecretBytes encrypt_pkcs8(ByteView der, std::string_view passphrase);
SecretBytes decrypt_pkcs8(ByteView der, const Reading& reading);

// The body of a PEM block whose `headers` give its cipher, as in RFC 1421.
SecretBytes decrypt_pem(std::string headers, ByteView body, const Reading& reading);

inline SecretText as_record(const SecretBytes& der) { return {der.begin(), der.end()}; }
inline bool is_der_record(std::string_view record) { return is_der(bytes_of(record)); }
inline Key read_der_record(std::string_view der, const Reading& reading) { return read_der(bytes_of(der), reading); }
inline SecretText write_der_record(const Key& key) { return as_record(write_der(key)); }
inline SecretText encrypt_der_record(const Key& key, std::string_view passphrase) {
  return as_record(encrypt_pkcs8(write_der(key), passphrase));
}

bool is_der_text(std::string_view record);
Key read_der_text(std::string_view record, const Reading& reading);
SecretBytes start_of_der_text(std::string_view word);  // empty unless it begins as DER does

bool is_pem(std::string_view record);
Key read_pem(std::string_view block, const Reading& reading);
SecretText write_pem(const Key& key);
SecretText encrypt_pem(const Key& key, std::string_view passphrase);
SecretText armoured(std::string_view label, ByteView body);
void append_base64(SecretText& text, ByteView bytes);
SecretBytes decode_base64(std::string_view digits, const char* complaint);

bool is_ssh_line(std::string_view record);
Key read_ssh_line(std::string_view line, const Reading& reading);
Key read_ssh_secret(ByteView bytes, const Reading& reading);
std::optional<Encoding> ssh_encoding(const Suite& suite);
SecretText write_ssh(const Key& key);
SecretText encrypt_ssh(const Key& key, std::string_view passphrase);

struct Bech32Key {
  std::string_view public_prefix, secret_prefix;  // in the case in which they are written
  Encoding encoding = Encoding::standard;

  [[nodiscard]] bool claims(std::string_view record) const;
  [[nodiscard]] std::optional<Key> read(std::string_view record, const Suite& suite) const;
  [[nodiscard]] SecretText write(const Key& key) const;
};

bool is_age(std::string_view record);
Key read_age(std::string_view record, const Reading& reading);
std::optional<Encoding> age_encoding(const Suite& suite);
SecretText write_age(const Key& key);

bool is_nostr(std::string_view record);
Key read_nostr(std::string_view record, const Reading& reading);
std::optional<Encoding> nostr_encoding(const Suite& suite);
SecretText write_nostr(const Key& key);

Key read_wireguard(std::string_view record, const Reading& reading);
std::optional<Encoding> wireguard_encoding(const Suite& suite);
SecretText write_wireguard(const Key& key);

Key read_secret_line(std::string_view record, const Reading& reading);
SecretText write_secret_line(const Key& key);

std::optional<Encoding> fingerprint_encoding(const Suite& suite);
SecretText write_fingerprint(const Key& key);

bool is_stratum_secret(std::string_view word);

}  // namespace ellig::keyfile
