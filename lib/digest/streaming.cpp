// The hashes of long messages, which OpenSSL computes several times as fast as one lane of a kernel does.
#include <openssl/evp.h>
#include <openssl/sha.h>

#include "core/hash/keccak.hpp"
#include "digest/openssl_context.hpp"
#include "ellig/errors.hpp"
#include "ellig/secret.hpp"
#include "engine/hashing.hpp"

namespace ellig {
namespace {

class OpensslHash final : public StreamingHash {
 public:
  explicit OpensslHash(const char* name) {
    const std::unique_ptr<EVP_MD, decltype(&EVP_MD_free)> kind(EVP_MD_fetch(bulk_context(), name, nullptr),
                                                               EVP_MD_free);
    check(kind && context_ && EVP_DigestInit_ex(context_.get(), kind.get(), nullptr) == 1);
  }

  void update(ByteView bytes) override { check(EVP_DigestUpdate(context_.get(), bytes.data(), bytes.size()) == 1); }
  void finish(std::span<uint8_t> digest) override {
    check(EVP_DigestFinal_ex(context_.get(), digest.data(), nullptr) == 1);
  }

 private:
  static void check(bool succeeded) {
    if (!succeeded) throw SystemError("OpenSSL could not compute a hash");
  }

  std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)> context_{EVP_MD_CTX_new(), EVP_MD_CTX_free};
};

// OpenSSL 3.0 has only SHA-3's padding.
class KeccakHash final : public StreamingHash {
 public:
  void update(ByteView bytes) override {
    while (!bytes.empty()) {
      const size_t taken = std::min(bytes.size(), block_.size() - used_);
      std::copy_n(bytes.begin(), taken, &block_[used_]);
      bytes = bytes.subspan(taken);
      used_ = (used_ + taken) % block_.size();
      if (used_ == 0) absorb();
    }
  }

  void finish(std::span<uint8_t> digest) override {
    Keccak256::pad(block_, 0, used_);
    absorb();
    store_natural(digest.data(), slice<4>(Natural<25>(state_)));
  }

 private:
  void absorb() {
    Keccak256::compress<uint64_t>(state_, load_natural<17>(block_.data()), 0, 0);
    block_.fill(0);
  }

  Secret<Natural<25>> state_;
  Secret<std::array<uint8_t, Keccak256::block_size>> block_;
  size_t used_ = 0;
};

// A sealed file's signature hashes its data with this, however short. OpenSSL's direct functions run the same code as
// its EVP interface does, but without the 2 ms that EVP takes to start, which would double a short run.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
class Sha256Stream final : public StreamingHash {
 public:
  Sha256Stream() { SHA256_Init(&state_); }

  void update(ByteView bytes) override { SHA256_Update(&state_, bytes.data(), bytes.size()); }
  void finish(std::span<uint8_t> digest) override { SHA256_Final(digest.data(), &state_); }

 private:
  Secret<SHA256_CTX> state_;
};
#pragma GCC diagnostic pop

}  // namespace

std::unique_ptr<StreamingHash> StreamingHash::of(Hash hash) {
  switch (hash) {
    case Hash::sha256: return std::make_unique<Sha256Stream>();
    case Hash::sha512: return std::make_unique<OpensslHash>("SHA2-512");
    case Hash::blake2s: return std::make_unique<OpensslHash>("BLAKE2S-256");
    default: return std::make_unique<KeccakHash>();
  }
}

}  // namespace ellig
