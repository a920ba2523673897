// Keys with a passphrase. OpenSSL does encrypted PKCS#8 and the older encrypted PEM, which have many variants.
#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/pkcs12.h>
#include <openssl/x509.h>

#include "ellig/random.hpp"
#include "keyfile/der.hpp"
#include "text/openssl.hpp"

namespace ellig::keyfile {
namespace {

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

// Only padding protects the ciphertext, so one wrong passphrase in 256 gives some plaintext. This empties that.
SecretBytes if_der(SecretBytes plain) {
  ERR_clear_error();
  if (!begins_der(text_of(plain)) || der_element_size(plain) != plain.size()) plain.clear();
  return plain;
}

// What follows the salt in RFC 7914's parameters.
void limit_scrypt(Fields parameters) {
  constexpr uint64_t most_memory = 32, most_work = uint64_t{1} << 27U;  // the first is OpenSSL's, in MiB
  const auto take_factor = [&] { return std::min(der::take_count(parameters), most_work + 1); };
  const uint64_t n = take_factor(), r = take_factor(), p = take_factor();
  limit_work("for scrypt's N*r*p", std::min(n * r, most_work + 1) * p, most_work);
  limit_work("MiB for scrypt", (128 * r * (n + p + 2) + 0xfffff) >> 20U, most_memory);
}

// Every scheme's parameters begin with a salt and then a count, but those of PBES2 name a derivation that has them.
void limit_derivation(Fields algorithm) {
  using namespace der;
  constexpr uint64_t most_rounds = 100'000'000;
  constexpr std::string_view scrypt = "\x2b\x06\x01\x04\x01\xda\x47\x04\x0b";
  std::string_view identifier = take_identifier(algorithm);
  Fields parameters = take(algorithm, sequence);
  if (is_next(parameters, sequence)) {
    Fields derivation = take(parameters, sequence);
    identifier = take_identifier(derivation);
    parameters = take(derivation, sequence);
  }
  take_octets(parameters);
  if (identifier == scrypt) return limit_scrypt(parameters);
  limit_work("rounds", take_count(parameters), most_rounds);
}

}  // namespace

void require_passphrase(const KeyReader& reader) {
  if (!reader.passphrase) throw KeyError("this is a secret key, which has a passphrase", Cause::locked);
}

SecretBytes unlock(const KeyReader& reader, const std::function<SecretBytes(std::string_view)>& decrypt) {
  require_passphrase(reader);
  for (const SecretText& form : text::unicode_forms_vartime(text_of(reader.passphrase()))) {
    if (SecretBytes plain = decrypt(text_of(form)); !plain.empty()) return plain;
  }
  throw KeyError(
      "wrong passphrase, or the key is damaged; spaces count as part of a passphrase, and a final CR does not");
}

void limit_work(std::string_view what, uint64_t asked, uint64_t limit) {
  if (asked <= limit) return;
  throw KeyError("the encrypted key asks for more than " + std::to_string(limit) + " " + std::string(what) +
                 ", which is ellig's limit; it may be damaged");
}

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

SecretBytes decrypt_pkcs8(ByteView der, const KeyReader& reader) {
  const uint8_t* cursor = der.data();
  const Owned<X509_SIG, X509_SIG_free> encrypted(d2i_X509_SIG(nullptr, &cursor, std::ssize(der)));
  if (!encrypted) throw KeyError("the encrypted key is damaged");
  require_passphrase(reader);
  Fields fields = der::contents_of(der);
  limit_derivation(der::take(fields, der::sequence));
  const X509_ALGOR* algorithm = nullptr;
  const ASN1_OCTET_STRING* octets = nullptr;
  X509_SIG_get0(encrypted.get(), &algorithm, &octets);
  const ByteView ciphertext(ASN1_STRING_get0_data(octets), static_cast<size_t>(ASN1_STRING_length(octets)));
  return unlock(reader, [&](std::string_view passphrase) {
    return if_der(run_cipher(algorithm, passphrase, ciphertext, Direction::decrypt));
  });
}

SecretBytes decrypt_pem(std::string headers, ByteView body, const KeyReader& reader) {
  EVP_CIPHER_INFO cipher;
  if (PEM_get_EVP_CIPHER_INFO(headers.data(), &cipher) != 1 || body.empty()) {
    throw KeyError("the encrypted key is damaged, or uses an obsolete cipher");
  }
  return unlock(reader, [&](std::string_view words) {
    const auto supply = [](char* buffer, int room, int /*is_new*/, void* source) {
      return static_cast<int>(static_cast<std::string_view*>(source)->copy(buffer, static_cast<size_t>(room)));
    };
    SecretBytes plain(body.begin(), body.end());
    long size = std::ssize(plain);
    plain.resize(PEM_do_header(&cipher, plain.data(), &size, supply, &words) == 1 ? static_cast<size_t>(size) : 0);
    return if_der(std::move(plain));
  });
}

}  // namespace ellig::keyfile
