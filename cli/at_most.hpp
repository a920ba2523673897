// A count of a file's bytes or records may not fit a size_t.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace ellig::cli {

constexpr size_t at_most(uint64_t count, size_t limit) { return static_cast<size_t>(std::min<uint64_t>(count, limit)); }

}  // namespace ellig::cli
