#include "commands/common/public_keys.hpp"

namespace ellig::cli {
namespace {

Exit run_pubkey(const Session& session) {
  return print_public_keys(session, {Kind::secret_key, session.format(option::from, Kind::secret_key)});
}

}  // namespace

Command pubkey_command() {
  return {.name = "pubkey",
          .summary = "print the public keys of secret keys",
          .usage = "[OPTIONS] [FILE...]",
          .details =
              "Reads secret keys in PEM, DER, OpenSSH, age, Nostr or WireGuard form, or the lines of keygen, and\n"
              "prints the public key of each. A secret is never taken as an argument.",
          .examples =
              "  ellig pubkey alice.key\n"
              "  ellig pubkey --to ssh ~/.ssh/id_ed25519",
          .options = {option::curve.described("require keys on this curve"), option::from.listing(Kind::secret_key),
                      option::to.listing(Kind::public_key), option::uncompressed, option::x_only,
                      option::passphrase_file, option::output, option::force, option::with_filename, option::keep_going,
                      option::jobs, option::kernel, option::quiet},
          .run = run_pubkey,
          .known_as = {"public", "pubout"}};
}

}  // namespace ellig::cli
