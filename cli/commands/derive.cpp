#include "commands/commands.hpp"
#include "commands/common/keys.hpp"
#include "commands/common/transform.hpp"

namespace ellig::cli {
namespace {

constexpr Option bare{"--bare", "", "", "the plain exchange: exactly RFC 7748, or the GLS254 paper's raw ECDH"};

Exit run(const Session& session) {
  const bool is_hidden = session.has(option::hidden_key);
  const bool is_bare = session.has(bare);
  if (session.has(option::size) && !is_hidden) throw InputError("--size goes with --hidden-key");
  for (const Option& other : {option::uncompressed, option::x_only}) session.forbid_together(option::hidden_key, other);
  const Format format = output_format(session, Kind::shared_secret);
  const LoadedSecret secret = load_secret_key(session);
  const Suite& suite = *secret.curve.suite;
  if (is_bare) {
    require_of(suite, is_hidden ? "--bare with --hidden-key" : bare.name, [&](const Suite& each) {
      return each.exchange->bare && (!is_hidden || each.exchange->bare->takes_any_point);
    });
  }

  Expected expected = is_hidden ? expect_hidden_keys(session) : expect_peer_keys(session);
  expected.format = session.format(option::from, expected.kind);
  expected.encoding = session.encoding(suite);
  expected.offers_hidden_key = expected.offers_bare = !is_bare;

  const auto derive = [&](Engine& engine, const Keys& peers) {
    return is_bare ? engine.derive_bare(secret.key, peers) : engine.derive(secret.key, peers);
  };
  const auto derive_hidden = [&](Engine& engine, const HiddenKeys& hidden) {
    return derive(engine, is_bare ? Keys(engine.decode_bare(hidden)) : engine.decode_peers(hidden));
  };
  const auto plan = [&](const Curve& /*curve*/) {
    return Plan{is_hidden ? operation_on<HiddenKeys>(derive_hidden) : operation_on<Keys>(derive)};
  };
  return transform_values(session, {expected, secret.curve, Kind::shared_secret, format, plan});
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
          .options = {option::key, option::hidden_key, bare, option::size, option::curve, option::from,
                      option::uncompressed, option::x_only, option::to, option::passphrase_file, option::output,
                      option::force, option::with_filename, option::keep_going, option::jobs, option::kernel,
                      option::quiet},
          .most_operands = any_number,
          .run = run,
          .known_as = {"ecdh", "dh"}};
}

}  // namespace ellig::cli
