// GCC, before version 12, and Clang have no such function in common.
#pragma once

namespace ellig {

// Each lane's source is a lane of `a`, or of `b`, whose numbers follow those of `a`.
template <int... Source, class Vector>
[[gnu::always_inline]] inline Vector shuffled(Vector a, Vector b) {
#if defined(__clang__)
  return __builtin_shufflevector(a, b, Source...);
#else
  return __builtin_shuffle(a, b, Vector{Source...});
#endif
}

}  // namespace ellig
