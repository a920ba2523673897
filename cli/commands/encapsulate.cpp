#include "commands/common/transform.hpp"

namespace ellig::cli {
namespace {

template <class PlainOrHidden>
RecordList side_by_side(const Encapsulation<PlainOrHidden>& made) {
  RecordList lines(made.ciphertexts.record_size() + made.shared.record_size(), made.shared.count());
  for (size_t i = 0; i < lines.count(); ++i) {
    uint8_t* const rest = std::copy_n(made.ciphertexts[i].data(), made.ciphertexts.record_size(), lines[i].data());
    std::copy_n(made.shared[i].data(), made.shared.record_size(), rest);
    lines.statuses()[i] = made.shared.statuses()[i];
  }
  return lines;
}

Exit run_encapsulate(const Session& session) {
  const Format* format = output_format(session, Kind::ciphertext);
  if (format == &formats::raw)
    throw InputError("encapsulate writes hex or base64, so that the secret has its own column");
  const bool is_hidden = session.has(option::hidden_key);
  const Kind kind = is_hidden ? Kind::hidden_key : Kind::public_key;
  const Expected expected{.kind = kind,
                          .format = session.format(option::from, kind),
                          .hint = is_hidden ? "" : "if it is a hidden key, give --hidden-key"};
  const auto encapsulate = [is_plain = session.has(option::plain)](Engine& engine, const Keys& keys) {
    return is_plain ? side_by_side(engine.encapsulate_plain(keys)) : side_by_side(engine.encapsulate(keys));
  };
  const auto encapsulate_to_hidden = [&](Engine& engine, const HiddenKeys& hidden) {
    return encapsulate(engine, engine.decode_peers(hidden));
  };
  if (const Curve curve = session.curve(); !curve.origin.empty()) kem_of(*curve.suite);
  const Notation notation{.format = format, .kind = Kind::shared_secret, .follows_ciphertext = true};
  return transform_values(session, expected, session.curve(), notation, [&](const Curve& curve) {
    kem_of(*curve.suite);
    return Method{is_hidden ? operation_on<HiddenKeys>(encapsulate_to_hidden) : operation_on<Keys>(encapsulate)};
  });
}

}  // namespace

Command encapsulate_command() {
  return {.name = "encapsulate",
          .summary = "make a shared secret and its hidden ciphertext for each post-quantum key",
          .usage = "[OPTIONS] [INPUT...]",
          .details =
              "Prints a hidden ciphertext, a tab and the shared secret for each public key. Send only the first\n"
              "column. INPUT is a key, a file of keys, or - for standard input.",
          .examples =
              "  ellig encapsulate -o line bob.key.pub; cut -f 1 line > ciphertext\n"
              "  ellig encapsulate -c xwing --hidden-key bob.key.hidden",
          .options = option::for_records(
              {option::hidden_key, option::plain.described("write the standard ciphertext, not a hidden one"),
               option::curve.described("xwing, mlkem768 or mlkem1024, if the keys' format names none"),
               option::from.described("hex, base64, raw, pem, der or age; text is recognised"),
               option::to.described("hex (the default) or base64")}),
          .run = run_encapsulate};
}

}  // namespace ellig::cli
