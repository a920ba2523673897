// What `pubkey` and `convert` share.
#pragma once

#include "commands/common/transform.hpp"

namespace ellig::cli {

// Prints the public key of each key, secret or public, in the format of --to.
Exit print_public_keys(const Session& session, const Expected& expected);

}  // namespace ellig::cli
