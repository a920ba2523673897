#include "commands/common/transform.hpp"

namespace ellig::cli {
namespace {

Exit run_hash_to_curve(const Session& session) {
  const Curve curve = session.curve();
  const Suite& suite = *curve.suite;
  if (!suite.hashing) refuse_for_lack_of("hashing", suite);
  const Hashing hashing = chosen_hashing(session, suite);
  const Format* format = output_format(session, Kind::point);
  const Encoding encoding = output_encoding(session, format, Kind::public_key, curve);
  return transform_messages(
      session, {format, Kind::point, &suite}, [&] { return MessageDigest::for_hash_to_curve(suite, hashing); },
      [&](Engine& engine, Messages messages) { return engine.hash_to_curve(messages, hashing, encoding); });
}

}  // namespace

Command hash_to_curve_command() {
  return {
      .name = "hash-to-curve",
      .summary = "hash messages to points",
      .usage = "[OPTIONS] [-m TEXT | FILE...]",
      .details =
          "Prints a point for each message: the text of -m, each file, or standard input. It follows\n"
          "RFC 9380 wherever that has a suite for the curve.",
      .examples =
          "  ellig hash-to-curve -c ed25519 --dst my-protocol-v1 -m hello\n"
          "  ellig hash-to-curve -c gls254 --lines names.txt",
      .options = option::for_records(
          {option::dst.described("the domain separation tag, which should be your protocol's own"), option::hash,
           option::message, option::lines, option::curve.described("any curve but the KEMs; the default is curve25519"),
           option::to.listing(Kind::point), option::uncompressed, option::x_only}),
      .run = run_hash_to_curve};
}

}  // namespace ellig::cli
