#include "commands/common/transform.hpp"

namespace ellig::cli {
namespace {

// A run prints only one such warning, however many files and threads it has.
void warn_once(std::string_view message) {
  static std::once_flag once;
  std::call_once(once, warn, message);
}

Method hide_keys(const Suite& suite) {
  Method method{operation_on<Keys>(&Engine::encode)};
  if (suite.hidden.generated == suite.hidden.encoded) return method;
  method.observer = [&suite, source = std::string()](const Values& batch) mutable {
    const bool is_new = std::exchange(source, batch.source) != batch.source;
    const Expected generated{.kind = Kind::hidden_key, .size = suite.hidden.generated};
    if (!batch.made_for_one_form && !(is_new && value_beside(source, ".pub", ".hidden", generated))) return;
    const std::string cause = concat({"keys that were made for the ", std::to_string(suite.hidden.generated),
                                      "-byte form can be told from random in any other, given a few hundred"});
    warn_once(concat({source, ": ", cause, "; publish that form, or make keys without --size 32"}));
  };
  return method;
}

Method hide_points(const Suite& suite) {
  require_of(suite, option::bare.name, [](const Suite& each) { return each.bare_map.has_value(); });
  if (!suite.bare_map->hides_uniform_points) {
    warn_once(concat(
        {"bare encodings on ", suite.name, " can be told from random, whatever the points; they are for study"}));
    return {operation_on<Points>(&Engine::encode_bare)};
  }
  // Notices when the first few points are all ordinary public keys.
  const auto observer = [&suite, seen = size_t{0}, keys = size_t{0}](const Values& batch) mutable {
    constexpr size_t enough = 8;
    for (const Group& group : batch.groups) {
      const RecordList& points = group.values;
      for (size_t i = 0; i < points.count() && seen < enough && seen == keys; ++i, ++seen) {
        keys +=
            engine_for(suite).check(Keys(points[i], points.record_size(), points.encoding()))[0] == Status::ok ? 1 : 0;
      }
    }
    if (keys == enough || batch.names_curve) {
      warn_once("the bare encoding of an ordinary public key can be told from random; to hide keys, leave out --bare");
    }
  };
  return {.operation = operation_on<Points>(&Engine::encode_bare), .observer = observer};
}

Exit run_encode(const Session& session) {
  if (session.has(option::of_signatures))
    return change_form<Kind::signature, Kind::hidden_signature>(session, &Engine::hide);
  if (session.has(option::of_ciphertexts))
    return change_form<Kind::ciphertext, Kind::hidden_ciphertext>(session, &Engine::hide);
  const Kind kind = session.has(option::bare) ? Kind::point : Kind::public_key;
  Expected expected{kind, session.format(option::from, Kind::public_key)};
  if (session.has(option::uncompressed)) expected.encoding = Encoding::uncompressed;
  if (session.has(option::x_only)) expected.encoding = Encoding::x_only;
  expected.refuses_clamped = !session.has(option::are_public);
  expected.hint =
      "for another curve give -c, for a signature --signature, and for a ciphertext --ciphertext; 'ellig seal' hides "
      "other data";

  std::once_flag advice;
  return transform_values(session, expected, session.curve(),
                          {output_format(session, Kind::hidden_key), Kind::hidden_key}, [&](const Curve& curve) {
                            const Suite& suite = *curve.suite;
                            std::ignore = session.encoding(suite);  // which refuses one that the curve lacks
                            std::call_once(advice, advise_how_to_decode, suite);
                            return kind == Kind::point ? hide_points(suite) : hide_keys(suite);
                          });
}

}  // namespace

Command encode_command() {
  return {
      .name = "encode",
      .summary = "hide public keys as random-looking bytes",
      .usage = "[OPTIONS] [INPUT...]",
      .details =
          "Prints a fresh hidden key for each public key. INPUT is a key, a file of keys, or - for\n"
          "standard input. Hiding is not encryption: anyone can decode the result.",
      .examples =
          "  ellig encode ~/.ssh/id_ed25519.pub\n"
          "  wg pubkey < server.key | ellig encode --public",
      .options = option::for_records(
          {option::bare.described("write the papers' inverse map, which half of all points have"),
           option::of_signatures.described("hide signatures, made by any program"),
           option::of_ciphertexts.described("hide the ciphertexts of ML-KEM or X-Wing"), option::curve, option::from,
           option::are_public, option::uncompressed.described("raw keys are in the curve's long form"), option::x_only,
           option::to, option::output_dir}),
      .run = run_encode};
}

}  // namespace ellig::cli
