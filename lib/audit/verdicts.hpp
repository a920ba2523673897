// From counts to verdicts.
#pragma once

#include "audit/tally.hpp"

namespace ellig::audit {

// Fills in the report's places, findings and bits. The first tally is of the whole strings, and the others are of
// places. If there was a screen, the report must already say so.
void judge(std::span<Tally> tallies, AuditReport& report);

}  // namespace ellig::audit
