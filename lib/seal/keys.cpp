// From a header and one side's secret to the key of a sealed file.
#include <openssl/core_names.h>
#include <openssl/kdf.h>
#include <openssl/params.h>

#include <memory>
#include <string>

#include "ellig/engine.hpp"
#include "ellig/seal.hpp"

namespace ellig {
namespace {

// An ed25519 key is converted, so that a file does not depend on which spelling of the key its sender had.
Curve exchange_curve(Curve curve) { return is_25519(curve) ? Curve::curve25519 : curve; }

OSSL_PARAM octets(const char* name, ByteView bytes) {
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-const-cast): OpenSSL only reads them
  return OSSL_PARAM_construct_octet_string(name, const_cast<uint8_t*>(bytes.data()), bytes.size());
}

Secret<Bytes32> hkdf_sha256(ByteView secret, ByteView salt, ByteView info) {
  const std::unique_ptr<EVP_KDF, decltype(&EVP_KDF_free)> hkdf(EVP_KDF_fetch(nullptr, "HKDF", nullptr), EVP_KDF_free);
  const std::unique_ptr<EVP_KDF_CTX, decltype(&EVP_KDF_CTX_free)> context(EVP_KDF_CTX_new(hkdf.get()),
                                                                          EVP_KDF_CTX_free);
  std::string digest = "SHA256";
  const std::array parameters{OSSL_PARAM_construct_utf8_string(OSSL_KDF_PARAM_DIGEST, digest.data(), 0),
                              octets(OSSL_KDF_PARAM_KEY, secret), octets(OSSL_KDF_PARAM_SALT, salt),
                              octets(OSSL_KDF_PARAM_INFO, info), OSSL_PARAM_construct_end()};
  Secret<Bytes32> key;
  if (!context || EVP_KDF_derive(context.get(), key.data(), key.size(), parameters.data()) != 1) {
    throw SystemError("OpenSSL could not run HKDF-SHA-256");
  }
  return key;
}

// Nothing if `peer` is no public key. The salt holds the header as it was written, padding bits and all, so no other
// encoding of the same ephemeral key opens the file.
std::optional<Secret<Bytes32>> file_key(Engine& engine, const Bytes32& secret, const Bytes32& peer, ByteView header,
                                        const Bytes32& recipient) {
  Secret<Bytes32> shared;
  Status status{};
  engine.derive(secret, {&peer, 1}, as_writable_records<32>(shared), {&status, 1});
  if (status != Status::ok) return std::nullopt;

  std::vector<uint8_t> salt(header.begin(), header.end());
  salt.insert(salt.end(), recipient.begin(), recipient.end());
  const std::string info = "ellig seal v1 " + std::string(name(engine.curve()));
  return hkdf_sha256(shared, salt, bytes_of(info));
}

Bytes32 exchange_key(Curve curve, const Bytes32& key, std::string_view kernel) {
  Status status{};
  Engine(curve, kernel).check_keys({&key, 1}, {&status, 1});
  if (status != Status::ok) throw InputError("the recipient is no public key");
  return curve == Curve::ed25519 ? curve25519_public_from_ed25519(key) : key;
}

Secret<Bytes32> exchange_secret(Curve curve, const Bytes32& secret) {
  Secret<Bytes32> converted = secret;
  if (curve == Curve::ed25519) curve25519_secret_from_ed25519(secret, converted);
  return converted;
}

}  // namespace

Sealer::Sealer(Curve curve, const Bytes32& recipient, std::string_view kernel, Random random)
    : header_(sealed_header_size(curve)) {
  const Bytes32 peer = exchange_key(curve, recipient, kernel);
  Engine engine(exchange_curve(curve), kernel, std::move(random));
  Secret<Bytes32> ephemeral_secret;
  Bytes32 ephemeral_key{};
  engine.keygen(as_writable_records<32>(ephemeral_secret), {&ephemeral_key, 1}, header_);
  key_ = file_key(engine, ephemeral_secret, peer, header_, peer).value();
}

std::optional<Opener> Opener::from_header(Curve curve, const Bytes32& secret, ByteView header,
                                          std::string_view kernel) {
  if (header.size() != sealed_header_size(curve)) return std::nullopt;
  Engine engine(exchange_curve(curve), kernel);
  const Secret<Bytes32> own_secret = exchange_secret(curve, secret);
  Bytes32 own_key{};
  Status status{};  // if the secret is bad, the key exchange throws
  engine.pubkey(as_records<32>(own_secret), {&own_key, 1}, {&status, 1});

  Bytes32 ephemeral_key{};
  engine.decode(header, header.size(), {&ephemeral_key, 1});
  const auto key = file_key(engine, own_secret, ephemeral_key, header, own_key);
  if (!key) return std::nullopt;
  return Opener(*key);
}

}  // namespace ellig
