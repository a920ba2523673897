#include <mutex>

#include "commands/common/transform.hpp"

namespace ellig::cli {
namespace {

// One for each run, however many files and threads it has.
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
    warn_once(concat({source, ": ", cause, "; publish that form, or make keys with 'ellig keygen --size ",
                      std::to_string(suite.hidden.encoded), "'"}));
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

template <class Plain>
Exit hide(const Session& session, Kind kind, Kind hidden_kind) {
  const Notation notation{output_format(session, hidden_kind), hidden_kind};
  return transform_values(
      session, {kind, session.format(option::from, kind)}, session.curve(), notation, [](const Curve& /*settled*/) {
        return Method{operation_on<Plain>([](Engine& engine, const Plain& plain) { return engine.hide(plain); })};
      });
}

Exit run_encode(const Session& session) {
  if (session.has(option::of_signatures)) return hide<Signatures>(session, Kind::signature, Kind::hidden_signature);
  if (session.has(option::of_ciphertexts)) return hide<Ciphertexts>(session, Kind::ciphertext, Kind::hidden_ciphertext);
  const Kind kind = session.has(option::bare) ? Kind::point : Kind::public_key;
  Expected expected{kind, session.format(option::from, Kind::public_key)};
  if (session.has(option::uncompressed)) expected.encoding = Encoding::uncompressed;
  if (session.has(option::x_only)) expected.encoding = Encoding::x_only;
  if (kind == Kind::public_key) expected.remedy = "encode hides only public keys: for other data use 'ellig seal'";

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
  return {.name = "encode",
          .summary = "hide public keys as random-looking bytes",
          .usage = "[OPTIONS] [INPUT...]",
          .details =
              "Prints a fresh hidden key for each public key. INPUT is a key, a file of keys, or - for\n"
              "standard input. Hiding is not encryption: anyone can decode the result.",
          .examples =
              "  ellig encode ~/.ssh/id_ed25519.pub\n"
              "  wg genkey | wg pubkey | ellig encode",
          .options = {option::bare.described("write the papers' inverse map, which half of all points have"),
                      option::of_signatures.described("hide signatures, made by any program"),
                      option::of_ciphertexts.described("hide the ciphertexts of ML-KEM or X-Wing"), option::curve,
                      option::from, option::uncompressed, option::x_only, option::to, option::output,
                      option::output_dir, option::force, option::with_filename, option::keep_going, option::jobs,
                      option::kernel, option::quiet},
          .run = run_encode,
          .known_as = {"hide", "obfuscate"}};
}

}  // namespace ellig::cli
