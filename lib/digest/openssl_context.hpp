#pragma once

#include <openssl/crypto.h>

namespace ellig {

// A context of our own, to which the system's OpenSSL configuration does not apply. Short data never goes through it,
// so a configuration that lacks an algorithm, as a FIPS-only one does, would otherwise fail long data alone, half way.
inline OSSL_LIB_CTX* bulk_context() {
  static OSSL_LIB_CTX* const context = OSSL_LIB_CTX_new();
  return context;
}

}  // namespace ellig
