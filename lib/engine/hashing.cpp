#include "engine/hashing.hpp"

#include <openssl/evp.h>
#include <sodium.h>

#include "core/hash/keccak.hpp"
#include "ellig/errors.hpp"
#include "ellig/secret.hpp"
#include "engine/bulk.hpp"

namespace ellig {
namespace {

class OpensslHash final : public StreamingHash {
 public:
  explicit OpensslHash(const EVP_MD* kind) { check(context_ && EVP_DigestInit_ex(context_.get(), kind, nullptr) == 1); }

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

// The hash of a sealed file's signature, whose data is often short. It is held back until it is known to be long.
class WaitingSha256 final : public StreamingHash {
 public:
  void update(ByteView bytes) override {
    if (!bulk_ && !repays_openssl(Bulk::stream, waiting_.size() + bytes.size())) {
      waiting_.insert(waiting_.end(), bytes.begin(), bytes.end());
      return;
    }
    if (!bulk_) bulk_.emplace(EVP_sha256()).update(waiting_);
    bulk_->update(bytes);
  }

  void finish(std::span<uint8_t> digest) override {
    if (bulk_) return bulk_->finish(digest);
    crypto_hash_sha256(digest.data(), waiting_.data(), waiting_.size());
  }

 private:
  SecretBytes waiting_;
  std::optional<OpensslHash> bulk_;
};

}  // namespace

std::unique_ptr<StreamingHash> StreamingHash::of(Hash hash) {
  switch (hash) {
    case Hash::sha256: return std::make_unique<WaitingSha256>();
    case Hash::sha512: return std::make_unique<OpensslHash>(EVP_sha512());
    case Hash::blake2s: return std::make_unique<OpensslHash>(EVP_blake2s256());
    default: return std::make_unique<KeccakHash>();
  }
}

}  // namespace ellig
