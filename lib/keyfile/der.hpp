// As much of X.690 as keys need. It looks only at tags and lengths, so the contents may be secret.
#pragma once

#include "keyfile/formats.hpp"

namespace ellig::keyfile::der {

enum Tag : uint8_t {
  integer = 2,
  bit_string = 3,
  octet_string = 4,
  null = 5,
  object_identifier = 6,
  sequence = 0x30,
  implicit_0 = 0x80,
  implicit_1 = 0x81,
  explicit_0 = 0xa0,
  explicit_1 = 0xa1,
};

inline constexpr const char* damaged = "the key is damaged: it is neither PKCS#8 nor SubjectPublicKeyInfo";

bool is_next(Fields fields, Tag tag);

// Each takes one element, and returns its contents. Like OpenSSL, they allow BER's longer forms.
Fields take(Fields& fields, Tag tag);
SecretBytes take_octets(Fields& fields);
SecretBytes take_public_bits(Fields& fields, Tag tag = bit_string);
std::string_view take_identifier(Fields& fields);
uint64_t take_count(Fields& fields);  // an INTEGER, read without its sign; UINT64_MAX if it is larger

// PKCS#5 and PKCS#12, under which the ways of encrypting a key are numbered.
inline constexpr std::string_view pkcs5 = "\x2a\x86\x48\x86\xf7\x0d\x01\x05";
inline constexpr std::string_view pkcs12 = "\x2a\x86\x48\x86\xf7\x0d\x01\x0c";

// The contents of the one SEQUENCE that `bytes` must be.
Fields contents_of(ByteView bytes);

SecretBytes element(Tag tag, std::initializer_list<ByteView> parts);

}  // namespace ellig::keyfile::der
