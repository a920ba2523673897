#include "commands/commands.hpp"
#include "records/transform.hpp"

namespace ellig::cli {
namespace {

constexpr Option dst{"--dst", "", "TAG", "the domain separation tag, which should be your protocol's own"};

template <class Point>
Exit hash_messages(const Session& session, Writer& writer, DomainTag tag) {
  MessageReader reader(session, [&] { return MessageDigest::for_hash_to_curve(session.curve(), tag); });
  return transform_messages(session, reader, writer, sizeof(Point),
                            [&](Engine& engine, Messages messages, auto points) {
                              engine.hash_to_curve(messages, tag, writable_as<Point>(points));
                            });
}

Exit run(Session& session) {
  const std::optional<std::string> tag = session.text(dst);
  if (tag && tag->empty()) throw InputError("--dst must not be empty");
  Writer writer(session, output_format(session, Kind::point));
  return writer.format() == Format::xy ? hash_messages<Coordinates>(session, writer, tag)
                                       : hash_messages<Bytes32>(session, writer, tag);
}

}  // namespace

Command hash_to_curve_command() {
  return {.name = "hash-to-curve",
          .summary = "hash messages to points",
          .usage = "[OPTIONS] [-m TEXT | FILE...]",
          .details =
              "Prints a point for each message: the text of -m, each file, or standard input. It follows\n"
              "RFC 9380 on curve25519 and ed25519.",
          .examples =
              "  ellig hash-to-curve -c ed25519 --dst my-protocol-v1 -m hello\n"
              "  ellig hash-to-curve -c gls254 --lines names.txt",
          .options = {dst, option::message, option::lines, option::curve,
                      option::described(option::to, "hex (the default), base64, raw or xy"), option::output,
                      option::with_filename, option::keep_going, option::jobs, option::kernel, option::quiet},
          .most_operands = any_number,
          .run = run};
}

}  // namespace ellig::cli
