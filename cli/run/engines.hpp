// Each thread has one engine for each suite, all on the kernel that the user chose.
#pragma once

#include "ellig/recipients.hpp"

namespace ellig::cli {

// Empty for the best. It is set before any engine is made.
inline std::string chosen_kernel;

inline SealContext& this_threads_context() {
  thread_local SealContext context(chosen_kernel);
  return context;
}

inline Engine& engine_for(const Suite& suite) { return this_threads_context().engine(suite); }

}  // namespace ellig::cli
