#include "commands/commands.hpp"
#include "records/keys.hpp"
#include "records/transform.hpp"

namespace ellig::cli {
namespace {

constexpr Option bare{"--bare", "", "", "exactly RFC 7748: accept any 32 bytes (curve25519 only)"};

Expected expect_peers(const Session& session) {
  Expected expected = session.has(option::hidden_key) ? expect_hidden_keys(session) : expect_peer_keys(session);
  expected.format = chosen_format(session, option::from, expected.kind);
  if (session.has(bare)) expected.remedy = {};
  return expected;
}

Exit run(Session& session) {
  session.forbid_together(option::hidden_key, bare);
  if (session.has(option::size) && !session.has(option::hidden_key)) throw InputError("--size goes with --hidden-key");
  Writer writer(session, output_format(session, Kind::shared_secret), Access::owner_only);
  const Secret<Bytes32> secret = load_secret_key(session);
  if (session.has(bare) && session.curve() != Curve::curve25519) {
    throw InputError("derive has --bare only on curve25519");
  }

  ValueReader reader(session, expect_peers(session), session.inputs());
  const auto derive = session.has(bare) ? &Engine::derive_bare : &Engine::derive;
  return transform_values(session, reader, writer, sizeof(Bytes32),
                          [&](Engine& engine, const Group& values, auto shared, auto statuses) {
                            std::vector<Bytes32> peers(values.count());
                            as_public_keys(session, engine, values, peers);
                            (engine.*derive)(secret, peers, writable_as<Bytes32>(shared), statuses);
                          });
}

}  // namespace

Command derive_command() {
  return {.name = "derive",
          .summary = "agree on a shared secret with each peer",
          .usage = "-k SECRET [OPTIONS] [INPUT...]",
          .details =
              "Prints the secret that the key shares with each peer. INPUT is a peer's public key, a file of\n"
              "them, or - for standard input. Pass the result through a key derivation function before use.",
          .examples =
              "  ellig derive -k alice.key bob.key.pub\n"
              "  ellig derive -k alice.key --hidden-key bob.key.hidden",
          .options = {option::key, option::hidden_key, bare, option::size, option::curve, option::from, option::to,
                      option::passphrase_file, option::output, option::with_filename, option::keep_going, option::jobs,
                      option::kernel, option::quiet},
          .most_operands = any_number,
          .run = run};
}

}  // namespace ellig::cli
