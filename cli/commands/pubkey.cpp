#include "commands/common/transform.hpp"

namespace ellig::cli {
namespace {

Exit run_pubkey(const Session& session) {
  const Format format = output_format(session, Kind::public_key);
  const Expected expected{Kind::secret_key, session.format(option::from, Kind::secret_key)};
  return transform_values(session, expected, session.curve(), {format, Kind::public_key}, [&](const Curve& curve) {
    const Suite& converted = exchange_suite(*curve.suite);
    const bool converts = !suits(format, Kind::public_key, *curve.suite) && suits(format, Kind::public_key, converted);
    const Encoding encoding = output_encoding(session, format, Kind::public_key, converts ? Curve{&converted} : curve);
    const auto pubkey = [=](Engine& engine, const SecretKeys& secrets) {
      return converts ? engine.exchange_keys(engine.pubkey(secrets)) : engine.pubkey(secrets, encoding);
    };
    return Method{operation_on<SecretKeys>(pubkey), converts ? &converted : curve.suite};
  });
}

}  // namespace

Command pubkey_command() {
  return {
      .name = "pubkey",
      .summary = "print the public keys of secret keys",
      .usage = "[OPTIONS] [FILE...]",
      .details =
          "Reads secret keys in PEM, DER, OpenSSH, age or WireGuard form, or the lines of keygen, and prints\n"
          "the public key of each. A secret is never taken as an argument.",
      .examples =
          "  ellig pubkey alice.key\n"
          "  ellig pubkey --to ssh ~/.ssh/id_ed25519",
      .options = {option::curve, option::from.described("pem, der, ssh, age or wg; all are recognised"), option::to_key,
                  option::uncompressed, option::x_only, option::passphrase_file, option::output, option::force,
                  option::with_filename, option::keep_going, option::jobs, option::kernel, option::quiet},
      .run = run_pubkey,
      .known_as = {"public", "pubout"}};
}

}  // namespace ellig::cli
