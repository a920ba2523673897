// Encrypted PKCS#8, by OpenSSL, which knows its many ciphers and key derivations.
#include <openssl/err.h>
#include <openssl/pkcs12.h>
#include <openssl/x509.h>

#include <memory>

#include "keyfile/formats.hpp"

namespace ellig::keyfile {

SecretBytes decrypt_pkcs8(ByteView der, const PassphraseSource& passphrase) {
  const uint8_t* cursor = der.data();
  const std::unique_ptr<X509_SIG, decltype(&X509_SIG_free)> encrypted(
      d2i_X509_SIG(nullptr, &cursor, static_cast<long>(der.size())), X509_SIG_free);
  if (!encrypted) throw InputError("the encrypted key is damaged");
  const X509_ALGOR* algorithm = nullptr;
  const ASN1_OCTET_STRING* ciphertext = nullptr;
  X509_SIG_get0(encrypted.get(), &algorithm, &ciphertext);

  const SecretText words = passphrase();
  uint8_t* plaintext = nullptr;
  int size = 0;
  SecretBytes plain;
  if (PKCS12_pbe_crypt(algorithm, words.empty() ? "" : words.data(), static_cast<int>(words.size()),
                       ASN1_STRING_get0_data(ciphertext), ASN1_STRING_length(ciphertext), &plaintext, &size,
                       0) != nullptr) {
    plain.assign(plaintext, plaintext + size);
    OPENSSL_clear_free(plaintext, plain.size());
  }
  ERR_clear_error();
  // Only padding protects the ciphertext, so one wrong passphrase in 256 gets this far.
  if (!is_der(plain) || der_element_size(plain) != plain.size()) {
    throw InputError("wrong passphrase, or the key is damaged or uses an obsolete cipher");
  }
  return plain;
}

}  // namespace ellig::keyfile
