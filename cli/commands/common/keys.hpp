// The keys that an option names.
#pragma once

#include <string>
#include <vector>

#include "commands/common/inputs.hpp"

namespace ellig::cli {

struct ListedKey {
  std::string source;
  uint64_t line;
  SecretText record;  // to parse again, with a passphrase, if it is locked
  Parsed parsed;      // on its own curve; not yet checked by an engine

  [[nodiscard]] std::string locate(std::string_view cause) const { return cli::locate(source, line, cause); }
};

// Every record of one operand, of which there must be from 1 to `limit`: more are an InputError that says `excess`.
// Those that name no curve are read as on `suite`. A chain of certificates counts as its first, and a file of secret
// keys may have 1 MiB. Without a source of passphrases, an encrypted key is `locked`.
std::vector<ListedKey> list_keys(const Session& session, const std::string& operand, const Expected& expected,
                                 const Suite& suite, size_t limit, std::string_view excess,
                                 const PassphraseSource& passphrase = {});

struct LoadedSecret {
  SecretKey key;
  Curve curve;
};

// The one secret key of a file, checked to be in its curve's range, and to be on `curve` if that has an origin.
LoadedSecret load_secret_key(const Session& session, const std::string& path, const Curve& curve,
                             const PassphraseSource& passphrase);

// That of -k.
LoadedSecret load_secret_key(const Session& session);

}  // namespace ellig::cli
