// The suites that this build has. Each is one object, so they are compared by address.
#pragma once

#include "ellig/suite.hpp"

namespace ellig {

// The first is the default.
std::span<const Suite> all_suites();

// By its name or an alias, in any letter case; null if there is none.
const Suite* suite_named(std::string_view name, std::span<const Suite> suites = all_suites());

// The suite that `converts_to` names, or else the suite itself.
const Suite& exchange_suite(const Suite& suite);

}  // namespace ellig
