#include "commands/commands.hpp"
#include "records/transform.hpp"

namespace ellig::cli {
namespace {

constexpr Option bare{"--bare", "", "", "print the point of the papers' map, without projecting it"};
constexpr Option signature{"--signature", "", "", "turn hidden signatures into ordinary ones"};

Exit decode_keys(Session& session) {
  Writer writer(session, output_format(session, Kind::public_key));
  ValueReader reader(session, expect_hidden_keys(session), session.inputs());
  return transform_values(session, reader, writer, sizeof(Bytes32),
                          [](Engine& engine, const Group& hidden, auto keys, auto) {
                            engine.decode(hidden.bytes(), hidden.size, writable_as<Bytes32>(keys));
                          });
}

template <class Point>
Exit decode_points(Session& session, Writer& writer) {
  ValueReader reader(session, expect_hidden_keys(session), session.inputs());
  require_bare_forms(session.curve());
  return transform_values(session, reader, writer, sizeof(Point),
                          [](Engine& engine, const Group& hidden, auto points, auto) {
                            engine.decode_bare(hidden.bytes(), hidden.size, writable_as<Point>(points));
                          });
}

Exit decode_signatures(Session& session) {
  const Curve curve = session.curve();
  Writer writer(session, output_format(session, Kind::signature));
  const Expected expected{Kind::hidden_signature, hidden_signature_size(curve),
                          chosen_format(session, option::from, Kind::hidden_signature)};
  ValueReader reader(session, expected, session.inputs());
  return transform_values(session, reader, writer, signature_size(curve),
                          [](Engine& engine, const Group& hidden, auto signatures, auto) {
                            engine.reveal_signatures(hidden.bytes(), signatures);
                          });
}

Exit run(Session& session) {
  session.forbid_together(signature, bare);
  session.forbid_together(signature, option::size);
  if (session.has(signature)) return decode_signatures(session);
  if (!session.has(bare)) return decode_keys(session);
  Writer writer(session, output_format(session, Kind::point));
  return writer.format() == Format::xy ? decode_points<Coordinates>(session, writer)
                                       : decode_points<Bytes32>(session, writer);
}

}  // namespace

Command decode_command() {
  return {.name = "decode",
          .summary = "turn hidden keys back into public keys",
          .usage = "[OPTIONS] [INPUT...]",
          .details =
              "Prints the public key of each hidden key of 32 or 64 bytes. INPUT is a hidden key, a file of them,\n"
              "or - for standard input. Every string decodes on every curve, so name the right one with -c.",
          .examples =
              "  ellig decode alice.key.hidden\n"
              "  ellig encode ~/.ssh/id_ed25519.pub | ellig decode -c ed25519 --to ssh",
          .options = {bare, signature, option::size, option::curve, option::from_bytes, option::to_key, option::output,
                      option::with_filename, option::keep_going, option::jobs, option::kernel, option::quiet},
          .most_operands = any_number,
          .run = run};
}

}  // namespace ellig::cli
