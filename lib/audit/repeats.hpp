// Finds values that occur twice, in 16 bytes of memory for each.
#pragma once

#include <array>
#include <deque>
#include <tuple>

#include "ellig/types.hpp"

namespace ellig::audit {

struct Repeats {
  uint64_t values = 0;
  uint64_t count = 0;          // of values that equal an earlier one
  uint32_t first_string = 0;   // where the earliest of those stood first,
  uint32_t second_string = 0;  // and where again

  // An upper bound on the chance that random values seem to repeat at all.
  [[nodiscard]] double chance_of_any() const;
};

class RepeatFinder {
 public:
  void add(ByteView value, uint32_t string_number);
  Repeats find();

 private:
  struct Entry {
    std::array<uint32_t, 3> fingerprint;
    uint32_t string_number;

    bool operator<(const Entry& other) const {
      return std::tie(fingerprint, string_number) < std::tie(other.fingerprint, other.string_number);
    }
  };

  std::deque<Entry> entries_;  // a vector would need three times the memory while it grows
};

}  // namespace ellig::audit
