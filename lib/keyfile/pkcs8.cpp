// PKCS#8 and SubjectPublicKeyInfo, laid out as in RFC 8410 or, on a named curve, as in RFC 5480 and RFC 5915.
// OpenSSL's decoders would take milliseconds to start, and know only some of our curves.
#include <openssl/objects.h>

#include "keyfile/der.hpp"
#include "text/openssl.hpp"

namespace ellig::keyfile {
namespace {

using namespace std::string_view_literals;
using namespace der;

constexpr std::string_view ec_public_key = "\x2a\x86\x48\xce\x3d\x02\x01";

// OpenSSL knows the names of most algorithms and curves, and gives the numbers of the rest.
[[noreturn]] void refuse_identifier(std::string_view identifier) {
  const SecretBytes encoded = element(object_identifier, {bytes_of(identifier)});
  const uint8_t* cursor = encoded.data();
  const Owned<ASN1_OBJECT, ASN1_OBJECT_free> object(d2i_ASN1_OBJECT(nullptr, &cursor, std::ssize(encoded)));
  std::array<char, 64> name{};
  if (!object || OBJ_obj2txt(name.data(), name.size(), object.get(), 0) <= 0) throw KeyError(damaged);
  refuse_unsupported(OBJ_obj2nid(object.get()) == NID_rsaEncryption ? "an RSA key"
                                                                    : "a key of type " + std::string(name.data()));
}

const Suite* take_named_curve(Fields& parameters, const KeyReader& reader) {
  if (is_next(parameters, sequence)) {
    throw KeyError(
        "this EC key has explicit curve parameters, which ellig does not read; name its curve with "
        "'openssl pkey -ec_param_enc named_curve -in FILE' (and -pubin, for a public key)",
        Cause::unusable);
  }
  const std::string_view identifier = take_identifier(parameters);
  const Suite* suite = suite_with(reader, &KeyFileNames::named_curve, identifier);
  if (suite == nullptr) refuse_identifier(identifier);
  parameters.require_end();
  return suite;
}

const Suite* take_algorithm(Fields& fields, const KeyReader& reader) {
  Fields algorithm = take(fields, sequence);
  const std::string_view identifier = take_identifier(algorithm);
  if (identifier == ec_public_key) return take_named_curve(algorithm, reader);
  const Suite* suite = suite_with(reader, &KeyFileNames::algorithm, identifier);
  if (suite == nullptr) refuse_identifier(identifier);
  if (is_next(algorithm, null)) take(algorithm, null).require_end();  // RFC 8410 forbids it, but Java 11 writes it
  algorithm.require_end();
  return suite;
}

bool is_on_named_curve(const Key& key) { return !key.suite->key_files.named_curve.empty(); }

void take_key_bits(Fields& fields, Key& key, Tag tag = bit_string) {
  const std::vector earlier = std::move(key.public_key);
  set_public_key(key, take_public_bits(fields, tag));
  // X9.62's hybrid form is the uncompressed one, with y's parity in its first byte too.
  std::vector<uint8_t>& point = key.public_key;
  const bool is_long = is_on_named_curve(key) && key.encoding == Encoding::uncompressed;
  if (is_long && point.front() == 6 + point.back() % 2) point.front() = 4;
  fields.require(earlier.size() != point.size() || earlier == point);
}

void take_wrapped_public_key(Fields& fields, Key& key) {
  if (!is_next(fields, explicit_1)) return;
  Fields wrapped = take(fields, explicit_1);
  take_key_bits(wrapped, key);
  wrapped.require_end();
}

// What follows the version of an ECPrivateKey. `suite` is null unless a PKCS#8 wrapper has named it.
Key read_ec_secret(Fields fields, const Suite* suite, const KeyReader& reader) {
  const SecretBytes scalar = take_octets(fields);
  if (is_next(fields, explicit_0)) {
    Fields parameters = take(fields, explicit_0);
    const Suite* named = take_named_curve(parameters, reader);
    if (suite != nullptr && suite != named) throw KeyError("the key is damaged: it names two curves");
    suite = named;
  }
  if (suite == nullptr) throw KeyError("the EC key does not name its curve");
  Key key{.suite = suite, .secret = secret_from_integer(*suite, scalar)};
  take_wrapped_public_key(fields, key);
  fields.require_end();
  return key;
}

bool may_have_expansion(const Key& key) { return key.suite->kem && key.suite->kem->expansion_size > 0; }

// ML-KEM's secret is a choice of its seed, FIPS 203's expansion of that, or both.
void take_seed(Fields& fields, Key& key) {
  const size_t expansion_size = key.suite->kem->expansion_size;
  if (fields.rest().size() == expansion_size ||
      (fields.rest().size() > expansion_size && is_next(fields, octet_string))) {
    throw KeyError(
        "this ML-KEM key holds only its expanded form, and ellig needs its seed, which cannot be worked out "
        "from that; export it again with the seed, or make a new key",
        Cause::unusable);
  }
  if (!is_next(fields, sequence)) {
    // BouncyCastle 1.79 tags the seed as a plain OCTET STRING.
    key.secret =
        secret_from_bytes(*key.suite, take(fields, is_next(fields, octet_string) ? octet_string : implicit_0).rest());
    return;
  }
  Fields both = take(fields, sequence);
  key.secret = secret_from_bytes(*key.suite, take_octets(both));
  key.expansion = take_octets(both);
  both.require(key.expansion.size() == expansion_size);
  both.require_end();
}

// What follows the version of a PrivateKeyInfo, or of RFC 5958's OneAsymmetricKey.
Key read_pkcs8(Fields fields, const KeyReader& reader) {
  Key key{.suite = take_algorithm(fields, reader)};
  const SecretBytes octets = take_octets(fields);
  if (is_on_named_curve(key)) {
    Fields inner = contents_of(octets);
    take(inner, integer);
    key = read_ec_secret(inner, key.suite, reader);
  } else if (octets.size() == key.suite->secret_size) {  // as X-Wing's is, and as Java 11 writes X25519
    key.secret = SecretKey(octets);
  } else {
    Fields inner(octets, damaged);
    if (may_have_expansion(key)) {
      take_seed(inner, key);
    } else {
      key.secret = secret_from_bytes(*key.suite, take_octets(inner));
    }
    inner.require_end();
  }
  if (is_next(fields, explicit_0)) take(fields, explicit_0);  // attributes
  if (is_next(fields, implicit_1)) take_key_bits(fields, key, implicit_1);
  take_wrapped_public_key(fields, key);  // as some libraries misread the RFC
  return key;
}

Key read_secret(Fields fields, const KeyReader& reader) {
  const bool is_pkcs12 = take_count(fields) == 3;  // the version
  if (is_pkcs12) throw KeyError("this is a PKCS#12 file; take its key out with 'openssl pkcs12 -nocerts -in FILE'");
  if (is_next(fields, integer)) refuse_unsupported("an RSA key or a DSA key");
  return is_next(fields, sequence) ? read_pkcs8(fields, reader) : read_ec_secret(fields, nullptr, reader);
}

Key read_public(Fields fields, const KeyReader& reader) {
  Key key{.suite = take_algorithm(fields, reader)};
  take_key_bits(fields, key);
  fields.require_end();
  return key;
}

SecretBytes algorithm_of(const Key& key) {
  const auto identifier = [](std::string_view contents) { return element(object_identifier, {bytes_of(contents)}); };
  const KeyFileNames& names = key.suite->key_files;
  if (is_on_named_curve(key)) return element(sequence, {identifier(ec_public_key), identifier(names.named_curve)});
  return element(sequence, {identifier(names.algorithm)});
}

SecretBytes bits_of(ByteView bytes) { return element(bit_string, {bytes_of("\0"sv), bytes}); }

// RFC 5915 asks for the public key too, and some readers insist on it.
SecretBytes ec_secret_of(const Key& key) {
  return element(sequence, {element(integer, {bytes_of("\1")}), element(octet_string, {*key.secret}),
                            element(explicit_1, {bits_of(key.public_key)})});
}

SecretBytes secret_of(const Key& key) {
  if (is_on_named_curve(key)) return ec_secret_of(key);
  if (may_have_expansion(key)) return element(implicit_0, {*key.secret});
  return key.suite->kem ? SecretBytes(*key.secret) : element(octet_string, {*key.secret});
}

}  // namespace

Key read_der(ByteView bytes, const KeyReader& reader) {
  const Fields fields = contents_of(bytes);
  if (is_next(fields, integer)) return read_secret(fields, reader);
  Fields ahead = fields;
  Fields first = take(ahead, sequence);
  if (!is_next(first, object_identifier)) return read_public(contents_of(certified_key(bytes)), reader);
  const std::string_view identifier = take_identifier(first);
  if (!identifier.starts_with(pkcs5) && !identifier.starts_with(pkcs12)) return read_public(fields, reader);
  return read_secret(contents_of(decrypt_pkcs8(bytes, reader)), reader);
}

std::optional<Encoding> der_encoding(const Suite& suite) {
  const KeyFileNames& names = suite.key_files;
  return names.named_curve.empty() ? only_if(!names.algorithm.empty(), Encoding::standard) : Encoding::uncompressed;
}

SecretBytes write_der(const Key& key, std::string_view passphrase) {
  if (!key.secret) return element(sequence, {algorithm_of(key), bits_of(key.public_key)});
  const SecretBytes version = element(integer, {bytes_of("\0"sv)});
  const SecretBytes plain = element(sequence, {version, algorithm_of(key), element(octet_string, {secret_of(key)})});
  return passphrase.empty() ? plain : encrypt_pkcs8(plain, passphrase);
}

}  // namespace ellig::keyfile
