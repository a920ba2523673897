#include "self_test/checks.hpp"

namespace ellig {
namespace {

void check_pubkey(Trial& t) { t.expect("pubkey", t.engine.pubkey(t.secrets())); }

void check_decode(Trial& t) {
  t.expect("decode", t.engine.decode(t.arbitrary<HiddenKeys>(t.suite.hidden.encoded)));
  if (const auto size = t.suite.hidden.representative)
    t.expect("decode representative", t.engine.decode(t.arbitrary<HiddenKeys>(*size)));
}

void check_keygen_of_size(Trial& t, size_t size) {
  const KeyPairs made = t.engine.keygen(t.count, size);
  const auto pubkey = [&](const SecretKeys& secrets) { return t.engine.pubkey(secrets); };
  t.expect_same(t.undone(made.secrets, pubkey, t.secrets(), "pubkey"), made.keys);
  t.expect_same(decoded(t, made.hidden), made.keys);
}

void check_keygen(Trial& t) { check_keygen_of_size(t, t.suite.hidden.encoded); }

void check_keygen_representative(Trial& t) { check_keygen_of_size(t, t.suite.hidden.generated); }

void check_inspect(Trial& t) {
  const Inspection seen = t.engine.inspect(t.arbitrary<HiddenKeys>(t.suite.hidden.encoded));
  t.expect("decode", seen.keys);
  RecordList counts(trait_count);
  for (const Traits& traits : seen.traits) counts.push_back(traits.counts);
  t.expect("traits", counts);
}

}  // namespace

Keys decoded(Trial& t, const HiddenKeys& hidden) {
  const size_t size = hidden.record_size();
  const auto decode = [&](const HiddenKeys& strings) { return t.engine.decode(strings); };
  const bool is_long = size == t.suite.hidden.encoded;
  return t.undone(hidden, decode, t.arbitrary<HiddenKeys>(size), is_long ? "decode" : "decode representative");
}

std::vector<Check> checks_of(const Suite& suite) {
  using enum Operation;
  using enum Nature;
  std::vector<Check> checks = suite.kem ? kem_checks(suite) : curve_checks(suite);
  checks.insert(checks.begin(), {{pubkey, "pubkey", check_pubkey},
                                 {decode, "decode", check_decode},
                                 {keygen, "keygen", check_keygen, samples},
                                 {inspect, "audit", check_inspect}});
  add_if(suite.hidden.generated != suite.hidden.encoded, checks,
         {{keygen_representative, "keygen of short strings", check_keygen_representative, samples}});
  return checks;
}

}  // namespace ellig
