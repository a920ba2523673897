// What a record is when it is not what was expected, and the remedy.
#pragma once

#include "parse/value.hpp"

namespace ellig::cli {

Mistake wrong_key(bool is_secret, const Expected& expected);
Mistake wrong_format(const Expected& expected);
Mistake wrong_scheme(const Expected& expected, const Suite& suite);  // for an ECDSA signature
Mistake short_raw(size_t size, const Expected& expected, const Suite& suite);
Mistake several_keys();

// For text in no form that we read. `bytes` are what it stands for, if it is hex or base64.
Mistake diagnose(std::string_view text, ByteView bytes, const Expected& expected, const Suite& suite);

// Whether an argument was surely meant as a value, not as a file's name. It may be a secret, and is not to be quoted.
bool resembles_value(std::string_view argument);

}  // namespace ellig::cli
