// Marks memory as secret or public for the constant-time checks, which treat a secret as uninitialised memory:
// valgrind and MemorySanitizer then report every branch and address that depends on one. In ordinary builds, nothing.
#pragma once

#include <cstddef>

#if defined(ELLIG_CT_VALGRIND)
#include <valgrind/memcheck.h>
#elif defined(ELLIG_CT_MSAN)
#include <sanitizer/msan_interface.h>
#endif

namespace ellig::ct {

inline void poison([[maybe_unused]] const void* data, [[maybe_unused]] size_t size) {
#if defined(ELLIG_CT_VALGRIND)
  VALGRIND_MAKE_MEM_UNDEFINED(data, size);
#elif defined(ELLIG_CT_MSAN)
  __msan_poison(data, size);
#endif
}

// Every call says why these bytes are public.
inline void unpoison([[maybe_unused]] const void* data, [[maybe_unused]] size_t size) {
#if defined(ELLIG_CT_VALGRIND)
  VALGRIND_MAKE_MEM_DEFINED(data, size);
#elif defined(ELLIG_CT_MSAN)
  __msan_unpoison(data, size);
#endif
}

}  // namespace ellig::ct
