// The commands that make a shared secret of a secret key and what a peer has sent. The key is that of -k, or under
// --pairs the first column of each line.
#pragma once

#include "commands/common/transform.hpp"

namespace ellig::cli {

// Says what the peers' values are on a suite, or throws if the command does not work on that suite.
using ExpectPeers = std::function<Expected(const Suite& suite)>;

template <class Secrets>
using Agreement = std::function<SharedSecrets(Engine& engine, const Secrets& secrets, Group& peers)>;

Exit exchange_with_key(const Session& session, const ExpectPeers& expect, const Agreement<SecretKey>& agree);
Exit exchange_in_pairs(const Session& session, const ExpectPeers& expect, const Agreement<SecretKeys>& agree);

Exit exchange(const Session& session, const ExpectPeers& expect, const auto& agree) {
  return session.has(option::pairs) ? exchange_in_pairs(session, expect, agree)
                                    : exchange_with_key(session, expect, agree);
}

}  // namespace ellig::cli
