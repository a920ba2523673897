// Each thread has one engine for each suite, all on the kernel that the user chose.
#pragma once

#include "ellig/engines.hpp"
#include "ellig/recipients.hpp"

namespace ellig::cli {

// Empty for the best. It is set before any engine is made.
inline std::string chosen_kernel;

inline Engine& engine_for(const Suite& suite) {
  thread_local Engines engines(chosen_kernel);
  return engines[suite];
}

// What sealing and opening keep from one file to the next.
inline SealContext& this_threads_context() {
  thread_local SealContext context(chosen_kernel);
  return context;
}

}  // namespace ellig::cli
