#include "commands/convert_secrets.hpp"

#include "commands/common/keys.hpp"
#include "commands/common/outputs.hpp"
#include "io/passphrase.hpp"

namespace ellig::cli {
namespace {

class SecretConverter {
 public:
  explicit SecretConverter(const Session& session)
      : session_(session),
        format_(*session.format(option::to, Kind::secret_key, Kind::public_key)),
        key_format_(format_ == Format::wg ? KeyFormat::wireguard
                                          : key_format(format_).value_or(KeyFormat::fingerprint)),
        encrypts_(session.has(option::new_passphrase) || session.has(option::new_passphrase_file)) {
    if (format_name(key_format_, Half::secret_key) != name(format_)) {
      throw InputError("--secret writes pem, der, ssh, age, wg, nsec or line");
    }
    if (encrypts_ && !can_encrypt(key_format_)) {
      throw InputError(concat({"the ", name(format_), " format has no passphrase; pem, der and ssh have"}));
    }
  }

  void run(Destination& output, bool is_in_place) {
    ValueReader reader({{.kind = Kind::secret_key, .format = session_.format(option::from, Kind::secret_key)},
                        session_.curve(),
                        old_passphrase()},
                       session_.inputs);
    size_t count = 0;
    for (Values batch; reader.read(batch) != Load::none; count += batch.records.size()) {
      if (batch.fault) throw Stop(*batch.fault);
      for (size_t index = 0; index < batch.records.size(); ++index) {
        const ListedKey listed{batch.source, batch.records[index].line, reader.parser.parse(batch, index)};
        const Key key = convert(listed);
        if (is_in_place) refuse_loss(listed, batch.records[index].text, key);
        if (is_in_place) public_keys_.push_back(key.public_key);
        output.write(text_of(written(key)));
      }
    }
    if (count == 0) throw InputError(reader.records.name() + ": expected a secret key, but there is nothing here");
    refuse_unused(session_.passphrase, "to encrypt, use --new-passphrase-file");
    if (is_in_place) read_back(output);
  }

 private:
  // Refusing here saves its user from typing a passphrase in vain.
  [[nodiscard]] PassphraseSource old_passphrase() const {
    if (encrypts_ || session_.has(option::no_passphrase)) return session_.passphrase;
    return [can_keep = can_encrypt(key_format_)]() -> SecretText {
      throw InputError(concat({"this key has a passphrase; give --no-passphrase to write it without one",
                               can_keep ? ", or --new-passphrase" : ""}));
    };
  }

  [[nodiscard]] Key convert(const ListedKey& listed) const {
    const Value& value = listed.value();
    listed.settle(session_.curve());
    try {
      return convert_key(*value.stated, key_format_, Half::secret_key, engine_for(*value.suite));
    } catch (const InputError& misfit) {
      throw InputError(listed.locate(misfit.what()));
    }
  }

  SecretText written(const Key& key) {
    if (encrypts_ && !words_)
      words_ = new_passphrase(session_.text(option::new_passphrase_file),
                              "New passphrase: ", option::new_passphrase_file.name);
    SecretText text = words_ ? write_encrypted_key(key_format_, key, text_of(*words_)) : write_key(key_format_, key);
    if (format_ != Format::der) text.push_back('\n');
    return text;
  }

  static void refuse_loss(const ListedKey& listed, std::string_view record, const Key& converted) {
    const Value& value = std::get<Value>(listed.parsed);
    std::string_view loss;
    if (value.format == KeyFormat::secret_line && !is_secret_line(record)) loss = "the hidden key beside it";
    if (value.companions.size() > 1) loss = "another key beside it";
    if (text::find_ignoring_case(record, " CERTIFICATE-----") != npos) loss = "its certificate";
    if (converted.suite != value.suite) loss = "its seed, without which it cannot sign";
    if (loss.empty()) return;
    throw InputError(listed.locate(concat({"replacing this file would lose ", loss, "; write to another file"})));
  }

  void read_back(const Destination& output) const {
    Buffer contents;
    output.read_back([&](ByteView piece) { contents.append(text_of(piece)); });
    const Parser parser{{Kind::secret_key, format_ == Format::wg ? std::optional(format_) : std::nullopt},
                        {all_suites().data()},
                        [&] { return words_.value(); }};
    RecordReader reader(
        {""}, [&](const std::string& /*name*/) { return Source::of_argument(contents.view()); },
        parser.expected.syntax(parser.suite()), 256);
    std::vector<std::vector<uint8_t>> found;
    for (RecordBatch batch; reader.read(batch) != Load::none;) {
      for (const Record& record : batch.records) {
        const Parsed parsed = parser.parse(record.text);
        const Value* value = std::get_if<Value>(&parsed);
        found.emplace_back();
        if (value != nullptr)
          found.back() =
              convert_key(*value->stated, key_format_, Half::secret_key, engine_for(*value->suite)).public_key;
      }
    }
    if (found != public_keys_)
      throw SystemError(output.name() + ": the new file did not read back as the same keys, so the old one stays");
  }

  const Session& session_;
  Format format_;
  KeyFormat key_format_;
  bool encrypts_;
  std::optional<SecretText> words_;
  std::vector<std::vector<uint8_t>> public_keys_;
};

}  // namespace

Exit convert_secrets(const Session& session) {
  SecretConverter converter(session);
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
  converter.run(output, is_in_place);
  output.commit();
  return Exit::ok;
}

}  // namespace ellig::cli
