// Where in the strings a key may be. All of this depends on the strings' length, and never on their contents.
#pragma once

#include "ellig/audit.hpp"

namespace ellig::audit {

bool is_audited_size(const Suite& suite, size_t size);

// The curve whose keys are searched for: the suite itself, or a hybrid's curve. It is null for ML-KEM alone.
const Suite* curve_of(const Suite& suite);

// The first and the last key-sized parts, which are tested in any case. A string that has one of a suite's own sizes is
// tested whole, and needs none for that suite.
std::vector<KeyPlace> end_places(const Suite& suite, size_t length);

// Every offset for every size of key that is shorter than the strings.
std::vector<KeyPlace> places_to_screen(const Suite& suite, size_t length);

}  // namespace ellig::audit
