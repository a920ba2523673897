// Field arithmetic is compiled apart for each kernel's instructions, in probe.cpp, and reports to a judge.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "backend/dispatch.hpp"
#include "core/integer/natural.hpp"

namespace ellig::test {

// Σ limb·2^position, unreduced.
struct Limb {
  uint64_t value;
  size_t position;
};
using Limbs = std::span<const Limb>;

constexpr int largest_factor = (1 << 20) - 1;  // that a field element can be scaled by

struct Judge {
  uint64_t (*random)();
  // The limbs hold 2^shift times their element.
  void (*prime)(const Uint256& p, size_t shift, std::string_view operation, Limbs a, Limbs b, const Uint256& result);
  void (*binary)(std::string_view operation, const Uint256& a, const Uint256& b, const Uint256& result);
  void (*bound)(uint64_t limb, uint64_t bound);
};

using Probe = void (*)(const Judge& judge);

struct ProbeKernel {
  Backend backend;
  Probe probe;
};

std::vector<ProbeKernel> probe_kernels();

}  // namespace ellig::test
