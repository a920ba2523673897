#include "records/keys.hpp"

#include <algorithm>

#include "records/operands.hpp"
#include "records/results.hpp"

namespace ellig::cli {
namespace {

const Bytes32& only_result(const Results& results) {
  if (!results.faults.empty()) throw InputError(results.faults.begin()->second.message);
  return view_as<Bytes32>(results[0])[0];
}

// Called once the first record has proved good, so that a file of another kind is named for what it is.
void require_end(ValueReader& reader, std::string_view remedy) {
  if (reader.records().peek().empty()) return;
  RecordBatch rest;
  reader.records().take(1, rest);
  throw InputError(rest.locate(0, concat({"there is more here than one key; ", remedy})));
}

}  // namespace

Secret<Bytes32> load_secret_key(Session& session) {
  Input file = open_secret(session.required(option::key));
  const SecretBytes contents = file.read_all(size_t{1} << 20U, "a secret key may have at most 1 MiB");
  ValueReader reader(session, {Kind::secret_key}, just(Input::from_memory(file.name(), contents)));

  Values values;
  reader.take_first(values);
  Engine engine = session.engine();
  Results results;
  results.compute(reader, values, engine, sizeof(Bytes32), [](Engine& on, const Group& secret, auto out, auto status) {
    // Any bytes are a secret on curve25519 and ed25519. Elsewhere, using one is the way to check its range.
    if (!is_25519(on.curve())) on.pubkey(view_as<Bytes32>(secret.bytes()), writable_as<Bytes32>(out), status);
    std::ranges::copy(secret.bytes(), out.begin());
  });
  Secret<Bytes32> secret = only_result(results);
  // Some programs append the public key to the same file.
  const auto rest = reader.records().peek();
  if (rest.size() == 1 && text::starts_with(rest[0].text, "-----BEGIN PUBLIC KEY")) return secret;
  require_end(reader, "-k takes a file with just one");
  return secret;
}

void as_public_keys(const Session& session, Engine& engine, const Group& values, std::span<Bytes32> keys) {
  if (session.has(option::hidden_key)) {
    engine.decode(values.bytes(), values.size, keys);
  } else {
    std::ranges::copy(view_as<Bytes32>(values.bytes()), keys.begin());
  }
}

JudgedKey judge_public_key(const Session& session, const ValueReader& reader, Values& values) {
  Engine engine = session.engine();
  Results results;
  results.compute(reader, values, engine, sizeof(Bytes32), [&](Engine& on, const Group& key, auto out, auto) {
    as_public_keys(session, on, key, writable_as<Bytes32>(out));
  });
  JudgedKey judged{.key = only_result(results), .status = {}};
  engine.check_keys({&judged.key, 1}, {&judged.status, 1});
  return judged;
}

Bytes32 load_public_key(Session& session, const std::string& operand, CurveGuess guess) {
  const Expected expected = expect_peer_keys(session);
  ValueReader reader(session, expected, std::vector{operand});
  Values values;
  reader.take_first(values);
  if (guess == CurveGuess::forbidden && !session.curve_is_named() && is_value(values.records[0].text, expected)) {
    constexpr std::string_view cause =
        "this key does not name its curve, and a wrong guess would lose the data; "
        "give -c, such as -c curve25519 for a WireGuard key";
    throw InputError(values.locate(0, cause));
  }
  const auto [key, status] = judge_public_key(session, reader, values);
  if (status != Status::ok) throw InputError(reader.fault_for(values, 0, status).message);
  require_end(reader, "give just one");
  return key;
}

}  // namespace ellig::cli
