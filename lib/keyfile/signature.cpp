// The DER form of an ECDSA signature, by OpenSSL.
#include <openssl/ec.h>
#include <openssl/err.h>

#include <new>

#include "ellig/keyfile.hpp"
#include "text/openssl.hpp"

namespace ellig {

using Signature = Owned<ECDSA_SIG, ECDSA_SIG_free>;

std::vector<uint8_t> signature_to_der(ByteView signature) {
  const int half = static_cast<int>(signature.size() / 2);
  Number r(BN_bin2bn(signature.data(), half, nullptr));
  Number s(BN_bin2bn(signature.data() + half, half, nullptr));
  const Signature pair(ECDSA_SIG_new());
  if (!r || !s || !pair) throw std::bad_alloc();
  ECDSA_SIG_set0(pair.get(), r.release(), s.release());
  uint8_t* encoded = nullptr;
  const int size = i2d_ECDSA_SIG(pair.get(), &encoded);
  const Allocated<uint8_t> owner(encoded);
  if (size <= 0) throw std::bad_alloc();
  return {encoded, encoded + size};
}

std::optional<std::vector<uint8_t>> signature_from_der(ByteView der, size_t size) {
  const uint8_t* cursor = der.data();
  const Signature pair(der.empty() ? nullptr : d2i_ECDSA_SIG(nullptr, &cursor, std::ssize(der)));
  if (!pair) {
    ERR_clear_error();
    return std::nullopt;
  }
  std::vector<uint8_t> signature(size);
  const int half = static_cast<int>(size / 2);
  const bool fits = BN_bn2binpad(ECDSA_SIG_get0_r(pair.get()), signature.data(), half) == half &&
                    BN_bn2binpad(ECDSA_SIG_get0_s(pair.get()), signature.data() + half, half) == half;
  return fits && std::ranges::equal(signature_to_der(signature), der) ? std::optional(signature) : std::nullopt;
}

}  // namespace ellig
