#include "ellig/secret.hpp"

#include <sodium.h>

#include "core/ct/poison.hpp"

namespace ellig {

void wipe(void* data, size_t size) { sodium_memzero(data, size); }

void declassify_bytes(const void* data, size_t size) { ct::unpoison(data, size); }

}  // namespace ellig
