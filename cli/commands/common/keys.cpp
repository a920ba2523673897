#include "commands/common/keys.hpp"

#include "run/advice.hpp"

namespace ellig::cli {

std::vector<ListedKey> list_keys(const Session& session, const std::string& operand, const Expected& expected,
                                 const Suite& suite, size_t limit, std::string_view excess,
                                 const PassphraseSource& passphrase) {
  Syntax syntax = expected.syntax(suite);
  syntax.whole_chains = true;
  RecordReader reader = read_operands(session, {operand}, expected, suite, syntax);
  if (expected.kind == Kind::secret_key) {
    const auto open_whole = [](const std::string& path) {
      Input file = Input::open(path);
      return Input::from_memory(file.name(), file.read_all(longest_record, "a secret key may have at most 1 MiB"));
    };
    reader = RecordReader({operand}, open_whole, syntax, session.batch_size());
  }
  std::vector<ListedKey> keys;
  for (RecordBatch batch; reader.read(batch) != Load::none;) {
    if (batch.fault) throw Stop(*batch.fault);
    for (const auto& [text, line] : batch.records) {
      if (keys.size() == limit) {
        // A file of another kind is named for what it is.
        const auto* fault = std::get_if<KeyFault>(&keys[0].parsed);
        throw InputError(fault != nullptr ? keys[0].locate(fault->message) : locate(batch.source, line, excess));
      }
      keys.push_back({batch.source, line, {text.begin(), text.end()}, parse_value(text, expected, suite, passphrase)});
    }
  }
  if (keys.empty())
    throw InputError(concat({reader.source(), ": expected ", describe(expected.kind), ", but there is nothing here"}));
  return keys;
}

LoadedSecret load_secret_key(const Session& session, const std::string& path, const Curve& curve,
                             const PassphraseSource& passphrase) {
  const ListedKey listed = list_keys(session, path, {Kind::secret_key}, *curve.suite, 1,
                                     "there is more here than one key; give a file with just one", passphrase)[0];
  if (const auto* fault = std::get_if<KeyFault>(&listed.parsed)) throw InputError(listed.locate(fault->message));
  const Value& value = std::get<Value>(listed.parsed);
  LoadedSecret secret{SecretKey(value.bytes), curve.after(value.suite, listed.source)};
  if (secret.curve.suite != value.suite) throw InputError(listed.locate(curve.conflict_with(*value.suite)));
  // X25519 and the curves that convert to it take any bytes. Elsewhere, using a secret is the way to check its range.
  if (!exchange_suite(*value.suite).key_files.is_x25519) {
    const Status status = session.engine(*value.suite).pubkey(SecretKeys(value.as_list())).statuses()[0];
    if (status != Status::ok) throw InputError(listed.locate(complain_of(Kind::secret_key, *value.suite, status)));
  }
  return secret;
}

LoadedSecret load_secret_key(const Session& session) {
  return load_secret_key(session, session.required(option::key), session.curve(), session.passphrase());
}

}  // namespace ellig::cli
