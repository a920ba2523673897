#include "commands/commands.hpp"
#include "records/transform.hpp"

namespace ellig::cli {
namespace {

Exit run(Session& session) {
  Writer writer(session, output_format(session, Kind::public_key));
  const Expected expected{.kind = Kind::secret_key, .format = chosen_format(session, option::from, Kind::secret_key)};
  ValueReader reader(session, expected, session.inputs());
  return transform_values(session, reader, writer, sizeof(Bytes32),
                          [](Engine& engine, const Group& secrets, auto keys, auto statuses) {
                            engine.pubkey(view_as<Bytes32>(secrets.bytes()), writable_as<Bytes32>(keys), statuses);
                          });
}

}  // namespace

Command pubkey_command() {
  return {.name = "pubkey",
          .summary = "print the public keys of secret keys",
          .usage = "[OPTIONS] [FILE...]",
          .details =
              "Reads secret keys in PEM, DER, OpenSSH, age or WireGuard form, or the lines of keygen, and prints\n"
              "the public key of each. A secret is never taken as an argument.",
          .examples =
              "  ellig pubkey alice.key\n"
              "  ellig pubkey --to ssh ~/.ssh/id_ed25519",
          .options = {option::curve, option::described(option::from, "pem, der, ssh, age or wg; all are recognised"),
                      option::to_key, option::passphrase_file, option::output, option::with_filename,
                      option::keep_going, option::jobs, option::kernel, option::quiet},
          .most_operands = any_number,
          .run = run};
}

}  // namespace ellig::cli
