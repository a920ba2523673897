// What the program says of itself, and of a word that was mistyped.
#pragma once

#include "command.hpp"

namespace ellig::cli {

std::string overview(std::span<const Command> commands);
std::string help_for(const Command& command);

// "unknown WHAT 'word'; did you mean 'known'?", or a list of the known words if none is near.
std::string complain_of_unknown(std::string_view what, std::string_view word, std::span<const std::string_view> known);

}  // namespace ellig::cli
