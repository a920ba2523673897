// Finds values that occur twice, in 16 bytes of memory for each.
#pragma once

#include <array>
#include <deque>
#include <tuple>

#include "ellig/types.hpp"

namespace ellig::audit {

struct Repeats {
  uint64_t values = 0;
  uint64_t count = 0;  // of values that equal an earlier one

  // The numbers of the two strings that hold the earliest repeat.
  uint32_t first_string = 0;
  uint32_t second_string = 0;

  // An upper bound on the chance that a random value seems to repeat an earlier one, whatever those were.
  [[nodiscard]] double chance_for_each() const;
};

class RepeatFinder {
 public:
  void add(ByteView value, uint64_t string_number);  // which must be below 2³²
  void append(const RepeatFinder& other);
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
