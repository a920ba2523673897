#include "commands/commands.hpp"
#include "commands/common/transform.hpp"

namespace ellig::cli {
namespace {

constexpr Option bare{"--bare", "", "", "print the point of the papers' map, without projecting it"};
constexpr Option signature{"--signature", "", "", "turn hidden signatures into ordinary ones"};

Exit decode_signatures(const Session& session) {
  for (const Option& other : {bare, option::size, option::uncompressed, option::x_only}) {
    session.forbid_together(signature, other);
  }
  const Format format = output_format(session, Kind::signature);
  const auto plan = [&](const Curve& curve) {
    require_format(format, Kind::signature, curve);
    return Plan{
        operation_on<HiddenSignatures>([](Engine& engine, const auto& hidden) { return engine.reveal(hidden); })};
  };
  const Expected expected{Kind::hidden_signature, session.format(option::from, Kind::hidden_signature)};
  return transform_values(session, {expected, session.curve(), Kind::signature, format, plan});
}

Exit run(const Session& session) {
  if (session.has(signature)) return decode_signatures(session);
  for (const Option& other : {option::uncompressed, option::x_only}) session.forbid_together(bare, other);
  const Kind kind = session.has(bare) ? Kind::point : Kind::public_key;
  const Format format = output_format(session, kind);
  const auto plan = [&](const Curve& curve) {
    if (kind == Kind::point)
      require_of(*curve.suite, bare.name, [](const Suite& suite) { return suite.bare_map.has_value(); });
    const Encoding encoding = output_encoding(session, format, kind, curve);
    return Plan{operation_on<HiddenKeys>([=](Engine& engine, const auto& hidden) -> RecordList {
      if (kind == Kind::point) return engine.decode_bare(hidden, encoding);
      return engine.decode(hidden, encoding);
    })};
  };
  return transform_values(session, {expect_hidden_keys(session), session.curve(), kind, format, plan});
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
          .options = {bare, signature, option::size, option::offset, option::stride, option::curve, option::from_bytes,
                      option::to_key, option::uncompressed, option::x_only, option::output, option::output_dir,
                      option::force, option::with_filename, option::keep_going, option::jobs, option::kernel,
                      option::quiet},
          .most_operands = any_number,
          .run = run,
          .known_as = {"unhide", "reveal"}};
}

}  // namespace ellig::cli
