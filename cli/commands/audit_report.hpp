// An audit's report, for people and for programs.
#pragma once

#include "ellig/audit.hpp"

namespace ellig::cli {

enum class Colour : bool { no, yes };

std::string report_as_text(const AuditReport& report, Colour colour);

// Later releases may add members and tests, but keep those that are here.
std::string report_as_json(const AuditReport& report);

}  // namespace ellig::cli
