// The rules that tell keys from the prose round PEM blocks, which ellig(1) states. Secret keys that are well formed
// take a constant-time path.
#pragma once

#include <string_view>

namespace ellig::cli {

// Prose is passed over after a PEM block, and within this many bytes before one.
inline constexpr size_t prose_reach = size_t{256} << 10U;

// After any 0x, and however many.
bool is_all_hex(std::string_view text);

// Whether the line is empty or a comment.
bool is_blank(std::string_view line);

// Whether a line is a key, or might have been one before it was damaged. No such line is ever prose. If
// `behind_labels`, neither is one that has a key after other words.
bool could_be_key(std::string_view line, bool behind_labels = true);

}  // namespace ellig::cli
