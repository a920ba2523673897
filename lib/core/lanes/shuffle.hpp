// One name for a shuffle with constant indices. Clang and GCC before version 12 have no builtin for it in common.
#pragma once

namespace ellig {

// Lane i of the result is lane Source[i] of the inputs, where the lanes of `b` are numbered after those of `a`.
template <int... Source, class Vector>
[[gnu::always_inline]] inline Vector shuffled(Vector a, Vector b) {
#if defined(__clang__)
  return __builtin_shufflevector(a, b, Source...);
#else
  return __builtin_shuffle(a, b, Vector{Source...});
#endif
}

}  // namespace ellig
