// Passphrases, which come from a file or from the terminal, and never from an argument.
#pragma once

#include "ellig/keyfile.hpp"

namespace ellig::cli {

// Returns the file's first line. One that is empty, or is not text, is an InputError.
SecretText read_passphrase(const std::string& path);

// Reads from the terminal with echo off. Without a terminal, it is an InputError that names the option to use instead.
SecretText ask_passphrase(std::string_view prompt, std::string_view option);

// Reads the file, which must have only one line, or else asks twice. The rules of `read_passphrase` apply.
SecretText new_passphrase(const std::optional<std::string>& path, std::string_view prompt, std::string_view option);

// For encrypted keys: reads the file, or else asks. It does so once, when first called from any thread.
PassphraseSource passphrase_source(std::optional<std::string> path, std::string prompt, std::string_view option);

// Throws if that source has a file and has never been called. Call this after reading the keys, and before writing.
void refuse_unused(const PassphraseSource& passphrase, std::string_view remedy = {});

}  // namespace ellig::cli
