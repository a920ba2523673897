// Marks data as secret or as public, for the checks that no secret decides a branch or an address.
//
// Valgrind and MemorySanitizer each need a build of their own, in which a secret is uninitialised memory. The tracer in
// tests/ct checks the very code that is released. So in an ordinary x86-64 build a mark is one no-op instruction, whose
// operand tells the tracer what is marked. On other processors a mark is nothing.
#pragma once

#include <cstddef>
#include <cstdint>

#if defined(ELLIG_CT_VALGRIND)
#include <valgrind/memcheck.h>
#elif defined(ELLIG_CT_MSAN)
#include <sanitizer/msan_interface.h>
#endif

namespace ellig::ct {

// The displacements of those no-ops. The ones that compilers use as padding have a displacement of zero.
enum class Mark : uint8_t { secret_memory = 0x71, public_memory = 0x72, public_register = 0x73 };

inline void poison([[maybe_unused]] const void* data, [[maybe_unused]] size_t size) {
#if defined(ELLIG_CT_VALGRIND)
  VALGRIND_MAKE_MEM_UNDEFINED(data, size);
#elif defined(ELLIG_CT_MSAN)
  __msan_poison(data, size);
#elif defined(__x86_64__)
  asm volatile("nopl %c2(%q0, %q1)" : : "r"(data), "r"(size), "i"(Mark::secret_memory) : "memory");
#endif
}

// Every call says why these bytes are public.
inline void unpoison([[maybe_unused]] const void* data, [[maybe_unused]] size_t size) {
#if defined(ELLIG_CT_VALGRIND)
  VALGRIND_MAKE_MEM_DEFINED(data, size);
#elif defined(ELLIG_CT_MSAN)
  __msan_unpoison(data, size);
#elif defined(__x86_64__)
  asm volatile("nopl %c2(%q0, %q1)" : : "r"(data), "r"(size), "i"(Mark::public_memory) : "memory");
#endif
}

// The same for an integer in an inner loop, which can stay in its register.
template <class Integer>
[[nodiscard]] Integer unpoisoned(Integer value) {
#if defined(__x86_64__) && !defined(ELLIG_CT_VALGRIND) && !defined(ELLIG_CT_MSAN)
  asm("nopl %c1(%q0)" : "+r"(value) : "i"(Mark::public_register));
#else
  unpoison(&value, sizeof value);
#endif
  return value;
}

}  // namespace ellig::ct
