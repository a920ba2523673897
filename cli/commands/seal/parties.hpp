// The public keys that seal and open take: the recipients of -r, and the signers of --signer.
#pragma once

#include "commands/common/keys.hpp"
#include "ellig/seal.hpp"

namespace ellig::cli {

Recipients load_recipients(const Session& session, const std::vector<std::string>& operands);

struct Signer {
  const Suite* suite;
  Keys key;
};

std::vector<Signer> load_signers(const Session& session, const std::vector<std::string>& operands);

}  // namespace ellig::cli
