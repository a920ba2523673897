// What can be told of text from its look alone. Secret keys that are well formed take a constant-time path.
#pragma once

#include <optional>
#include <string_view>

namespace ellig::cli {

inline constexpr std::string_view pem_begin = "-----BEGIN ";

enum class PemLabel : uint8_t { secret_key, public_key, certificate, parameters, other };

// These take text that starts with a BEGIN line. A block ends with its last dash, or where the next one begins.
PemLabel pem_label(std::string_view text);
std::optional<size_t> pem_block_size(std::string_view text);

bool consists_of(std::string_view text, std::string_view characters);

// After any 0x, and however many.
bool is_all_hex(std::string_view text);

bool could_be_raw_key(std::string_view line);

// Whether a line is a key, or might have been one before it was damaged. No such line is ever prose. If
// `behind_labels`, neither is one that has a key after other words.
bool could_be_key(std::string_view line, bool behind_labels = true);

// Whether a value of `size` bytes goes on after a line that has this many of its digits so far.
bool is_wrapped(std::string_view line, size_t digits, size_t size);

}  // namespace ellig::cli
