// The text of --help, and the error for an unknown command, option or choice.
#pragma once

#include "command.hpp"

namespace ellig::cli {

std::string overview(std::span<const Command> commands);
std::string help_for(const Command& command);

// "unknown WHAT 'word'; choose from ...".
std::string complain_of_unknown(std::string_view what, std::string_view word, std::span<const std::string_view> known);

}  // namespace ellig::cli
