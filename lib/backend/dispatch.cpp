#include "backend/dispatch.hpp"

#if defined(__aarch64__)
#include <asm/hwcap.h>
#include <sys/auxv.h>
#endif

#include <algorithm>

#include "ellig/kernels.hpp"

namespace ellig {

std::vector<std::string_view> cpu_features() {
  std::vector<std::string_view> features;
#if defined(__x86_64__)
  // The builtin takes only literals. It also asks whether the operating system saves the registers.
#define ELLIG_NOTE(feature) \
  if (__builtin_cpu_supports(#feature)) features.emplace_back(#feature)
  ELLIG_NOTE(popcnt);
  ELLIG_NOTE(pclmul);
  ELLIG_NOTE(avx2);
  ELLIG_NOTE(bmi2);
  ELLIG_NOTE(vpclmulqdq);
  ELLIG_NOTE(gfni);
  ELLIG_NOTE(avx512f);
  ELLIG_NOTE(avx512bw);
  ELLIG_NOTE(avx512dq);
  ELLIG_NOTE(avx512vl);
  ELLIG_NOTE(avx512ifma);
  ELLIG_NOTE(avx512vbmi);
  ELLIG_NOTE(avx512vbmi2);
#elif defined(__aarch64__)
  if ((getauxval(AT_HWCAP) & HWCAP_ASIMD) != 0) features.emplace_back("asimd");
  if ((getauxval(AT_HWCAP) & HWCAP_PMULL) != 0) features.emplace_back("pmull");
#endif
  return features;
}

bool Backend::runs_here() const {
  static const std::vector<std::string_view> present = cpu_features();
  for (std::string_view rest = features; !rest.empty();) {
    const std::string_view feature = rest.substr(0, rest.find(' '));
    if (std::ranges::find(present, feature) == present.end()) return false;
    rest.remove_prefix(std::min(feature.size() + 1, rest.size()));
  }
  return true;
}

}  // namespace ellig
