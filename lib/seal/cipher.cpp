// Two libraries provide the cipher, because either alone would be much slower. OpenSSL is twice as fast on long data,
// but takes longer to start than libsodium needs for the first few MiB.
#include "seal/cipher.hpp"

#include <openssl/evp.h>
#include <sodium.h>

#include "digest/openssl_context.hpp"
#include "ellig/seal.hpp"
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

const EVP_CIPHER* openssl_cipher() {
  static const EVP_CIPHER* const cipher = EVP_CIPHER_fetch(bulk_context(), "ChaCha20-Poly1305", nullptr);
  return cipher;
}

class OpenSslCipher : public ChunkCipher {
 public:
  explicit OpenSslCipher(const Bytes32& key) {
    check(context_ && EVP_EncryptInit_ex(context_.get(), openssl_cipher(), nullptr, key.data(), nullptr) == 1);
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
    if (!succeeded) throw SystemError("OpenSSL could not run ChaCha20-Poly1305");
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
  if (first_index < first_openssl_chunk) return std::make_unique<SodiumCipher>(key);
  return std::make_unique<OpenSslCipher>(key);
}

// RFC 8439, section 2.8: the tag is Poly1305 of the ciphertext, zeros up to a multiple of 16 bytes, and the sizes of
// the associated data and the ciphertext in 8 bytes each. One state absorbs the ciphertext a byte at a time, and a copy
// of it is finished at each size. Those tags are secret, since each would authenticate a chunk that nobody sealed.
std::optional<size_t> authentic_size(const Bytes32& key, const ChunkCipher::Nonce& nonce, ByteView bytes,
                                     size_t least) {
  if (bytes.size() < least) return std::nullopt;
  Secret<Bytes32> one_time_key;
  crypto_stream_chacha20_ietf(one_time_key.data(), one_time_key.size(), nonce.data(), key.data());
  Secret<crypto_onetimeauth_poly1305_state> running, copy;
  crypto_onetimeauth_poly1305_init(&running, one_time_key.data());
  crypto_onetimeauth_poly1305_update(&running, bytes.data(), least - chunk_tag_size);

  Secret<std::array<uint8_t, chunk_tag_size>> tag;
  std::array<uint8_t, 32> trailer{};  // 16 zeros to pad with, and the two sizes
  for (size_t size = least - chunk_tag_size; size + chunk_tag_size <= bytes.size(); ++size) {
    for (size_t i = 0; i < 8; ++i) trailer[24 + i] = static_cast<uint8_t>(uint64_t{size} >> (8 * i));
    const ByteView rest = ByteView(trailer).last((16 - size % 16) % 16 + 16);
    copy = running;
    crypto_onetimeauth_poly1305_update(&copy, rest.data(), rest.size());
    crypto_onetimeauth_poly1305_final(&copy, tag.data());
    // Where a chunk ends is public, like the length of any other sealed file.
    if (declassify(crypto_verify_16(tag.data(), &bytes[size])) == 0) return size + chunk_tag_size;
    crypto_onetimeauth_poly1305_update(&running, &bytes[size], 1);
  }
  return std::nullopt;
}

}  // namespace ellig
