// Everything that open may try on a file: the keys of -k, and the passphrase.
#pragma once

#include "commands/common/keys.hpp"

namespace ellig::cli {

// Threads may share one. What needs a passphrase is unlocked once, when everything before it has failed on some file.
class Keyring {
 public:
  explicit Keyring(const Session& session);

  // If nothing opens the file and something could not be unlocked, that is the error.
  HeaderSearch::Verdict open(const FileStart& start, unsigned jobs);

 private:
  using Identities = std::vector<std::unique_ptr<Identity>>;

  struct Locked {
    std::function<void(Identities&)> unlock;  // until it has been called
    Identities identities = {};
    std::optional<Fault> failure = {};
  };

  Identities plain_;
  std::vector<Locked> locked_;
  std::mutex unlocking_;
};

}  // namespace ellig::cli
