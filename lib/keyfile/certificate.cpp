// X.509, by OpenSSL. A certificate is only a container here: its signature, dates and uses are not checked.
#include <openssl/err.h>
#include <openssl/x509.h>

#include "keyfile/formats.hpp"
#include "text/openssl.hpp"

namespace ellig::keyfile {

std::vector<uint8_t> certified_key(ByteView der) {
  declassify_bytes(der.data(), der.size());  // a certificate is public
  const uint8_t* cursor = der.data();
  const Owned<X509, X509_free> certificate(d2i_X509(nullptr, &cursor, std::ssize(der)));
  uint8_t* encoded = nullptr;
  const int size = certificate ? i2d_X509_PUBKEY(X509_get_X509_PUBKEY(certificate.get()), &encoded) : 0;
  const Allocated<uint8_t> owner(encoded);
  ERR_clear_error();
  if (size <= 0) throw KeyError("this is neither a key nor a whole X.509 certificate");
  return {encoded, encoded + size};
}

}  // namespace ellig::keyfile
