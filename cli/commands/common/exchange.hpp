// The commands that make a shared secret of a secret key and what a peer has sent. The key is that of -k, or under
// --pairs the first column of each line.
#pragma once

#include "commands/common/transform.hpp"

namespace ellig::cli {

RecordList compute_pairs(const Parser& of_secrets, const Parser& of_peers, Values& batch, const auto& agree) {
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

// expect(suite) says what the peers' values are, or throws if the command does not work on that suite.
// agree(engine, secrets, peers) takes either one SecretKey for all the peers, or SecretKeys with one for each.
Exit exchange(const Session& session, const auto& expect, const auto& agree) {
  const Notation notation{output_format(session, Kind::shared_secret), Kind::shared_secret};
  if (!session.has(option::pairs)) {
    const LoadedSecret secret = load_secret_key(session, option::key, session.curve());
    const Operation operation = [&](Engine& engine, Group& peers) { return agree(engine, secret.key, peers); };
    return transform_values(session, expect(*secret.curve.suite), secret.curve, notation,
                            [&](const Curve& /*settled*/) { return Method{operation}; });
  }
  const Format* format = session.format(option::from, Kind::public_key);
  if (format != nullptr && (format->is_binary || format == &formats::pem))
    throw InputError(concat({"--pairs reads lines, and ", format->name, " does not fit in one"}));
  const auto method_for = [&](const Curve& curve) {
    const Parser of_peers{expect(*curve.suite), curve};
    check_size(of_peers.expected, *curve.suite);
    return Method{.compute = [&agree, of_peers](const Parser& of_secrets, Values& batch) {
      return compute_pairs(of_secrets, of_peers, batch, agree);
    }};
  };
  return transform_values(session, {.kind = Kind::secret_key, .is_pair = true}, session.curve(), notation, method_for);
}

}  // namespace ellig::cli
