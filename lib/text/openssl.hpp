// Ownership of OpenSSL's objects.
#pragma once

#include <openssl/bn.h>
#include <openssl/crypto.h>

#include <memory>

namespace ellig {

template <auto release>
struct ReleasedBy {
  void operator()(auto* object) const { release(object); }
};

template <class T, auto release>
using Owned = std::unique_ptr<T, ReleasedBy<release>>;

using Number = Owned<BIGNUM, BN_free>;

inline void release_allocated(void* memory) { OPENSSL_free(memory); }

template <class T>
using Allocated = Owned<T, release_allocated>;

}  // namespace ellig
