#include "commands/common/transform.hpp"

namespace ellig::cli {
namespace {

bool encrypts(const Session& session) {
  return session.has(option::new_passphrase) || session.has(option::new_passphrase_file);
}

const Format& secret_format(const Session& session) {
  const Format& format = *session.format(option::to, Kind::secret_key, Kind::public_key);
  const auto suits = [](const Format& each) { return each.suits(Kind::secret_key); };
  if (!suits(format)) throw InputError(concat({"--secret writes ", formats_where(suits), ", not ", format.name}));
  if (encrypts(session) && !format.can_encrypt)
    throw InputError(concat({"the ", format.name, " format has no passphrase; pem, der and ssh have"}));
  return format;
}

Key prepared(const ListedKey& listed, const Format& format) {
  const Key& key = listed.value.stated;
  return listed.blaming([&] { return prepare_secret_key(key, format, engine_for(*key.suite)); });
}

using PublicKeys = std::vector<std::vector<uint8_t>>;

// The public keys of what has been written, as a later run would read it.
PublicKeys read_back(const Destination& output, const Format& format, const SecretText& passphrase) {
  const Parser parser{{Kind::secret_key, &format}, {all_suites().data()}, [&] { return passphrase; }};
  const auto open = [&](const std::string& /*name*/) { return output.read_back(); };
  RecordReader reader({""}, open, parser.expected.syntax(parser.suite()), 256);
  PublicKeys found;
  for (RecordBatch batch; reader.read(batch) != Load::none;) {
    for (const Record& record : batch.records)
      found.push_back(prepared({output.name(), record.line, parser.parse(record)}, format).public_key);
  }
  return found;
}

void write_secrets(const Session& session, const Format& format, Destination& output, bool is_in_place) {
  // A key is unlocked only once we know what is to become of its passphrase.
  const bool may_unlock = encrypts(session) || session.has(option::no_passphrase);
  const std::string choose =
      concat({"give --no-passphrase to write it without one",
              format.can_encrypt ? ", or --new-passphrase or --new-passphrase-file to encrypt it" : ""});
  if (session.passphrase.path && !may_unlock) throw InputError("--passphrase-file only unlocks a key; " + choose);
  ValueReader reader({{Kind::secret_key, session.format(option::from, Kind::secret_key)},
                      session.curve(),
                      may_unlock ? session.passphrase : PassphraseSource()},
                     session.inputs);
  SecretText passphrase;
  PublicKeys written;
  read_keys(reader, [&](const ListedKey& listed) {
    if (!listed.locked.empty()) listed.refuse("this key has a passphrase; " + choose);
    listed.settle(session.curve());
    const Key key = prepared(listed, format);
    const std::string_view loss = key.suite != listed.value.stated.suite ? "its seed, without which it cannot sign"
                                                                         : listed.value.stated.companion;
    if (is_in_place && !loss.empty())
      listed.refuse(concat({"replacing this file would lose ", loss, "; write to another file"}));
    if (is_in_place) written.push_back(key.public_key);
    if (encrypts(session) && passphrase.empty())
      passphrase = new_passphrase(session.text(option::new_passphrase_file),
                                  "New passphrase: ", option::new_passphrase_file.name);
    SecretText text = format.write(key, text_of(passphrase));
    if (!format.is_binary) text.push_back('\n');
    output.write(text_of(text));
  });
  session.passphrase.refuse_if_unused("to encrypt, use --new-passphrase-file");
  if (is_in_place && read_back(output, format, passphrase) != written)
    throw SystemError(output.name() + ": the new file did not read back as the same keys, so the old one stays");
}

Exit convert_secrets(const Session& session) {
  const Format& format = secret_format(session);
  const std::string& path = session.output;
  const auto is_key_file = [&](const FileStatus& file) {
    return is_regular(file) && std::ranges::any_of(session.inputs, [&](const std::string& input) {
             return same_file(file, status_of_input(input));
           });
  };
  const bool is_forced = session.has(option::force);
  const FileStatus replaced = path == "-" ? std::nullopt : status_of(path);
  FileSet others = list_inputs(session);
  Replace replace = is_forced ? Replace::anything : Replace::unless_secret;
  if (is_key_file(replaced)) {
    if (!is_forced) throw InputError(path + ": the output is also an input; to replace it, give --force");
    others.remove(replaced.value());
    replace = Replace::if_unchanged;
  }
  // The destination notes the state of the old file now, so the keys must be read after this.
  Destination output(path, {.access = Access::secret, .replace = replace, .inputs = &others});
  const bool is_in_place = is_key_file(output.old());
  if (is_in_place && !output.is_file())
    throw InputError(path + ": the output is also an input; give its own name to -o");
  if (output.is_terminal()) throw InputError("a secret key is never written to a terminal; use -o FILE, or a pipe");
  write_secrets(session, format, output, is_in_place);
  output.commit();
  return Exit::ok;
}

Exit run_convert(const Session& session) {
  std::ignore = session.required(option::to.described("the format to write"));
  if (session.has(option::secret)) return convert_secrets(session);
  if (const Format* format = session.format(option::to, Kind::secret_key, Kind::public_key);
      !format->suits(Kind::public_key))
    throw InputError(concat({"--to ", format->name, " is a format for secret keys; to write those, give --secret"}));
  return print_public_keys(session, {.kind = Kind::public_key,
                                     .format = session.format(option::from, Kind::secret_key, Kind::public_key),
                                     .also = Kind::secret_key,
                                     .encoding = session.has(option::x_only) ? Encoding::x_only : Encoding::standard,
                                     .refuses_clamped = !session.has(option::are_public),
                                     .hint = "if it is on another curve, give -c"});
}

}  // namespace

Command convert_command() {
  return {.name = "convert",
          .summary = "rewrite keys in another format, or change a passphrase",
          .usage = "--to FORMAT [--secret] [OPTIONS] [INPUT...]",
          .details =
              "Rewrites public keys, and gives the public key of a secret one. With --secret it writes the\n"
              "secret keys themselves, as pem, der, ssh, age, wg, nsec or line, to a pipe or a file of mode 0600.",
          .examples =
              "  ellig convert --to fingerprint ~/.ssh/id_ed25519.pub\n"
              "  ellig convert --secret --to age -o identity.txt alice.key\n"
              "  ellig convert --secret --to pem --new-passphrase --force -o alice.key alice.key",
          .options =
              {option::to.described("; with --secret, also nsec or line").listing(Kind::public_key), option::secret,
               option::are_public, option::new_passphrase, option::new_passphrase_file, option::no_passphrase,
               option::passphrase_file, option::curve,
               option::from.described(", or a secret key's nsec or line; text is recognised").listing(Kind::public_key),
               option::uncompressed, option::x_only, option::output, option::output_dir,
               option::force.described("replace a secret key; with --secret, even the input"), option::with_filename,
               option::keep_going, option::jobs, option::kernel, option::quiet},
          .run = run_convert};
}

}  // namespace ellig::cli
