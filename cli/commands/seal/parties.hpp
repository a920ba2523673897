// Those whom the options of seal and open name by their public keys.
#pragma once

#include "commands/common/keys.hpp"
#include "ellig/seal.hpp"

namespace ellig::cli {

// Of one operand's keys, those that parse or are locked. Keys of a type that we lack, and revoked ones, are passed over
// with a warning, unless that leaves none. Anything else is an InputError.
std::vector<ListedKey> usable_keys(std::vector<ListedKey> listed);

Recipients load_recipients(const Session& session, const std::vector<std::string>& operands, SealContext& context);

struct Signer {
  const Suite* suite;
  Keys key;
};

std::vector<Signer> load_signers(const Session& session, const std::string& operand, SealContext& context);

}  // namespace ellig::cli
