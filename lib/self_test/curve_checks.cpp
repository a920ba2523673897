#include "engine/host.hpp"
#include "self_test/checks.hpp"

namespace ellig {
namespace {

constexpr std::array<std::pair<Encoding, std::string_view>, 3> other_encodings{
    {{Encoding::uncompressed, "uncompressed"}, {Encoding::x_only, "x_only"}, {Encoding::coordinates, "coordinates"}}};

// Keys

void check_check(Trial& t) { t.expect("check", t.engine.check(t.recorded<Keys>("doubtful keys"))); }

void check_convert(Trial& t) {
  const auto keys = t.recorded<Keys>("keys");
  for (const auto& [encoding, name] : other_encodings) {
    if (!t.suite.keys[encoding]) continue;
    const Keys converted = t.engine.convert(keys, encoding);
    t.expect(name, converted);
    if (encoding != Encoding::x_only) t.expect_same(t.engine.convert(converted, Encoding::standard), keys);
  }
}

void check_exchange_keys(Trial& t) { t.expect("exchange_keys", t.engine.exchange_keys(t.recorded<Keys>("keys"))); }

void check_exchange_secret(Trial& t) {
  const auto convert = [&](const SecretKey& secret) { return t.engine.exchange_secret(secret); };
  t.expect("exchange_secret", t.from_each_secret(t.suite.secret_size, convert));
}

// Hiding

void check_refuse_points(Trial& t) {
  t.expect("decode_peers", t.engine.decode_peers(t.recorded<HiddenKeys>("doubtful hidden keys")));
}

void check_encode(Trial& t) {
  const auto keys = t.recorded<Keys>("keys");
  t.expect_same(decoded(t, t.engine.encode(keys)), keys);
}

Points bare_points(Trial& t) {
  return t.engine.decode_bare(t.arbitrary<HiddenKeys>(required(t.suite.hidden.representative)));
}

void check_decode_bare(Trial& t) { t.expect("decode_bare", bare_points(t)); }

void check_encode_bare(Trial& t) {
  t.expect("decode_bare", t.engine.decode_bare(t.engine.encode_bare(bare_points(t))));
}

void check_check_plain(Trial& t) {
  t.expect("check_plain", t.engine.check_plain(t.recorded<RecordList>("doubtful parts").bytes()));
}

// Messages

void check_hash_to_curve(Trial& t) {
  t.expect("hash_to_curve", t.engine.hash_to_curve(t.messages()));
  if (std::ranges::count(required(t.suite.hashing).hashes, Hash::keccak256) > 0)
    t.expect("hash_to_curve keccak256", t.engine.hash_to_curve(t.messages(), {.hash = Hash::keccak256}));
}

Signing usual_signing(const Trial& t) { return {required(t.suite.signature).default_prehash}; }

// A nonce is a hash of the secret and the message as well as of random bytes, so zeros can stand for those.
void check_sign(Trial& t) { t.expect("sign", t.engine.sign(t.first_secret(), t.messages(), usual_signing(t))); }

void check_verify(Trial& t) {
  const auto signatures = t.recorded<Signatures>("signatures");
  t.expect("verify", t.engine.verify(t.recorded<Keys>("keys"), signatures, t.messages(), usual_signing(t)));
}

void check_verify_by_comb(Trial& t) {
  const auto keys = t.recorded<Keys>("keys");
  const Keys signer(keys[0], keys.record_size());
  t.expect("verify one signer",
           t.engine.verify(signer, t.recorded<Signatures>("signatures"), t.messages(), usual_signing(t)));
}

// The examples on either side of the refused one are good.
void check_verify_together(Trial& t) {
  const auto keys = t.recorded<Keys>("keys");
  const auto signatures = t.recorded<Signatures>("signatures");
  const Messages messages = t.messages();
  const auto expect = [&](bool holds, std::array<size_t, 2> signed_examples, size_t second_message) {
    Keys some_keys(keys.record_size());
    Signatures some_signatures(signatures.record_size());
    for (const size_t i : signed_examples) {
      some_keys.push_back(keys[i]);
      some_signatures.push_back(signatures[i]);
    }
    const std::array some_messages{messages.items[signed_examples[0]], messages.items[second_message]};
    t.expect(t.engine.verify_together(some_keys, some_signatures, {some_messages}, usual_signing(t)) != !holds);
  };
  expect(true, {0, 2}, 2);
  expect(false, {0, 2}, 1);
}

void check_reveal(Trial& t) {
  t.expect("reveal", t.engine.reveal(t.arbitrary<HiddenSignatures>(required(t.suite.signature).hidden_size)));
}

void check_hide(Trial& t) {
  const HiddenSignatures hidden = t.engine.hide(t.recorded<Signatures>("signatures"));
  const auto reveal = [&](const HiddenSignatures& strings) { return t.engine.reveal(strings); };
  t.expect("hide", t.undone(hidden, reveal, t.arbitrary<HiddenSignatures>(hidden.record_size()), "reveal"));
}

// Key exchange

void check_derive(Trial& t) { t.expect("derive", t.engine.derive(t.first_secret(), t.recorded<Keys>("keys"))); }

void check_derive_pairs(Trial& t) { t.expect("derive pairs", t.engine.derive(t.secrets(), t.recorded<Keys>("keys"))); }

void check_derive_bare(Trial& t) {
  t.expect("derive_bare", t.engine.derive_bare(t.first_secret(), t.recorded<Keys>("keys")));
}

void check_derive_bare_pairs(Trial& t) {
  t.expect("derive_bare pairs", t.engine.derive_bare(t.secrets(), t.recorded<Keys>("keys")));
}

}  // namespace

std::vector<Check> curve_checks(const Suite& suite) {
  using enum Operation;
  using enum Nature;
  std::vector<Check> checks{{check, "key check", check_check, refuses},
                            {convert, "key conversion", check_convert},
                            {refuse_points, "hidden key check", check_refuse_points, refuses},
                            {encode, "encode", check_encode, samples},
                            {check_plain, "audit of plain keys", check_check_plain, refuses}};
  add_if(suite.converts_to.has_value(), checks,
         {{exchange_keys, "conversion of public keys", check_exchange_keys},
          {exchange_secret, "conversion of secret keys", check_exchange_secret}});
  add_if(suite.bare_map.has_value(), checks,
         {{decode_bare, "bare decode", check_decode_bare}, {encode_bare, "bare encode", check_encode_bare, samples}});
  add_if(suite.hashing.has_value(), checks, {{hash_to_curve, "hash-to-curve", check_hash_to_curve}});
  add_if(suite.signature.has_value(), checks,
         {{sign, "sign", check_sign},
          {verify, "verify", check_verify, refuses},
          {verify_together, "verify together", check_verify_together, samples, example_count},
          {reveal, "decode of signatures", check_reveal},
          {hide, "encode of signatures", check_hide, samples}});
  add_if(suite.signature && !suite.signature->hashes_to_curve, checks,
         {{verify_by_comb, "verify under one key", check_verify_by_comb, refuses, Host::comb_threshold}});
  add_if(suite.exchange.has_value(), checks,
         {{derive, "derive", check_derive}, {derive_pairs, "derive in pairs", check_derive_pairs}});
  add_if(suite.exchange && suite.exchange->bare, checks,
         {{derive_bare, "bare derive", check_derive_bare},
          {derive_bare_pairs, "bare derive in pairs", check_derive_bare_pairs}});
  return checks;
}

}  // namespace ellig
