#include "commands/common/exchange.hpp"

namespace ellig::cli {
namespace {

// In BIP 324 a peer may send any string, so one that happens to be a point's x and y is decoded like any other.
Keys decode_peers(Engine& engine, const HiddenKeys& hidden) {
  Keys peers = engine.decode_peers(hidden);
  const bool are_points = std::ranges::count(peers.statuses(), Status::not_hidden) != 0;
  if (!are_points || engine.suite().keys.uncompressed != hidden.record_size() + 1) return peers;
  warn("a hidden key here is also x and y of a point; if that is meant, put 04 in front and leave out --hidden-key");
  return engine.decode(hidden);
}

Exit run_derive(const Session& session) {
  const bool is_hidden = session.has(option::hidden_key);
  const bool is_bare = session.has(option::bare);
  const auto expect_peers = [&](const Suite& suite) {
    if (!suite.exchange) refuse_for_lack_of("key exchange", suite);
    if (is_bare) {
      require_of(suite, is_hidden ? "--bare with --hidden-key" : option::bare.name, [&](const Suite& each) {
        return each.exchange && each.exchange->bare && (!is_hidden || each.exchange->bare->takes_any_point);
      });
    }
    Expected expected = is_hidden ? expect_hidden_keys(session) : Expected{Kind::public_key};
    expected.format = session.format(option::from, expected.kind);
    expected.encoding = session.encoding(suite);
    if (!is_hidden) expected.hint = "if it is a hidden key, give --hidden-key";
    return expected;
  };
  return exchange(session, expect_peers, [&](Engine& engine, const auto& secrets, Group& group) {
    const auto derive = [&](const Keys& peers) {
      return is_bare ? engine.derive_bare(secrets, peers) : engine.derive(secrets, peers);
    };
    if (!is_hidden) return group.lend_as<Keys>(derive);
    return derive(group.lend_as<HiddenKeys>([&](const HiddenKeys& hidden) {
      return is_bare ? Keys(engine.decode_bare(hidden)) : decode_peers(engine, hidden);
    }));
  });
}

}  // namespace

Command derive_command() {
  return {
      .name = "derive",
      .summary = "agree on a shared secret with each peer",
      .usage = "(-k SECRET | --pairs) [OPTIONS] [INPUT...]",
      .details =
          "Prints the secret that the key shares with each peer. INPUT is a peer's public key, a file of\n"
          "them, or - for standard input. Pass the result through a key derivation function before use.",
      .examples =
          "  ellig derive -k alice.key bob.key.pub\n"
          "  ellig derive -k alice.key --hidden-key bob.key.hidden\n"
          "  ellig keygen -n 1000 | paste - peers.txt | ellig derive --pairs --hidden-key",
      .options = option::for_records(
          {option::key, option::pairs, option::hidden_key.excluding("--uncompressed --x-only"),
           option::bare.described("the plain exchange: exactly RFC 7748, or the GLS254 paper's raw ECDH").excluding(""),
           option::size.needing(option::hidden_key), option::curve.described("require keys on this curve"),
           option::from, option::uncompressed, option::x_only, option::to, option::passphrase_file}),
      .run = run_derive};
}

}  // namespace ellig::cli
