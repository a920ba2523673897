// Everything that an audit counts. The names follow Traits.
#pragma once

#include <array>

#include "audit/repeats.hpp"
#include "ellig/audit.hpp"

namespace ellig::audit {

struct Tally {
  Tally(Curve audited_curve, uint32_t limit) : curve(audited_curve), repeat_limit(limit) {}

  void add(const Specimen& specimen);

  [[nodiscard]] uint64_t strings() const { return singles + squared; }
  [[nodiscard]] uint64_t strings_with_bit(size_t bit) const { return bit < 256 ? strings() : squared; }
  [[nodiscard]] size_t bits() const { return squared > 0 ? 512 : 256; }

  Curve curve;
  uint64_t singles = 0;
  uint64_t squared = 0;

  // Among all strings.
  uint64_t plain_keys = 0;
  std::array<uint64_t, 512> ones{};
  std::array<uint64_t, 8> in_coset{};
  uint64_t same_coset_as_previous = 0;
  uint8_t previous_coset = 0;
  uint64_t roots_as_computed = 0;
  uint64_t projected_odd_v = 0;

  // Among single strings.
  uint64_t odd_v = 0;
  uint64_t encodable_shifts = 0;
  std::array<uint64_t, 2> encodable_neighbours{};
  std::array<uint64_t, 2> encodable_behind{};

  // Among squared strings.
  uint64_t lone_second_preimages = 0;

  // Among the first `repeat_limit` strings.
  uint32_t repeat_limit;
  RepeatFinder keys;
  RepeatFinder halves;  // of squared strings, without their padding
};

}  // namespace ellig::audit
