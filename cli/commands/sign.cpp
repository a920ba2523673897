#include "commands/commands.hpp"
#include "records/keys.hpp"
#include "records/transform.hpp"

namespace ellig::cli {
namespace {

Exit run(Session& session) {
  Writer writer(session, output_format(session, Kind::signature));
  const Secret<Bytes32> secret = load_secret_key(session);
  const Curve curve = session.curve();
  const Prehash prehash = chosen_prehash(session);
  MessageReader reader(session, digest_for(prehash, curve));

  const auto sign = [&](Engine& engine, Messages messages, std::span<uint8_t> signatures) {
    engine.sign(secret, messages, prehash, signatures);
  };
  if (!session.has(option::hidden)) return transform_messages(session, reader, writer, signature_size(curve), sign);
  return transform_messages(session, reader, writer, hidden_signature_size(curve),
                            [&](Engine& engine, Messages messages, auto hidden) {
                              std::vector<uint8_t> signatures(messages.items.size() * signature_size(curve));
                              sign(engine, messages, signatures);
                              engine.hide_signatures(signatures, hidden);
                            });
}

}  // namespace

Command sign_command() {
  return {.name = "sign",
          .summary = "sign messages",
          .usage = "-k SECRET [OPTIONS] [-m TEXT | FILE...]",
          .details =
              "Prints a signature for each message: the text of -m, each file, or standard input. The scheme is\n"
              "XEdDSA on curve25519, Ed25519 on ed25519, and 48-byte Schnorr on curve1174 and gls254. A message\n"
              "that is not prehashed is held in memory, and may have at most 1 GiB.",
          .examples =
              "  ellig sign -k alice.key report.pdf > report.sig\n"
              "  ellig sign -k alice.key --hidden -m 'meet at noon'",
          .options = {option::key, option::described(option::hidden, "make signatures that look random"),
                      option::prehash, option::no_prehash, option::message, option::lines, option::curve, option::to,
                      option::passphrase_file, option::output, option::with_filename, option::keep_going, option::jobs,
                      option::kernel, option::quiet},
          .most_operands = any_number,
          .run = run};
}

}  // namespace ellig::cli
