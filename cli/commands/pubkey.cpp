#include "commands/common/transform.hpp"

namespace ellig::cli {
namespace {

Keys checked(Engine& engine, const Group& group) {
  Keys keys(group.values);
  std::ranges::copy(engine.check(keys), keys.statuses().begin());
  return keys;
}

// A sign that was always even would show once the key was hidden.
void refuse_missing_signs(Values& batch) {
  constexpr std::string_view cause =
      "this key is x alone, and ellig will not invent the sign of y; it fits npub, and hex, base64 or raw with "
      "--x-only";
  for (const Group& group : batch.groups) {
    if (group.values.encoding() != Encoding::x_only) continue;
    for (const size_t index : group.indexes) batch.fail(index, cause);
  }
}

// Options restrict a key, so they must not vanish in silence.
void warn_of_ssh_options(const Values& batch) {
  for (const auto& [index, options] : batch.ssh_options)
    warn(batch.locate(index, "this SSH line's options are not kept"));
}

Exit run_pubkey(const Session& session) {
  return print_public_keys(session, {Kind::secret_key, session.format(option::from, Kind::secret_key)});
}

}  // namespace

Exit print_public_keys(const Session& session, const Expected& expected) {
  const Format* format = output_format(session, Kind::public_key);
  return transform_values(session, expected, session.curve(), {format, Kind::public_key}, [&](const Curve& curve) {
    const Suite& converted = exchange_suite(*curve.suite);
    const bool converts = !format->suits(Kind::public_key, *curve.suite) && format->suits(Kind::public_key, converted);
    const Encoding encoding = output_encoding(session, format, Kind::public_key, converts ? Curve{&converted} : curve);
    const Operation operation = [=](Engine& engine, const Group& group) -> RecordList {
      const Keys keys = group.kind == Kind::secret_key ? engine.pubkey(SecretKeys(group.values), encoding)
                                                       : engine.convert(checked(engine, group), encoding);
      return converts ? engine.exchange_keys(keys) : keys;
    };
    const auto compute_keys = [=](const Parser& parser, Values& batch) {
      RecordList results = compute(parser, batch, operation);
      if (encoding != Encoding::x_only) refuse_missing_signs(batch);
      return results;
    };
    return Method{
        .compute = compute_keys, .result_suite = converts ? &converted : curve.suite, .observer = warn_of_ssh_options};
  });
}

Command pubkey_command() {
  return {.name = "pubkey",
          .summary = "print the public keys of secret keys",
          .usage = "[OPTIONS] [FILE...]",
          .details =
              "Reads secret keys in PEM, DER, OpenSSH, age, Nostr or WireGuard form, or the lines of keygen, and\n"
              "prints the public key of each. A secret is never taken as an argument.",
          .examples =
              "  ellig pubkey alice.key\n"
              "  ellig pubkey --to ssh ~/.ssh/id_ed25519",
          .options = option::for_records({option::curve.described("require keys on this curve"),
                                          option::from.listing(Kind::secret_key), option::to.listing(Kind::public_key),
                                          option::uncompressed, option::x_only, option::passphrase_file}),
          .run = run_pubkey};
}

}  // namespace ellig::cli
