#include "seal/cipher.hpp"

#include <openssl/evp.h>
#include <sodium.h>

#include "ellig/seal.hpp"
#include "engine/bulk.hpp"
#include "text/openssl.hpp"

namespace ellig {
namespace {

class SodiumCipher : public ChunkCipher {
 public:
  explicit SodiumCipher(const Bytes32& key) : key_(key) {}

  void seal(const Nonce& nonce, ByteView front, std::span<uint8_t> chunk) override {
    std::ranges::copy(front, chunk.begin());
    crypto_aead_chacha20poly1305_ietf_encrypt(chunk.data(), nullptr, chunk.data(), chunk.size() - chunk_tag_size,
                                              nullptr, 0, nullptr, nonce.data(), key_.data());
  }

  bool open(const Nonce& nonce, ByteView chunk, std::span<uint8_t> plain) override {
    return crypto_aead_chacha20poly1305_ietf_decrypt(plain.data(), nullptr, nullptr, chunk.data(), chunk.size(),
                                                     nullptr, 0, nonce.data(), key_.data()) == 0;
  }

 private:
  const Bytes32& key_;
};

class OpenSslCipher : public ChunkCipher {
 public:
  explicit OpenSslCipher(const Bytes32& key) {
    check(context_ && EVP_EncryptInit_ex(context_.get(), EVP_chacha20_poly1305(), nullptr, key.data(), nullptr) == 1);
  }

  void seal(const Nonce& nonce, ByteView front, std::span<uint8_t> chunk) override {
    const auto rest = chunk.first(chunk.size() - chunk_tag_size).subspan(front.size());
    check(EVP_EncryptInit_ex(context_.get(), nullptr, nullptr, nullptr, nonce.data()) == 1);
    update(front, chunk);
    update(rest, rest);
    check(finish());
    pass_tag(EVP_CTRL_AEAD_GET_TAG, chunk.last<chunk_tag_size>());
  }

  bool open(const Nonce& nonce, ByteView chunk, std::span<uint8_t> plain) override {
    std::array<uint8_t, chunk_tag_size> tag;  // OpenSSL wants it writable
    std::ranges::copy(chunk.last(chunk_tag_size), tag.begin());
    check(EVP_DecryptInit_ex(context_.get(), nullptr, nullptr, nullptr, nonce.data()) == 1);
    update(chunk.first(plain.size()), plain);
    pass_tag(EVP_CTRL_AEAD_SET_TAG, tag);
    return finish();
  }

 private:
  static void check(bool succeeded) {
    if (succeeded) return;
    throw SystemError("OpenSSL could not run ChaCha20-Poly1305; it lacks that cipher if it is set to FIPS only");
  }

  void update(ByteView in, std::span<uint8_t> out) {
    if (in.empty()) return;  // OpenSSL would take a null pointer for the end of the message
    int written = 0;
    check(EVP_CipherUpdate(context_.get(), out.data(), &written, in.data(), static_cast<int>(in.size())) == 1);
  }

  void pass_tag(int which_way, std::span<uint8_t, chunk_tag_size> tag) {
    check(EVP_CIPHER_CTX_ctrl(context_.get(), which_way, chunk_tag_size, tag.data()) == 1);
  }

  bool finish() {
    uint8_t none = 0;  // a stream cipher holds no bytes back
    int written = 0;
    return EVP_CipherFinal_ex(context_.get(), &none, &written) == 1;
  }

  Owned<EVP_CIPHER_CTX, EVP_CIPHER_CTX_free> context_{EVP_CIPHER_CTX_new()};
};

}  // namespace

std::unique_ptr<ChunkCipher> ChunkCipher::make(const Bytes32& key, uint64_t first_index) {
  if (!repays_openssl(Bulk::cipher, first_index * sealed_chunk_size)) return std::make_unique<SodiumCipher>(key);
  return std::make_unique<OpenSslCipher>(key);
}

}  // namespace ellig
