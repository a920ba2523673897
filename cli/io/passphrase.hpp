// Passphrases, which come from a file or from the terminal, and never from an argument.
#pragma once

#include <optional>
#include <string>

#include "ellig/keyfile.hpp"

namespace ellig::cli {

// The file's first line as UTF-8, without a byte-order mark, CR or LF.
SecretText read_passphrase(const std::string& path);

// Shows the prompt, and not the answer. Without a terminal, it is an InputError that names the option to use instead.
SecretText ask_passphrase(std::string_view prompt, std::string_view option);

// From the file, or else typed twice. One that is empty, or is not text in UTF-8, is an InputError.
SecretText new_passphrase(const std::optional<std::string>& path, std::string_view prompt, std::string_view option);

// For encrypted keys: reads the file, or else asks. It does so once, when first called from any thread.
PassphraseSource passphrase_source(std::optional<std::string> path, std::string prompt, std::string_view option);

}  // namespace ellig::cli
