#include "commands/common/keys.hpp"

namespace ellig::cli {

void read_keys(ValueReader& reader, const std::function<void(ListedKey)>& take,
               const std::function<void(std::string)>& skip) {
  bool is_empty = true;
  for (Values batch; reader.read(batch) != Load::none; is_empty = false) {
    for (size_t index = 0; index < batch.records.size(); ++index) {
      if (batch.faults.contains(index)) throw Stop(batch.faults.at(index));
      ListedKey key{batch.source, batch.records[index].line, {Kind::secret_key, {}}};
      try {
        key.value = batch.parse(reader.parser, index);
      } catch (const InputError& error) {
        const auto* known = dynamic_cast<const KeyError*>(&error);
        const KeyError::Cause cause = known != nullptr ? known->cause : KeyError::Cause::malformed;
        if (cause == KeyError::Cause::unusable && skip) {
          skip(batch.locate(index, error.what()));
          continue;
        }
        if (cause != KeyError::Cause::locked || reader.parser.expected.kind != Kind::secret_key)
          key.refuse(error.what());
        append(key.locked, batch.records[index].text);
      }
      take(std::move(key));
    }
  }
  if (is_empty)
    throw InputError(concat(
        {reader.records.name(), ": expected ", describe(reader.parser.expected.kind), ", but there is nothing here"}));
}

std::vector<ListedKey> load_keys(Parser parser, const std::vector<std::string>& operands, size_t limit,
                                 std::string_view excess, void (*notify)(std::string_view)) {
  parser.expected.is_option = true;
  ValueReader reader(std::move(parser), operands);
  reader.screen.fails_revoked = false;
  std::vector<ListedKey> keys;
  std::vector<std::string> skipped;
  const auto add_to = [&]<class T>(std::vector<T>& list) {
    return [&](T item) {
      if (keys.size() + skipped.size() == limit) throw InputError(locate(reader.records.name(), 0, excess));
      list.push_back(std::move(item));
    };
  };
  read_keys(reader, add_to(keys), add_to(skipped));
  std::erase_if(keys, [&](const ListedKey& key) {
    const std::optional<std::string> cause = reader.screen.revocation_of(key.value.bytes);
    if (cause) skipped.push_back(key.locate(*cause));
    return cause.has_value();
  });
  if (keys.empty()) throw InputError(skipped.front());
  for (const std::string& message : skipped) notify("skipping " + message);
  return keys;
}

LoadedSecret load_secret_key(const Session& session, const Option& file, const Curve& curve) {
  constexpr std::string_view excess = "there is more here than one key; give a file with just one";
  const Parser parser{{Kind::secret_key}, curve, session.passphrase};
  const ListedKey key = load_keys(parser, {session.required(file)}, 1, excess)[0];
  LoadedSecret secret{SecretKey(key.value.bytes), key.settle(curve)};
  // X25519 and the curves that convert to it take any bytes. Elsewhere, using a secret is the way to check its range.
  if (!exchange_suite(*secret.curve.suite).key_files.is_x25519) {
    const Status status = engine_for(*secret.curve.suite).pubkey(SecretKeys(key.value.as_list())).statuses()[0];
    if (status != Status::ok) key.refuse(parser.explain(status));
  }
  return secret;
}

}  // namespace ellig::cli
