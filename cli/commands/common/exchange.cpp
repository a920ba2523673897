#include "commands/common/exchange.hpp"

namespace ellig::cli {
namespace {

Results compute_pairs(const Parser& of_secrets, const Parser& of_peers, Values& batch,
                      const Agreement<SecretKeys>& agree) {
  const size_t count = batch.records.size();
  Values peers;
  peers.source = batch.source;
  peers.records = batch.records;
  for (size_t i = 0; i < count; ++i)
    std::tie(batch.records[i].text, peers.records[i].text) = split_pair(batch.records[i].text);
  Results secrets = compute(of_secrets, batch, [](Engine& /*engine*/, const Group& group) { return group.values; });
  if (batch.groups.empty()) return secrets;

  Results results = compute(of_peers, peers, [&](Engine& engine, Group& group) {
    SecretKeys theirs(secrets.values.record_size(), group.indexes.size());
    for (size_t i = 0; i < theirs.count(); ++i) std::ranges::copy(secrets.values[group.indexes[i]], theirs[i].begin());
    return agree(engine, theirs, group);
  });
  for (auto& [index, fault] : results.faults) {
    if (peers.records[index].text.empty())
      fault.message = batch.locate(index, "nothing follows the secret key on this line");
  }
  for (const auto& [index, fault] : secrets.faults) results.faults.insert_or_assign(index, fault);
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
  const std::optional<Format> format = session.format(option::from, Kind::public_key);
  if (format && (is_binary(*format) || format == Format::pem)) {
    throw InputError(concat({"--pairs reads lines, and ", name(*format), " does not fit in one"}));
  }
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
