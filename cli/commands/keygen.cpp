#include <algorithm>

#include "commands/common/transform.hpp"
#include "io/passphrase.hpp"
#include "io/progress.hpp"

namespace ellig::cli {
namespace {

// In the order in which their files appear: a public key whose secret is lost does harm, while a secret can give its
// public key again.
enum Part : uint8_t { secret_part, public_part, hidden_part, parts };

// How each key pair is written.
struct PairFormat {
  const Suite* suite;
  Format format;      // of the hidden key, and of the public one unless that is PEM
  Encoding encoding;  // of the public key
  bool as_files;      // or else the three parts are the columns of one text
  bool as_pem;
  std::optional<SecretText> passphrase;
};

struct PairBatch {
  size_t count = 0;
  std::array<Buffer, parts> texts = {};
};

SecretText as_pem(const Key& secret, const std::optional<SecretText>& words) {
  const Key key = convert_key(secret, KeyFormat::pem, Half::secret_key, engine_for(*secret.suite));
  return words ? write_encrypted_key(KeyFormat::pem, key, text_of(*words)) : write_key(KeyFormat::pem, key);
}

void print_pairs(const PairFormat& form, size_t hidden_size, PairBatch& batch) {
  Engine& engine = engine_for(*form.suite);
  KeyPairs pairs = engine.keygen(batch.count, hidden_size);
  if (form.encoding != Encoding::standard) pairs.keys = engine.convert(pairs.keys, form.encoding);
  for (Buffer& text : batch.texts) text.truncate(0);
  const auto text = [&](Part part) -> Buffer& { return batch.texts[form.as_files ? part : 0]; };
  const std::string_view gap = form.as_files ? "\n" : "\t";
  const Notation of_public_key{form.as_pem ? Format::pem : form.format, Kind::public_key, form.suite};
  for (size_t i = 0; i < batch.count; ++i) {
    Notation{form.format, Kind::hidden_key}.print(pairs.hidden, i, text(hidden_part));
    text(hidden_part).append(gap);
    of_public_key.print(pairs.keys, i, text(public_part));
    text(public_part).append(gap);
    const Key key{.suite = form.suite, .secret = SecretKey(pairs.secrets[i])};
    text(secret_part)
        .append(text_of(form.as_pem ? as_pem(key, form.passphrase) : write_key(KeyFormat::secret_line, key)));
    text(secret_part).append("\n");
  }
}

PairFormat chosen_format(const Session& session) {
  const Format format = output_format(session, Kind::public_key);
  if (format != Format::hex && format != Format::base64) {
    throw InputError(concat({"keygen writes hex or base64; for the public key as ", name(format),
                             ", use 'ellig pubkey --to ", name(format), "'"}));
  }
  const bool as_files = session.output != "-";
  const bool as_pem = as_files && !session.has(option::count);
  if (session.has(option::passphrase) && !as_pem)
    throw InputError("--passphrase encrypts one key in a file: give -o, and leave out -n");
  const Curve curve = session.curve();
  return {curve.suite, format, output_encoding(session, as_pem ? Format::pem : format, Kind::public_key, curve),
          as_files,    as_pem, {}};
}

size_t chosen_size(const Session& session, const Suite& suite) {
  const HiddenSizes& sizes = suite.hidden;
  const auto size = static_cast<size_t>(session.number(option::size, 1, INT32_MAX).value_or(sizes.generated));
  if (size == sizes.generated || size == sizes.encoded) return size;
  const std::string other = sizes.generated == sizes.encoded ? "" : std::to_string(sizes.generated) + " or ";
  throw InputError(concat({"--size must be ", other, std::to_string(sizes.encoded), " on ", suite.name}));
}

Exit run_keygen(const Session& session) {
  PairFormat form = chosen_format(session);
  const size_t size = chosen_size(session, *form.suite);
  uint64_t remaining = session.number(option::count, 0, INT64_MAX).value_or(1);
  Destination output;
  std::array<std::optional<Destination>, parts> files;
  for (size_t part = 0; form.as_files && part < parts; ++part) {
    const std::string path = session.output + std::array{"", ".pub", ".hidden"}[part];
    const Access access = part == secret_part ? Access::owner_only : Access::ordinary;
    files[part].emplace(path, Guards{.access = access, .replace = Replace::anything, .is_from_keygen = true});
    if (files[part]->old() && !session.has(option::force))
      throw InputError(path + " exists; use --force to replace it");
  }
  if (!form.as_files && remaining > 0) warn_if_others_can_read_output("secret keys");
  if (session.has(option::passphrase)) {
    form.passphrase = new_passphrase(session.text(option::passphrase_file),
                                     "Passphrase for the new key: ", option::passphrase_file.name);
  }
  advise_how_to_decode(*form.suite);

  progress::expect(remaining);
  const auto read = [&](PairBatch& batch) {
    batch.count = at_most(remaining, std::min(session.batch_size, form.suite->largest_batch));
    remaining -= batch.count;
    return batch.count == 0 ? Load::none : remaining == 0 ? Load::small : Load::large;
  };
  const auto write = [&](PairBatch& batch) {
    for (size_t part = 0; part < parts; ++part) (files[part] ? *files[part] : output).write(batch.texts[part].view());
    progress::advance(batch.count);
  };
  run_pipeline<PairBatch>(
      threads_for(*form.suite, session.jobs), read, [&](PairBatch& batch) { print_pairs(form, size, batch); }, write);
  if (form.as_files) {
    Destination::commit_together(std::array{&*files[0], &*files[1], &*files[2]}, session.has(option::force));
    files[hidden_part]->read_back([&](ByteView piece) { output.write(piece); });
  }
  output.commit();
  return Exit::ok;
}

}  // namespace

Command keygen_command() {
  return {
      .name = "keygen",
      .summary = "make key pairs, each with a hidden form of its public key",
      .usage = "[OPTIONS]",
      .details =
          "Prints the hidden key, the public key and the secret key, between tabs. Every command takes such\n"
          "a line, and uses the column that it needs. With -o FILE, it writes the secret to FILE, the public\n"
          "key to FILE.pub and the hidden key to FILE.hidden, and then prints the hidden key.",
      .examples =
          "  ellig keygen -o alice.key\n"
          "  ellig keygen -c gls254 -n 1000000 -o secrets.txt > /dev/null",
      .options = {option::count, option::output.described("write FILE, FILE.pub and FILE.hidden"),
                  option::force.described("replace the files of -o if they exist"),
                  option::passphrase.described("with -o, encrypt the secret key"),
                  option::passphrase_file.described("its first line is the new passphrase").needing(option::passphrase),
                  option::size.described(
                      "hidden keys of N bytes; that of encode suits keys that are shown in other forms too"),
                  option::curve, option::to.described("hex (the default) or base64, for the hidden and public keys"),
                  option::uncompressed, option::x_only, option::jobs, option::kernel, option::quiet},
      .run = run_keygen,
      .known_as = {"genkey", "genpkey", "generate", "gen"},
      .no_operands = "to write a key to files, use 'ellig keygen -o FILE'"};
}

}  // namespace ellig::cli
