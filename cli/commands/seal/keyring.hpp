// All that open may try on a file: the keys of -k, and the passphrase.
#pragma once

#include <mutex>

#include "commands/common/keys.hpp"
#include "ellig/seal.hpp"

namespace ellig::cli {

// Threads may share one. What needs a passphrase is unlocked once, when everything before it has failed on some file.
class Keyring {
 public:
  Keyring(const Session& session, const std::vector<std::string>& key_files, bool has_passphrase);

  // If nothing opens the file and something could not be unlocked, that is the error.
  HeaderSearch::Verdict open(ByteView start, unsigned jobs);

 private:
  using Identities = std::vector<std::unique_ptr<Identity>>;

  struct Locked {
    std::function<std::vector<std::unique_ptr<Identity>>()> unlock;
    Identities identity = {};  // it alone, once unlocked
    std::optional<Fault> failure = {};
  };

  [[nodiscard]] std::unique_ptr<Identity> identity_of(const ListedKey& listed) const;
  void add_locked(const ListedKey& listed, const PassphraseSource& passphrase);
  void unlock(Locked& locked);
  [[nodiscard]] HeaderSearch::Verdict run(const HeaderSearch& search, unsigned jobs) const;

  const Session& session_;
  Identities plain_;
  std::vector<Locked> locked_;
  std::mutex unlocking_;
};

}  // namespace ellig::cli
