// Help for a word that was mistyped.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace ellig::cli {

// "unknown WHAT 'word'; did you mean 'known'?", or a list of the known words if none is near.
std::string complain_of_unknown(std::string_view what, std::string_view word, std::span<const std::string_view> known);

}  // namespace ellig::cli
