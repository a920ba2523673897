#include "commands/common/public_keys.hpp"
#include "commands/convert_secrets.hpp"

namespace ellig::cli {
namespace {

Exit run_convert(const Session& session) {
  std::ignore = session.required(option::to.described("the format to write"));
  if (session.has(option::secret)) return convert_secrets(session);
  if (const Format* format = session.format(option::to, Kind::secret_key, Kind::public_key);
      !format->suits(Kind::public_key))
    throw InputError(concat({"--to ", format->name, " is a format for secret keys; to write those, give --secret"}));
  return print_public_keys(session, {.kind = Kind::public_key,
                                     .format = session.format(option::from, Kind::secret_key, Kind::public_key),
                                     .also = Kind::secret_key,
                                     .encoding = session.has(option::x_only) ? Encoding::x_only : Encoding::standard,
                                     .refuses_clamped = !session.has(option::are_public),
                                     .hint = "if it is on another curve, give -c"});
}

}  // namespace

Command convert_command() {
  return {
      .name = "convert",
      .summary = "rewrite keys in another format, or change a passphrase",
      .usage = "--to FORMAT [--secret] [OPTIONS] [INPUT...]",
      .details =
          "Rewrites public keys, and gives the public key of a secret one. With --secret it writes the\n"
          "secret keys themselves, as pem, der, ssh, age, wg, nsec or line, to a pipe or a file of mode 0600.",
      .examples =
          "  ellig convert --to fingerprint ~/.ssh/id_ed25519.pub\n"
          "  ellig convert --secret --to age -o identity.txt alice.key\n"
          "  ellig convert --secret --to pem --new-passphrase --force -o alice.key alice.key",
      .options =
          {option::to.described(
               "hex, base64, raw, pem, der, ssh, age, wg, npub, xy or fingerprint; with --secret, also nsec or line"),
           option::secret, option::are_public, option::new_passphrase, option::new_passphrase_file,
           option::no_passphrase, option::passphrase_file, option::curve, option::from, option::uncompressed,
           option::x_only, option::output, option::output_dir,
           option::force.described("replace a secret key; with --secret, even the input"), option::with_filename,
           option::keep_going, option::jobs, option::kernel, option::quiet},
      .run = run_convert,
      .known_as = {"export", "import", "fingerprint"}};
}

}  // namespace ellig::cli
