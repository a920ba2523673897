#include "commands/common/keys.hpp"

#include "run/advice.hpp"

namespace ellig::cli {
namespace {

// As in OpenSSH, a key that one line revokes is revoked on all the others.
void spread_revocations(std::vector<ListedKey>& keys) {
  for (const ListedKey& marked : keys) {
    const auto* mistake = std::get_if<Mistake>(&marked.parsed);
    if (mistake == nullptr || !mistake->revoked_key) continue;
    for (ListedKey& key : keys) {
      const Value* value = std::get_if<Value>(&key.parsed);
      if (value == nullptr || !std::ranges::equal(value->bytes, mistake->revoked_key->public_key)) continue;
      const std::string elsewhere = marked.source == key.source ? "" : " of " + marked.source;
      key.parsed = Mistake{
          {Cause::revoked, concat({"this key is marked @revoked on line ", std::to_string(marked.line), elsewhere})}};
    }
  }
}

}  // namespace

const Value& ListedKey::value() const {
  const auto* value = std::get_if<Value>(&parsed);
  const std::optional<Mistake> mistake = value != nullptr ? check_claims(*value) : std::get<Mistake>(parsed);
  if (mistake) throw InputError(locate(mistake->message));
  return *value;
}

Curve ListedKey::settle(const Curve& curve) const {
  const Suite* named = std::get<Value>(parsed).suite;
  Curve settled = curve.after(named, source);
  if (named != nullptr && settled.suite != named) throw InputError(locate(curve.conflict_with(*named)));
  return settled;
}

std::vector<ListedKey> list_keys(const Parser& parser, const std::string& operand, size_t limit,
                                 std::string_view excess) {
  ValueReader reader(parser, {operand}, true);
  std::vector<ListedKey> keys;
  for (Values batch; reader.read(batch) != Load::none;) {
    if (batch.fault) throw Stop(*batch.fault);
    for (size_t index = 0; index < batch.records.size(); ++index) {
      if (keys.size() == limit) {
        std::ignore = keys[0].value();  // so that a file of another kind is named for what it is
        throw InputError(batch.locate(index, excess));
      }
      const auto& [text, line] = batch.records[index];
      keys.push_back({batch.source, line, parser.parse(batch, index)});
      if (keys.back().fails_as(Cause::locked)) append(keys.back().locked_record, text);
    }
  }
  if (!keys.empty()) return keys;
  throw InputError(
      concat({reader.records.name(), ": expected ", describe(parser.expected.kind), ", but there is nothing here"}));
}

std::vector<ListedKey> usable_keys(std::vector<ListedKey> listed, const Parser& parser,
                                   void (*notify)(std::string_view)) {
  spread_revocations(listed);
  std::vector<ListedKey> usable;
  std::vector<std::string> passed_over;
  for (ListedKey& key : listed) {
    if (std::holds_alternative<Value>(key.parsed) || key.fails_as(Cause::locked)) {
      usable.push_back(std::move(key));
      continue;
    }
    passed_over.push_back(explain(std::get<Mistake>(key.parsed), parser, key.source, key.line));
    if (!key.fails_as(Cause::unsupported) && !key.fails_as(Cause::revoked)) throw InputError(passed_over.back());
  }
  if (usable.empty()) throw InputError(passed_over.at(0));
  for (const std::string& message : passed_over) notify("skipping " + message);
  return usable;
}

LoadedSecret load_secret_key(const std::string& path, const Curve& curve, const PassphraseSource& passphrase) {
  const ListedKey listed = list_keys({{Kind::secret_key}, curve, passphrase}, path, 1,
                                     "there is more here than one key; give a file with just one")[0];
  const Value& value = listed.value();
  LoadedSecret secret{SecretKey(value.bytes), listed.settle(curve)};
  // X25519 and the curves that convert to it take any bytes. Elsewhere, using a secret is the way to check its range.
  if (!exchange_suite(*value.suite).key_files.is_x25519) {
    const Status status = engine_for(*value.suite).pubkey(SecretKeys(value.as_list())).statuses()[0];
    if (status != Status::ok) throw InputError(listed.locate(complain_of(Kind::secret_key, *value.suite, status)));
  }
  return secret;
}

}  // namespace ellig::cli
