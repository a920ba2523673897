// Works out what a record is when it is not what was expected, and gives the remedy. A fault whose cause is `no_key`
// has no certain one.
#pragma once

#include <optional>
#include <string_view>

#include "parse/format.hpp"

namespace ellig::cli {

KeyFault wrong_key(bool is_secret, const Expected& expected);
KeyFault wrong_format(const Expected& expected);
KeyFault wrong_scheme(const Expected& expected, const Suite& suite);  // for an ECDSA signature
KeyFault short_raw(size_t size, const Expected& expected, const Suite& suite);
KeyFault unmarked_secret(std::string_view text);
KeyFault several_keys();

// `size` is the count of bytes that the text stands for, if it is hex or base64.
KeyFault wrong_digits(std::string_view text, std::optional<size_t> size, const Expected& expected, const Suite& suite);

// Whether an argument was surely meant as a value, not as a file's name. It may be a secret, and is not to be quoted.
bool resembles_value(std::string_view argument);

}  // namespace ellig::cli
