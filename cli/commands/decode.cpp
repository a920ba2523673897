#include "commands/common/transform.hpp"

namespace ellig::cli {
namespace {

Exit run_decode(const Session& session) {
  if (session.has(option::of_signatures))
    return change_form<Kind::hidden_signature, Kind::signature>(session, &Engine::reveal);
  if (session.has(option::of_ciphertexts))
    return change_form<Kind::hidden_ciphertext, Kind::ciphertext>(session, &Engine::reveal);
  const Kind kind = session.has(option::bare) ? Kind::point : Kind::public_key;
  const Format* format = output_format(session, kind);
  return transform_values(
      session, expect_hidden_keys(session), session.curve(), {format, kind}, [&](const Curve& curve) {
        if (kind == Kind::point)
          require_of(*curve.suite, option::bare.name, [](const Suite& suite) { return suite.bare_map.has_value(); });
        const Encoding encoding = output_encoding(session, format, kind, curve);
        return Method{operation_on<HiddenKeys>([=](Engine& engine, const auto& hidden) -> RecordList {
          if (kind == Kind::point) return engine.decode_bare(hidden, encoding);
          // Any string decodes, but one that passes the modulus check as it stands was never hidden.
          return engine.suite().kem ? engine.decode_peers(hidden) : engine.decode(hidden, encoding);
        })};
      });
}

}  // namespace

Command decode_command() {
  return {.name = "decode",
          .summary = "turn hidden keys back into public keys",
          .usage = "[OPTIONS] [INPUT...]",
          .details =
              "Prints the public key of each hidden key. INPUT is a hidden key, a file of them, or - for\n"
              "standard input. Every string decodes on every curve, so name the right one with -c.",
          .examples =
              "  ellig decode alice.key.hidden\n"
              "  ellig encode ~/.ssh/id_ed25519.pub | ellig decode -c ed25519 --to ssh",
          .options = option::for_records(
              {option::bare.described("print the point of the papers' map, without projecting it"),
               option::of_signatures.described("turn hidden signatures into ordinary ones"),
               option::of_ciphertexts.described("turn hidden ciphertexts into standard ones"), option::size,
               option::offset, option::stride, option::curve, option::from.listing(Kind::hidden_key),
               option::to.listing(Kind::public_key), option::uncompressed, option::x_only, option::output_dir}),
          .run = run_decode};
}

}  // namespace ellig::cli
