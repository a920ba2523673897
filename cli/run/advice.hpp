// What to say of a value that has been refused: the cause, and the likely mix-ups that all commands share.
#pragma once

#include "parse/batch.hpp"

namespace ellig::cli {

// `kind` is what the record was read as.
std::string complain_of(Kind kind, const Suite& suite, Status status);

// For bytes from `source` that name no curve and are not what the parser expects: what might make them usable.
std::string likely_mix_ups(ByteView bytes, std::string_view source, const Parser& parser);

// One of each.
struct Verification {
  Keys key;
  Signatures signature;  // in its ordinary form
  Messages message;
  Signing signing;
};

// The option under which a bad signature would be good, if there is one.
std::string_view likely_mix_up(const Verification& failed, const Suite& suite);

}  // namespace ellig::cli
