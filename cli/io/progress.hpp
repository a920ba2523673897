// The progress bar, which appears on a terminal once work has lasted a second. Every Source reports its own progress.
// Any thread may call these.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace ellig::cli::progress {

// Adds to the work to be done, whose amount may be unknown, and restarts the clock.
void expect(std::optional<uint64_t> amount);
void advance(uint64_t amount);

// Shows the progress of a side task instead. `part` is from 0 to 1.
void show(double part, std::string_view of_what);

// Clears the bar, then writes to standard error.
void print_above(std::string_view text);
inline void clear() { print_above(""); }

void disable();

}  // namespace ellig::cli::progress
