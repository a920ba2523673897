#include "commands/common/transform.hpp"

namespace ellig::cli {
namespace {

Exit run_sign(const Session& session) {
  const Kind kind = session.has(option::hidden) ? Kind::hidden_signature : Kind::signature;
  const Format* format = output_format(session, kind);
  const LoadedSecret secret = load_secret_key(session, option::key, session.curve());
  const Suite& suite = *secret.curve.suite;
  const Signing signing = chosen_signing(session, suite);
  require_format(*format, kind, secret.curve);
  return transform_messages(session, {format, kind, &suite}, digest_for(signing, suite),
                            [&](Engine& engine, Messages messages) -> RecordList {
                              Signatures signatures = engine.sign(secret.key, messages, signing);
                              if (kind == Kind::signature) return signatures;
                              return engine.hide(signatures);
                            });
}

}  // namespace

Command sign_command() {
  return {
      .name = "sign",
      .summary = "sign messages",
      .usage = "-k SECRET [OPTIONS] [-m TEXT | FILE...]",
      .details =
          "Prints a signature for each message: the text of -m, each file, or standard input. The key's\n"
          "curve decides the scheme. A message that is not prehashed is held in memory, and may have at most 1 GiB.",
      .examples =
          "  ellig sign -k alice.key report.pdf > report.sig\n"
          "  ellig sign -k alice.key --hidden -m 'meet at noon'",
      .options = option::for_records({option::key, option::hidden.described("make signatures that look random"),
                                      option::prehash, option::no_prehash, option::dst, option::hash, option::message,
                                      option::lines, option::curve.described("require a key on this curve"),
                                      option::to.described("hex (the default), base64, raw, or der for ECDSA"),
                                      option::passphrase_file}),
      .run = run_sign};
}

}  // namespace ellig::cli
