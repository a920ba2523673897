// What to say of a value that the engine has refused.
#pragma once

#include <string>

#include "parse/batch.hpp"

namespace ellig::cli {

// `kind` is what the record was read as.
std::string complain_of(Kind kind, const Suite& suite, Status status);

// For a record of `source` that is no public key on the parser's curve: what would make it usable, if anything would.
std::string advice_on_key(std::string_view record, std::string_view source, const Parser& parser);

}  // namespace ellig::cli
