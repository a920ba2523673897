// What libsodium and OpenSSL take for the nearest job, for machines that lack the faster peers.
#include <openssl/evp.h>
#include <sodium.h>

#include <memory>
#include <vector>

#include "ellig/errors.hpp"
#include "ellig/types.hpp"
#include "timing.hpp"

namespace bench {
namespace {

using ellig::Bytes32;
using ellig::Bytes64;
using Key = std::shared_ptr<EVP_PKEY>;

void expect(bool success) {
  if (!success) throw ellig::SystemError("a baseline failed");
}

// One record's inputs. The seed is also the X25519 secret and the message.
struct Record {
  Bytes32 seed, peer, signer;
  Bytes64 signing_key, signature;
  Key openssl_secret, openssl_peer, openssl_signer;

  Record() {
    randombytes_buf(seed.data(), 32);
    crypto_scalarmult_base(peer.data(), seed.data());
    crypto_sign_seed_keypair(signer.data(), signing_key.data(), seed.data());
    crypto_sign_detached(signature.data(), nullptr, seed.data(), 32, signing_key.data());
    openssl_secret = {EVP_PKEY_new_raw_private_key(EVP_PKEY_X25519, nullptr, seed.data(), 32), EVP_PKEY_free};
    openssl_peer = {EVP_PKEY_new_raw_public_key(EVP_PKEY_X25519, nullptr, peer.data(), 32), EVP_PKEY_free};
    openssl_signer = {EVP_PKEY_new_raw_private_key(EVP_PKEY_ED25519, nullptr, seed.data(), 32), EVP_PKEY_free};
  }
};

bool openssl_derive(const Record& r, uint8_t* out) {
  const std::shared_ptr<EVP_PKEY_CTX> context(EVP_PKEY_CTX_new(r.openssl_secret.get(), nullptr), EVP_PKEY_CTX_free);
  size_t size = 32;
  return EVP_PKEY_derive_init(context.get()) == 1 &&
         EVP_PKEY_derive_set_peer(context.get(), r.openssl_peer.get()) == 1 &&
         EVP_PKEY_derive(context.get(), out, &size) == 1;
}

bool openssl_sign(const Record& r, uint8_t* out) {
  const std::shared_ptr<EVP_MD_CTX> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  size_t size = 64;
  return EVP_DigestSignInit(context.get(), nullptr, nullptr, nullptr, r.openssl_signer.get()) == 1 &&
         EVP_DigestSign(context.get(), out, &size, r.seed.data(), 32) == 1;
}

bool openssl_verify(const Record& r, uint8_t* /*out*/) {
  const std::shared_ptr<EVP_MD_CTX> context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  return EVP_DigestVerifyInit(context.get(), nullptr, nullptr, nullptr, r.openssl_signer.get()) == 1 &&
         EVP_DigestVerify(context.get(), r.signature.data(), 64, r.seed.data(), 32) == 1;
}

bool sodium_map(const Record& r, uint8_t* out) { return crypto_core_ed25519_from_uniform(out, r.seed.data()) == 0; }
bool sodium_keygen(const Record& r, uint8_t* out) { return crypto_scalarmult_base(out, r.seed.data()) == 0; }
bool sodium_derive(const Record& r, uint8_t* out) { return crypto_scalarmult(out, r.seed.data(), r.peer.data()) == 0; }
bool sodium_sign(const Record& r, uint8_t* out) {
  return crypto_sign_detached(out, nullptr, r.seed.data(), 32, r.signing_key.data()) == 0;
}
bool sodium_verify(const Record& r, uint8_t* /*out*/) {
  return crypto_sign_verify_detached(r.signature.data(), r.seed.data(), 32, r.signer.data()) == 0;
}

struct Baseline {
  std::string_view name;
  bool (*operation)(const Record&, uint8_t*);
};

constexpr Baseline baselines[]{
    {"sodium-from-uniform", sodium_map},      {"sodium-x25519-base", sodium_keygen},
    {"sodium-x25519", sodium_derive},         {"sodium-ed25519-sign", sodium_sign},
    {"sodium-ed25519-verify", sodium_verify}, {"openssl-x25519", openssl_derive},
    {"openssl-ed25519-sign", openssl_sign},   {"openssl-ed25519-verify", openssl_verify},
};

}  // namespace

std::optional<double> time_baseline(std::string_view name) {
  for (const Baseline& baseline : baselines) {
    if (baseline.name != name) continue;
    expect(sodium_init() >= 0);
    const std::vector<Record> records(items);
    Bytes64 out;
    return best_time([&](size_t i) { expect(baseline.operation(records[i], out.data())); });
  }
  return std::nullopt;
}

}  // namespace bench
