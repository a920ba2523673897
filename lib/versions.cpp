#include "ellig/versions.hpp"

#include <openssl/crypto.h>
#include <sodium.h>

namespace ellig {

std::string_view sodium_version() { return sodium_version_string(); }

std::string_view openssl_version() { return OpenSSL_version(OPENSSL_VERSION_STRING); }

}  // namespace ellig
