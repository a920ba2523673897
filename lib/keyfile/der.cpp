// PKCS#8 and SubjectPublicKeyInfo, laid out on every curve as in RFC 8410. OpenSSL's decoders would take milliseconds
// to start, and know only two of our curves.
#include "keyfile/formats.hpp"

namespace ellig {
namespace {

using namespace std::string_view_literals;
using keyfile::Fields;

enum Tag : uint8_t { integer = 2, bit_string = 3, octet_string = 4, object_identifier = 6, sequence = 0x30 };

constexpr const char* damaged = "the key is damaged: it is neither PKCS#8 nor SubjectPublicKeyInfo";

// In the order of all_curves: 1.3.101.110 and .112, then 2.25.302935663161481899952557201388766180724.1 and .2.
constexpr std::array<std::string_view, all_curves.size()> curve_identifiers{
    "\x2b\x65\x6e",
    "\x2b\x65\x70",
    "\x69\x83\xc7\xe7\xa4\xd5\xee\x9d\xc2\x88\xbb\x8e\xc6\xcf\xd0\xc6\xf4\x8c\xea\x74\x01",
    "\x69\x83\xc7\xe7\xa4\xd5\xee\x9d\xc2\x88\xbb\x8e\xc6\xcf\xd0\xc6\xf4\x8c\xea\x74\x02",
};

// PKCS#5 and PKCS#12, under which the ways of encrypting a key are numbered.
bool is_encryption(std::string_view identifier) {
  return identifier.starts_with("\x2a\x86\x48\x86\xf7\x0d\x01\x05") ||
         identifier.starts_with("\x2a\x86\x48\x86\xf7\x0d\x01\x0c");
}

Curve curve_identified_by(std::string_view identifier) {
  for (const Curve curve : all_curves) {
    if (identifier == curve_identifiers.at(static_cast<size_t>(curve))) return curve;
  }
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> others{{
      {"\x2a\x86\x48\x86\xf7\x0d\x01\x01", "an RSA key"},
      {"\x2a\x86\x48\xce\x3d\x02\x01", "an EC key (on P-256, secp256k1 or the like)"},
      {"\x2a\x86\x48\xce\x38\x04\x01", "a DSA key"},
      {"\x2b\x65\x6f", "an X448 key"},
      {"\x2b\x65\x71", "an Ed448 key"},
  }};
  for (const auto& [prefix, what] : others) {
    if (identifier.starts_with(prefix)) keyfile::refuse_unsupported(what);
  }
  keyfile::refuse_unsupported("a key for an unknown algorithm");
}

// How many more bytes hold the length, when its first byte is `first`.
size_t long_length_size(uint8_t first) { return first < 0x80 ? 0 : first - 0x80U; }

bool is_next(Fields fields, Tag tag) { return fields.take_public(1)[0] == tag; }

// Takes one element, and gives its contents.
Fields take(Fields& fields, Tag tag) {
  fields.require(fields.take_public(1)[0] == tag);
  const uint8_t first = fields.take_public(1)[0];
  const size_t more = long_length_size(first);
  fields.require(first != 0x80 && more <= 4);
  return {fields.take(more == 0 ? first : keyfile::big_endian(fields.take_public(more))), damaged};
}

std::string_view take_algorithm(Fields& fields) {
  Fields algorithm = take(fields, sequence);
  Fields identifier = take(algorithm, object_identifier);
  return text_of(identifier.take_public(identifier.rest().size()));
}

Fields contents_of(ByteView der) {
  Fields whole(der, damaged);
  const Fields contents = take(whole, sequence);
  whole.require(whole.rest().empty());
  return contents;
}

// Attributes and a copy of the public key may follow the secret, and are not needed.
Key read_pkcs8(Fields fields) {
  take(fields, integer);
  if (is_next(fields, integer)) keyfile::refuse_unsupported("an RSA or DSA key");
  if (is_next(fields, octet_string)) keyfile::refuse_unsupported("an EC key (on P-256, secp256k1 or the like)");
  const Curve curve = curve_identified_by(take_algorithm(fields));
  Fields wrapped = take(fields, octet_string);
  return take(wrapped, octet_string).key(curve, true);
}

SecretBytes element(Tag tag, std::initializer_list<ByteView> parts) {
  SecretBytes out{tag, 0};
  for (const ByteView part : parts) out.insert(out.end(), part.begin(), part.end());
  out[1] = static_cast<uint8_t>(out.size() - 2);  // nothing that we write reaches 128 bytes
  return out;
}

}  // namespace

std::optional<size_t> der_element_size(ByteView bytes) {
  if (bytes.size() < 2) return std::nullopt;
  const size_t more = long_length_size(bytes[1]);
  if (more == 0) return size_t{2} + bytes[1];
  if (more > 4) return SIZE_MAX;
  if (bytes.size() < 2 + more) return std::nullopt;
  return 2 + more + keyfile::big_endian(bytes.subspan(2, more));
}

// Each of these beginnings has a control character, so no text has one.
bool keyfile::is_der(ByteView bytes) {
  const auto has = [&](size_t at, std::string_view part) {
    return at <= bytes.size() && text::starts_with(text_of(bytes.subspan(at)), part);
  };
  const auto after_sequence = [&](size_t at) { return at + (has(at + 1, "\x81") ? 3 : has(at + 1, "\x82") ? 4 : 2); };
  const size_t first = after_sequence(0);
  const bool has_version = has(first, "\x02\x01\x00"sv) || has(first, "\x02\x01\x01");
  const bool has_algorithm = has(first, "0") && has(after_sequence(first), "\x06");
  return (has_version || has_algorithm) && has(0, "0");
}

Key keyfile::read_der(ByteView bytes, const PassphraseSource& passphrase) {
  Fields fields = contents_of(bytes);
  if (is_next(fields, integer)) return read_pkcs8(fields);
  const std::string_view algorithm = take_algorithm(fields);
  if (is_encryption(algorithm)) return read_pkcs8(contents_of(decrypt_pkcs8(bytes, passphrase)));
  const Curve curve = curve_identified_by(algorithm);
  Fields bits = take(fields, bit_string);
  bits.require(bits.take_public(1)[0] == 0 && fields.rest().empty());
  return bits.key(curve, false);
}

SecretBytes keyfile::write_der(const Key& key) {
  const ByteView identifier = bytes_of(curve_identifiers.at(static_cast<size_t>(key.curve)));
  const SecretBytes algorithm = element(sequence, {element(object_identifier, {identifier})});
  constexpr std::array<uint8_t, 1> zero{0};
  if (!key.is_secret) return element(sequence, {algorithm, element(bit_string, {zero, key.bytes})});
  return element(sequence,
                 {element(integer, {zero}), algorithm, element(octet_string, {element(octet_string, {key.bytes})})});
}

}  // namespace ellig
