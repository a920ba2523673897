#pragma once

#include <optional>
#include <string>

#include "ellig/keyfile.hpp"

namespace ellig::cli {

// Gives the first line of the file, or else asks on the terminal: once, when first called from any thread.
PassphraseSource passphrase_source(std::optional<std::string> path);

}  // namespace ellig::cli
