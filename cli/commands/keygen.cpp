#include "commands/common/transform.hpp"
#include "io/progress.hpp"

namespace ellig::cli {
namespace {

// The files are committed in this order, because a public key whose secret is lost does harm, while a lost public key
// can be computed again.
enum Part : uint8_t { secret_part, public_part, hidden_part, parts };

// How each key pair is written.
struct PairFormat {
  const Suite* suite;
  const Format* format;  // of the hidden key, and of the public one unless that is PEM
  Encoding encoding;     // of the public key
  bool as_files;         // otherwise the three parts are the columns of one text
  bool as_pem;
  SecretText passphrase = {};
};

struct PairBatch {
  size_t count = 0;
  std::array<Buffer, parts> texts = {};
};

void print_pairs(const PairFormat& form, size_t hidden_size, PairBatch& batch) {
  Engine& engine = engine_for(*form.suite);
  KeyPairs pairs = engine.keygen(batch.count, hidden_size);
  if (form.encoding != Encoding::standard) pairs.keys = engine.convert(pairs.keys, form.encoding);
  for (Buffer& text : batch.texts) text.truncate(0);
  const auto text = [&](Part part) -> Buffer& { return batch.texts[form.as_files ? part : 0]; };
  const std::string_view gap = form.as_files ? "\n" : "\t";
  const Notation of_public_key{form.as_pem ? &formats::pem : form.format, Kind::public_key, form.suite};
  for (size_t i = 0; i < batch.count; ++i) {
    Notation{form.format, Kind::hidden_key}.print(pairs.hidden, i, text(hidden_part));
    text(hidden_part).append(gap);
    of_public_key.print(pairs.keys, i, text(public_part));
    text(public_part).append(gap);
    Key key{.suite = form.suite, .secret = SecretKey(pairs.secrets[i])};
    if (form.as_pem) key = prepare_secret_key(key, formats::pem, engine);
    text(secret_part)
        .append(text_of((form.as_pem ? formats::pem : formats::secret_line).write(key, text_of(form.passphrase))));
    text(secret_part).append("\n");
  }
}

PairFormat chosen_format(const Session& session) {
  const Format* format = output_format(session, Kind::public_key);
  if (format != &formats::hex && format != &formats::base64) {
    throw InputError(concat({"keygen writes hex or base64; for the public key as ", format->name,
                             ", use 'ellig pubkey --to ", format->name, "'"}));
  }
  const bool as_files = session.output != "-";
  const bool as_pem = as_files && !session.has(option::count);
  if (session.has(option::passphrase) && !as_pem)
    throw InputError("--passphrase encrypts one key in a file: give -o, and leave out -n");
  const Curve curve = session.curve();
  return {curve.suite, format, output_encoding(session, as_pem ? &formats::pem : format, Kind::public_key, curve),
          as_files, as_pem};
}

size_t chosen_size(const Session& session, const Suite& suite) {
  const HiddenSizes& sizes = suite.hidden;
  const auto size = static_cast<size_t>(session.number(option::size, 1, INT32_MAX).value_or(sizes.encoded));
  if (size == sizes.generated || size == sizes.encoded) return size;
  const std::string other = sizes.generated == sizes.encoded ? "" : std::to_string(sizes.generated) + " or ";
  throw InputError(concat({"--size must be ", other, std::to_string(sizes.encoded), " on ", suite.name}));
}

// A reader such as `head` may stop early. It has seen keys whose secrets must then be kept, so that is no error.
void print_copy(const Destination& file, Destination& output) {
  std::signal(SIGPIPE, SIG_IGN);
  for (Source copy = file.read_back(); !copy.ended(); copy.drop(copy.data().size())) {
    copy.await(65536);
    try {
      output.write(copy.data());
    } catch (const Stop&) {
      return;
    }
  }
  output.commit();
}

Exit run_keygen(const Session& session) {
  PairFormat form = chosen_format(session);
  const size_t size = chosen_size(session, *form.suite);
  uint64_t remaining = session.number(option::count).value_or(1);
  Destination output("-", {form.as_files ? Access::ordinary : Access::secret});
  std::array<std::optional<Destination>, parts> files;
  for (size_t part = 0; form.as_files && part < parts; ++part) {
    const std::string path = session.output + std::array{"", ".pub", ".hidden"}[part];
    files[part].emplace(path, Guards{.access = part == secret_part ? Access::secret : Access::ordinary,
                                     .replace = session.has(option::force) ? Replace::anything : Replace::nothing,
                                     .remedy = "use --force to replace it",
                                     .is_key_file = true});
  }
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
    Destination::commit_together(std::array{&*files[0], &*files[1], &*files[2]},
                                 [&] { print_copy(*files[hidden_part], output); });
  } else {
    output.commit();
  }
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
                  option::passphrase_file.described("its only line is the new passphrase").needing(option::passphrase),
                  option::size.described(
                      "32 gives short hidden keys on the Edwards curves; never show such a key in another form"),
                  option::curve, option::to.described("hex (the default) or base64, for the hidden and public keys"),
                  option::uncompressed, option::x_only, option::jobs, option::kernel, option::quiet},
      .run = run_keygen,
      .no_operands = "to write a key to files, use 'ellig keygen -o FILE'"};
}

}  // namespace ellig::cli
