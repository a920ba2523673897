// Works out what a record is when it is not what was expected, and throws an InputError that gives the remedy.
#pragma once

#include <optional>
#include <string_view>

#include "records/value.hpp"

namespace ellig::cli {

[[noreturn]] void refuse_key(bool is_secret, const Expected& expected);
[[noreturn]] void refuse_format(const Expected& expected);
[[noreturn]] void refuse_short_raw(size_t size, const Expected& expected);
[[noreturn]] void refuse_bare_secret(std::string_view text);

// `size` is the count of bytes that the text spells, if it is hex or base64.
[[noreturn]] void refuse_digits(std::string_view text, std::optional<size_t> size, const Expected& expected);

// After any 0x, and however many.
bool is_all_hex(std::string_view text);

// Whether an argument was surely meant as a value, not as a file's name. It may be a secret, and is not to be quoted.
bool resembles_value(std::string_view argument);

}  // namespace ellig::cli
