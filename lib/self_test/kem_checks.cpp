// A KEM's keys are long, so those that a check needs are decoded from arbitrary strings.
#include "engine/host.hpp"
#include "self_test/checks.hpp"

namespace ellig {
namespace {

constexpr std::array<uint8_t, 32> beyond_modulus{0xff, 0xff};
constexpr std::array<uint8_t, 32> zero_coefficients{};

const Kem& kem_of(const Trial& t) { return required(t.suite.kem); }

Keys decoded_keys(Trial& t) { return t.engine.decode(t.arbitrary<HiddenKeys>(t.suite.hidden.encoded)); }

// The same bytes of each record.
template <class List>
List field_of(const RecordList& records, size_t at, size_t size) {
  List fields(size);
  for (size_t i = 0; i < records.count(); ++i) fields.push_back(records[i].subspan(at, size));
  return fields;
}

// Keys

void check_modulus(Trial& t) { t.expect("bad_modulus", t.engine.check(t.doubtful(decoded_keys(t), beyond_modulus))); }

void check_zeros(Trial& t) {
  t.expect("too_many_zeros", t.engine.check_recipients(t.doubtful(decoded_keys(t), zero_coefficients)));
}

void check_copy(Trial& t) { t.expect("decode", t.engine.convert(decoded_keys(t), Encoding::standard)); }

void check_plain_as_hidden(Trial& t) {
  const auto hidden = t.arbitrary<HiddenKeys>(t.suite.hidden.encoded);
  t.expect("decode_peers", t.engine.decode_peers(t.doubtful(hidden, decoded_keys(t)[0])));
}

void check_plain_polynomials(Trial& t) {
  const auto polynomials = field_of<RecordList>(decoded_keys(t), 0, t.suite.audit.plain_size);
  t.expect("bad_modulus", t.engine.check_plain(t.doubtful(polynomials, beyond_modulus).bytes()));
}

void check_key_hiding(Trial& t) { t.expect("decode", t.engine.decode(t.engine.encode(decoded_keys(t)))); }

void check_expand(Trial& t) {
  const auto expand = [&](const SecretKey& secret) { return t.engine.expand(secret); };
  t.expect("expand", t.from_each_secret(kem_of(t).expansion_size, expand));
}

// Ciphertexts

void check_encapsulate_plain(Trial& t) {
  const auto made = t.engine.encapsulate_plain(decoded_keys(t));
  t.expect("encapsulate", made.ciphertexts);
  t.expect("encapsulated", made.shared);
}

// The public key of the first secret, for each record.
Keys own_keys(Trial& t) {
  const Keys key = t.engine.pubkey(SecretKeys(t.first_secret(), t.suite.secret_size));
  Keys keys(key.record_size());
  for (size_t i = 0; i < t.count; ++i) keys.push_back(key[0]);
  return keys;
}

void check_encapsulate(Trial& t) {
  const auto [hidden, shared] = t.engine.encapsulate(own_keys(t));
  const auto decapsulate = [&](const Ciphertexts& plain) { return t.engine.decapsulate(t.first_secret(), plain); };
  const auto examples = t.recorded<Ciphertexts>("ciphertexts");
  t.expect_same(t.undone(t.engine.reveal(hidden), decapsulate, examples, "decapsulate"), shared);
}

// Either form rejects one of the examples.
void check_decapsulate(Trial& t) {
  t.expect("decapsulate", t.engine.decapsulate(t.first_secret(), t.recorded<Ciphertexts>("ciphertexts")));
}

void check_decapsulate_pairs(Trial& t) {
  t.expect("decapsulate pairs", t.engine.decapsulate(t.secrets(), t.recorded<Ciphertexts>("ciphertexts")));
}

void check_key_as_ciphertext(Trial& t) {
  const Ciphertexts doubtful = t.doubtful(t.recorded<Ciphertexts>("ciphertexts"), decoded_keys(t)[0]);
  const SharedSecrets shared = t.engine.decapsulate(t.first_secret(), doubtful);
  t.expect("not_ciphertext", Statuses(shared.statuses().begin(), shared.statuses().end()));
}

void check_ciphertext_revealing(Trial& t) {
  t.expect("reveal", t.engine.reveal(t.arbitrary<HiddenCiphertexts>(kem_of(t).hidden_ciphertext_size)));
}

void check_ciphertext_hiding(Trial& t) {
  const auto ciphertexts = t.recorded<Ciphertexts>("ciphertexts");
  const HiddenCiphertexts hidden = t.engine.hide(ciphertexts);
  const auto reveal = [&](const HiddenCiphertexts& strings) { return t.engine.reveal(strings); };
  t.expect_same(t.undone(hidden, reveal, t.arbitrary<HiddenCiphertexts>(hidden.record_size()), "reveal"), ciphertexts);
}

// Any string is a capsule, and its key depends on all of it.
void check_open_capsules(Trial& t) {
  t.expect("open capsules", t.engine.open_capsules(t.first_secret(), t.arbitrary<Capsules>(kem_of(t).capsule_size)));
}

void check_make_capsules(Trial& t) {
  const auto [capsules, shared] = t.engine.make_capsules(own_keys(t));
  const auto open = [&](const Capsules& strings) { return t.engine.open_capsules(t.first_secret(), strings); };
  t.expect_same(t.undone(capsules, open, t.arbitrary<Capsules>(capsules.record_size()), "open capsules"), shared);
}

}  // namespace

std::vector<Check> kem_checks(const Suite& suite) {
  using enum Operation;
  using enum Nature;
  const Kem& kem = required(suite.kem);
  std::vector<Check> checks{{check, "key check", check_modulus, refuses},
                            {refuse_zeros, "recipient check", check_zeros, refuses},
                            {convert, "key conversion", check_copy},
                            {refuse_points, "hidden key check", check_plain_as_hidden, refuses},
                            {encode, "encode", check_key_hiding, samples},
                            {check_plain, "audit of plain keys", check_plain_polynomials, refuses},
                            {encapsulate, "encapsulate", check_encapsulate, samples},
                            {encapsulate_plain, "plain encapsulate", check_encapsulate_plain},
                            {decapsulate, "decapsulate", check_decapsulate, refuses},
                            {decapsulate_pairs, "decapsulate in pairs", check_decapsulate_pairs},
                            {reveal, "decode of ciphertexts", check_ciphertext_revealing},
                            {hide, "encode of ciphertexts", check_ciphertext_hiding, samples}};
  add_if(kem.ciphertext_size == suite.keys.standard, checks,
         {{refuse_keys, "ciphertext check", check_key_as_ciphertext, refuses}});
  add_if(kem.expansion_size > 0, checks, {{expand, "key expansion", check_expand}});
  add_if(kem.hybrid.has_value(), checks,
         {{make_capsules, "making of capsules", check_make_capsules, samples},
          {open_capsules, "opening of capsules", check_open_capsules}});
  return checks;
}

}  // namespace ellig
