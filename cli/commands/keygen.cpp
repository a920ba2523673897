#include <algorithm>

#include "at_most.hpp"
#include "commands/commands.hpp"
#include "commands/common/transform.hpp"
#include "io/passphrase.hpp"
#include "io/progress.hpp"
#include "run/pipeline.hpp"

namespace ellig::cli {
namespace {

constexpr Option count{"--count", "-n", "N", "make N keys, one a line"};
constexpr Option passphrase{"--passphrase", "", "", "with -o, encrypt the secret key"};

// In the order in which their files appear: a public key whose secret is lost does harm, while a secret can give its
// public key again.
enum Part : uint8_t { secret_part, public_part, hidden_part, parts };

// How each key pair is written.
struct Layout {
  const Suite* suite;
  Format format;      // of the hidden key, and of the public one unless that is PEM
  Encoding encoding;  // of the public key
  bool as_files;      // or else the three parts are the columns of one text
  bool as_pem;
  std::optional<SecretText> passphrase;
};

struct Work {
  Engine engine;
  size_t count = 0;
  std::array<TextBuffer, parts> texts = {};
};

void print_pairs(const Layout& layout, const KeyPairs& pairs, Work& work) {
  const Keys keys =
      layout.encoding == Encoding::standard ? pairs.keys : work.engine.convert(pairs.keys, layout.encoding);
  for (TextBuffer& text : work.texts) text.clear();
  const auto text = [&](Part part) -> TextBuffer& { return work.texts[layout.as_files ? part : 0]; };
  const char gap = layout.as_files ? '\n' : '\t';
  for (size_t i = 0; i < work.count; ++i) {
    Notation{layout.format, Kind::hidden_key}.print(pairs.hidden, i, text(hidden_part));
    text(hidden_part).append(gap);
    Notation{layout.as_pem ? Format::pem : layout.format, Kind::public_key, layout.suite}.print(keys, i,
                                                                                                text(public_part));
    text(public_part).append(gap);
    Key key{.suite = layout.suite, .secret = SecretKey(pairs.secrets[i])};
    if (layout.as_pem) key = convert_key(key, KeyFormat::pem, Half::secret_key, work.engine);
    text(secret_part)
        .append(text_of(layout.passphrase ? write_encrypted_key(KeyFormat::pem, key, text_of(*layout.passphrase))
                                          : write_key(layout.as_pem ? KeyFormat::pem : KeyFormat::secret_line, key)));
    text(secret_part).append('\n');
  }
}

Layout chosen_layout(const Session& session) {
  const Format format = output_format(session, Kind::public_key);
  if (format != Format::hex && format != Format::base64) {
    throw InputError(concat({"keygen writes hex or base64; for the public key as ", name(format),
                             ", use 'ellig pubkey --to ", name(format), "'"}));
  }
  const bool as_files = session.text(option::output).value_or("-") != "-";
  const bool as_pem = as_files && !session.has(count);
  if (session.has(passphrase) && !as_pem)
    throw InputError("--passphrase encrypts one key in a file: give -o, and leave out -n");
  if (session.has(option::passphrase_file) && !session.has(passphrase)) {
    throw InputError("--passphrase-file goes with --passphrase");
  }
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

void warn_if_others_can_read_output() {
  const FileStatus status = status_of(STDOUT_FILENO);
  if (is_regular(status) && (status->st_mode & (S_IRGRP | S_IROTH)) != 0) {
    warn("secret keys are going to a file that others can read; use -o, or 'umask 077' first");
  }
}

Exit run(const Session& session) {
  Layout layout = chosen_layout(session);
  const size_t size = chosen_size(session, *layout.suite);
  uint64_t remaining = session.number(count, 0, INT64_MAX).value_or(1);
  Destination output;
  std::array<std::optional<Destination>, parts> files;
  for (size_t part = 0; layout.as_files && part < parts; ++part) {
    const std::string path = *session.text(option::output) + std::array{"", ".pub", ".hidden"}[part];
    const Access access = part == secret_part ? Access::owner_only : Access::ordinary;
    files[part].emplace(path, Guards{.access = access, .old_secret = OldSecret::replace, .is_from_keygen = true});
    if (files[part]->old() && !session.has(option::force))
      throw InputError(path + " exists; use --force to replace it");
  }
  if (!layout.as_files && remaining > 0) warn_if_others_can_read_output();
  if (session.has(passphrase)) {
    layout.passphrase = new_passphrase(session.text(option::passphrase_file), "Passphrase for the new key: ");
  }
  Session::advise_how_to_decode(*layout.suite);

  progress::expect(remaining);
  const auto read = [&](Work& work) {
    work.count = at_most(remaining, session.batch_size());
    remaining -= work.count;
    return work.count == 0 ? Load::none : remaining == 0 ? Load::small : Load::large;
  };
  const auto write = [&](Work& work) {
    for (size_t part = 0; part < parts; ++part) (files[part] ? *files[part] : output).write(work.texts[part].view());
    progress::advance(work.count);
  };
  run_pipeline<Work>(threads_for(*layout.suite, session.jobs()),
                     {[&] { return Work{session.engine(*layout.suite)}; }, read,
                      [&](Work& work) { print_pairs(layout, work.engine.keygen(work.count, size), work); }, write});
  if (layout.as_files) {
    Destination::commit_together(std::array{&*files[0], &*files[1], &*files[2]}, session.has(option::force));
    files[hidden_part]->copy_to(output);
  }
  output.commit();
  return Exit::ok;
}

}  // namespace

Command keygen_command() {
  return {.name = "keygen",
          .summary = "make key pairs, each with a hidden form of its public key",
          .usage = "[OPTIONS]",
          .details =
              "Prints the hidden key, the public key and the secret key, between tabs. Every command takes such\n"
              "a line, and uses the column that it needs. With -o FILE, it writes the secret to FILE, the public\n"
              "key to FILE.pub and the hidden key to FILE.hidden, and then prints the hidden key.",
          .examples =
              "  ellig keygen -o alice.key\n"
              "  ellig keygen -c gls254 -n 1000000 -o secrets.txt > /dev/null",
          .options = {count, option::described(option::output, "write FILE, FILE.pub and FILE.hidden"),
                      option::described(option::force, "replace the files of -o if they exist"), passphrase,
                      option::described(option::passphrase_file, "its first line is the new passphrase"),
                      option::described(
                          option::size,
                          "hidden keys of N bytes; that of encode suits keys that are shown in other forms too"),
                      option::curve,
                      option::described(option::to, "hex (the default) or base64, for the hidden and public keys"),
                      option::uncompressed, option::x_only, option::jobs, option::kernel, option::quiet},
          .most_operands = 0,
          .run = run,
          .known_as = {"genkey", "genpkey", "generate", "gen"},
          .operand_advice = "to write a key to files, use 'ellig keygen -o FILE'"};
}

}  // namespace ellig::cli
