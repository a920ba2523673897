// The fields of SSH's binary formats (RFC 4251, section 5), and the key derivation of OpenSSH's secret keys.
#pragma once

#include "keyfile/formats.hpp"

namespace ellig::keyfile::ssh {

inline constexpr const char* damaged = "the SSH key is damaged";

inline size_t take_number(Fields& fields) { return big_endian(fields.take_public(4)); }
inline Fields take_string(Fields& fields) { return {fields.take(take_number(fields)), damaged}; }
inline std::string_view take_name(Fields& fields) { return text_of(fields.take_public(take_number(fields))); }

// As in RFC 8709, or in RFC 5656 if the suite has an `ssh_curve`.
Key take_public_key(Fields& fields, const Reading& reading);

void bcrypt_pbkdf(std::string_view passphrase, ByteView salt, size_t rounds, std::span<uint8_t> out);

}  // namespace ellig::keyfile::ssh
