// Encrypted PKCS#8, and the older encrypted PEM, by OpenSSL, which knows their many ciphers and key derivations.
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/pkcs12.h>
#include <openssl/x509.h>

#include "ellig/random.hpp"
#include "keyfile/der.hpp"
#include "text/openssl.hpp"

namespace ellig::keyfile {
namespace {

enum class Direction : uint8_t { decrypt = 0, encrypt = 1 };

// Empty if it fails.
SecretBytes run_cipher(const X509_ALGOR* algorithm, std::string_view passphrase, ByteView in, Direction direction) {
  uint8_t* out = nullptr;
  int size = 0;
  if (PKCS12_pbe_crypt(algorithm, passphrase.empty() ? "" : passphrase.data(), static_cast<int>(passphrase.size()),
                       in.data(), static_cast<int>(in.size()), &out, &size, static_cast<int>(direction)) == nullptr) {
    return {};
  }
  SecretBytes result(out, out + size);
  OPENSSL_clear_free(out, result.size());
  return result;
}

SecretBytes unlock(const Reading& reading, const std::function<SecretBytes(const SecretText&)>& decrypt) {
  // Only padding protects the ciphertext, so one wrong passphrase in 256 gives some plaintext.
  const auto is_key = [](ByteView plain) {
    ERR_clear_error();
    return is_der(plain) && der_element_size(plain) == plain.size();
  };
  SecretText passphrase = reading.passphrase();
  if (SecretBytes plain = decrypt(passphrase); is_key(plain)) return plain;
  passphrase.push_back('\r');
  if (is_key(decrypt(passphrase))) {
    throw Refusal(Cause::wrong_passphrase,
                  "wrong passphrase: the key's ends in a carriage return, which OpenSSL keeps from a file with CRLF "
                  "line ends and ellig drops; set a new one with 'openssl pkey -in KEY -passin file:FILE -aes256'");
  }
  throw Refusal(Cause::wrong_passphrase, "wrong passphrase, or the key is damaged or uses an obsolete cipher");
}

}  // namespace

SecretBytes encrypt_pkcs8(ByteView der, std::string_view passphrase) {
  constexpr int rounds = 1'000'000;
  std::array<uint8_t, 16> salt, iv;
  Random random;
  random.fill(salt);
  random.fill(iv);
  const Owned<X509_ALGOR, X509_ALGOR_free> algorithm(
      PKCS5_pbe2_set_iv(EVP_aes_256_cbc(), rounds, salt.data(), sizeof salt, iv.data(), NID_hmacWithSHA256));
  uint8_t* encoded = nullptr;
  const int size = algorithm ? i2d_X509_ALGOR(algorithm.get(), &encoded) : 0;
  const Allocated<uint8_t> owner(encoded);
  const SecretBytes ciphertext =
      size > 0 ? run_cipher(algorithm.get(), passphrase, der, Direction::encrypt) : SecretBytes{};
  if (ciphertext.empty()) throw SystemError("OpenSSL could not encrypt the key");
  return der::element(der::sequence, {{encoded, encoded + size}, der::element(der::octet_string, {ciphertext})});
}

SecretBytes decrypt_pkcs8(ByteView der, const Reading& reading) {
  const uint8_t* cursor = der.data();
  const Owned<X509_SIG, X509_SIG_free> encrypted(d2i_X509_SIG(nullptr, &cursor, std::ssize(der)));
  if (!encrypted) throw Refusal(Cause::damaged, "the encrypted key is damaged");
  const X509_ALGOR* algorithm = nullptr;
  const ASN1_OCTET_STRING* octets = nullptr;
  X509_SIG_get0(encrypted.get(), &algorithm, &octets);
  const ByteView ciphertext(ASN1_STRING_get0_data(octets), static_cast<size_t>(ASN1_STRING_length(octets)));
  return unlock(reading, [&](const SecretText& passphrase) {
    return run_cipher(algorithm, text_of(passphrase), ciphertext, Direction::decrypt);
  });
}

SecretBytes decrypt_pem(std::string headers, ByteView body, const Reading& reading) {
  EVP_CIPHER_INFO cipher;
  if (PEM_get_EVP_CIPHER_INFO(headers.data(), &cipher) != 1 || body.empty()) {
    throw Refusal(Cause::damaged, "the encrypted key is damaged, or uses an obsolete cipher");
  }
  return unlock(reading, [&](const SecretText& passphrase) {
    std::string_view words = text_of(passphrase);
    const auto supply = [](char* buffer, int room, int /*is_new*/, void* source) {
      return static_cast<int>(static_cast<std::string_view*>(source)->copy(buffer, static_cast<size_t>(room)));
    };
    SecretBytes plain(body.begin(), body.end());
    long size = std::ssize(plain);
    plain.resize(PEM_do_header(&cipher, plain.data(), &size, supply, &words) == 1 ? static_cast<size_t>(size) : 0);
    return plain;
  });
}

}  // namespace ellig::keyfile
