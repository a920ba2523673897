// Chooses, from a sample of the strings, the few places that are worth testing in all of them.
//
// The screen never fails an audit, and the false-alarm rate holds whatever it chooses: see verdicts.cpp. Its numbers
// therefore only trade time against the chance of missing a fault.
#pragma once

#include "audit/tally.hpp"

namespace ellig::audit {

struct Suspects {
  std::vector<KeyPlace> places;  // they do not overlap
  size_t strings_screened;
};

Suspects screen(const std::vector<KeyPlace>& candidates, Strings strings, const AuditOptions& options);

}  // namespace ellig::audit
