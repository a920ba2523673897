// The fields of SSH's binary formats (RFC 4251, section 5), and what the files on SSH's keys share.
#pragma once

#include "keyfile/formats.hpp"

namespace ellig::keyfile::ssh {

inline constexpr const char* damaged_key = "the SSH key is damaged";

inline size_t big_endian(ByteView bytes) {
  size_t number = 0;
  for (const uint8_t byte : bytes) number = number << 8U | byte;
  return number;
}

inline size_t take_number(Fields& fields) { return big_endian(fields.take_public(4)); }
inline Fields take_string(Fields& fields) { return {fields.take(take_number(fields)), damaged_key}; }
inline std::string_view take_name(Fields& fields) { return text_of(fields.take_public(take_number(fields))); }

inline void put_number(SecretBytes& out, size_t number) {
  for (const unsigned shift : {24U, 16U, 8U, 0U}) out.push_back(static_cast<uint8_t>(number >> shift));
}
inline void put_string(SecretBytes& out, ByteView bytes) {
  put_number(out, bytes.size());
  append(out, bytes);
}
inline void put_name(SecretBytes& out, std::string_view name) { put_string(out, bytes_of(name)); }

// As in RFC 8709, or in RFC 5656 if the suite has an `ssh_curve`.
Key take_public_key(Fields& fields, const KeyReader& reader);
SecretBytes public_key_of(const Key& key);

// Takes the fields that come before the key's type, one at a time.
std::string_view take_field(std::string_view& line);
SshOptions read_options(std::string_view leading_fields);

// An empty passphrase leaves the key plain.
SecretText write_secret(const Key& key, std::string_view passphrase);

void bcrypt_pbkdf(std::string_view passphrase, ByteView salt, size_t rounds, std::span<uint8_t> out);

}  // namespace ellig::keyfile::ssh
