#include "commands/common/exchange.hpp"

namespace ellig::cli {
namespace {

RecordList compute_pairs(const Parser& of_secrets, const Parser& of_peers, Values& batch,
                         const Agreement<SecretKeys>& agree) {
  Values peers;
  peers.source = batch.source;
  peers.records = batch.records;
  for (size_t i = 0; i < batch.records.size(); ++i) {
    std::tie(batch.records[i].text, peers.records[i].text) = split_pair(batch.records[i].text);
    if (peers.records[i].text.empty()) peers.fail(i, "nothing follows the secret key on this line");
  }
  RecordList secrets = compute(of_secrets, batch, [](Engine& /*engine*/, const Group& group) { return group.values; });
  if (batch.groups.empty()) return secrets;

  RecordList results = compute(of_peers, peers, [&](Engine& engine, Group& group) {
    SecretKeys theirs(secrets.record_size(), group.indexes.size());
    for (size_t i = 0; i < theirs.count(); ++i) std::ranges::copy(secrets[group.indexes[i]], theirs[i].begin());
    return agree(engine, theirs, group);
  });
  batch.faults.merge(peers.faults);
  return results;
}

}  // namespace

Exit exchange_with_key(const Session& session, const ExpectPeers& expect, const Agreement<SecretKey>& agree) {
  const Notation notation{output_format(session, Kind::shared_secret), Kind::shared_secret};
  const LoadedSecret secret = load_secret_key(session);
  return transform_values(session, expect(*secret.curve.suite), secret.curve, notation, [&](const Curve& /*settled*/) {
    return Method{[&](Engine& engine, Group& peers) { return agree(engine, secret.key, peers); }};
  });
}

Exit exchange_in_pairs(const Session& session, const ExpectPeers& expect, const Agreement<SecretKeys>& agree) {
  const Notation notation{output_format(session, Kind::shared_secret), Kind::shared_secret};
  const Format* format = session.format(option::from, Kind::public_key);
  if (format != nullptr && (format->is_binary || format == &formats::pem))
    throw InputError(concat({"--pairs reads lines, and ", format->name, " does not fit in one"}));
  return transform_values(session, {.kind = Kind::secret_key, .is_pair = true}, session.curve(), notation,
                          [&](const Curve& curve) {
                            const Parser of_peers{expect(*curve.suite), curve};
                            check_size(of_peers.expected, *curve.suite);
                            return Method{.compute = [&agree, of_peers](const Parser& of_secrets, Values& batch) {
                              return compute_pairs(of_secrets, of_peers, batch, agree);
                            }};
                          });
}

}  // namespace ellig::cli
