// Signatures against libsodium and OpenSSL, on crafted cases, and in hidden form.
#include <openssl/evp.h>
#include <sodium.h>

#include <algorithm>
#include <cmath>

#include "lib/engine/known_answers.hpp"
#include "support/kernels.hpp"

namespace ellig::test {
namespace {

using Pkey = std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)>;
using Context = std::unique_ptr<EVP_MD_CTX, decltype(&EVP_MD_CTX_free)>;

Bytes64 openssl_sign(const Bytes32& seed, const Bytes& message) {
  const Pkey key(EVP_PKEY_new_raw_private_key(EVP_PKEY_ED25519, nullptr, seed.data(), 32), EVP_PKEY_free);
  const Context context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  Bytes64 signature{};
  size_t size = signature.size();
  REQUIRE(EVP_DigestSignInit(context.get(), nullptr, nullptr, nullptr, key.get()) == 1);
  REQUIRE(EVP_DigestSign(context.get(), signature.data(), &size, message.data(), message.size()) == 1);
  return signature;
}

bool openssl_accepts(const Bytes32& public_key, const Bytes64& signature, const Bytes& message) {
  const Pkey key(EVP_PKEY_new_raw_public_key(EVP_PKEY_ED25519, nullptr, public_key.data(), 32), EVP_PKEY_free);
  const Context context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  REQUIRE(EVP_DigestVerifyInit(context.get(), nullptr, nullptr, nullptr, key.get()) == 1);
  return EVP_DigestVerify(context.get(), signature.data(), 64, message.data(), message.size()) == 1;
}

Bytes32 hash_to_scalar(std::initializer_list<ByteView> parts) {
  Bytes whole;
  for (const ByteView part : parts) whole.insert(whole.end(), part.begin(), part.end());
  Bytes64 digest{};
  crypto_hash_sha512(digest.data(), whole.data(), whole.size());
  Bytes32 scalar{};
  crypto_core_ed25519_scalar_reduce(scalar.data(), digest.data());
  return scalar;
}

Bytes32 times_base(const Bytes32& scalar) {
  Bytes32 point{};
  REQUIRE(crypto_scalarmult_ed25519_base_noclamp(point.data(), scalar.data()) == 0);
  return point;
}

Bytes32 order_of(Curve curve) {
  if (is_25519(curve)) return unhex32("edd3f55c1a631258d69cf7a2def9de1400000000000000000000000000000010");
  return unhex32(curve == Curve::curve1174 ? "71c966d15fd444893407d3dfc46579f7ffffffffffffffffffffffffffffff01"
                                           : "f58c3af47ce3bd3cad1d1adcde471a3f00000000000000000000000000000020");
}

struct Signer {
  Bytes32 secret{}, key{};

  explicit Signer(Engine& engine) {
    Bytes hidden(fresh_hidden_key_size(engine.curve()));
    engine.keygen({&secret, 1}, {&key, 1}, hidden);
  }

  Bytes sign(Engine& engine, Messages messages, Prehash prehash = Prehash::no) const {
    Bytes signatures(messages.items.size() * signature_size(engine.curve()));
    engine.sign(secret, messages, prehash, signatures);
    return signatures;
  }
};

std::vector<Status> verdicts(Engine& engine, std::span<const Bytes32> keys, ByteView signatures, Messages messages,
                             Prehash prehash = Prehash::no) {
  std::vector<Status> statuses(messages.items.size());
  engine.verify(keys, signatures, messages, prehash, statuses);
  return statuses;
}

TEST_CASE("Ed25519 signatures equal libsodium's and OpenSSL's") {
  Random random = Random::seeded_for_tests(3);
  const MessageList messages(random, 40);
  for (const TestKernel& kernel : test_kernels(Curve::ed25519)) {
    Engine engine = kernel.engine(Curve::ed25519);
    for (const Signer& signer : {Signer(engine), Signer(engine)}) {
      const Bytes plain = signer.sign(engine, messages.all());
      const Bytes prehashed = signer.sign(engine, messages.all(), Prehash::yes);
      Bytes32 key{};
      Bytes64 secret{};
      crypto_sign_seed_keypair(key.data(), secret.data(), signer.secret.data());
      CHECK(key == signer.key);
      for (size_t i = 0; i < 40; ++i) {
        Bytes64 expected{};
        crypto_sign_detached(expected.data(), nullptr, messages[i].data(), messages[i].size(), secret.data());
        CHECK(as_records<64>(plain)[i] == expected);
        CHECK(openssl_sign(signer.secret, messages[i]) == expected);

        crypto_sign_state state;
        crypto_sign_init(&state);
        crypto_sign_update(&state, messages[i].data(), messages[i].size());
        crypto_sign_final_create(&state, expected.data(), nullptr, secret.data());
        CHECK(as_records<64>(prehashed)[i] == expected);
      }
    }
  }
}

TEST_CASE("XEdDSA signatures verify under OpenSSL, and their nonces hash the secret and fresh bytes") {
  const MessageList message({{1, 2, 3}});
  for (const TestKernel& kernel : test_kernels(Curve::curve25519)) {
    Engine maker = kernel.engine(Curve::curve25519);
    size_t negated = 0;
    for (uint64_t seed = 0; seed < 12; ++seed) {
      const Signer signer(maker);
      Engine engine = kernel.engine(Curve::curve25519, seed);
      const Bytes64 signature = as_records<64>(signer.sign(engine, message.all()))[0];

      Bytes64 wide{};
      std::ranges::copy(signer.secret, wide.begin());
      Bytes32 scalar{};
      crypto_core_ed25519_scalar_reduce(scalar.data(), wide.data());
      if (times_base(scalar)[31] >= 0x80) {
        crypto_core_ed25519_scalar_negate(scalar.data(), scalar.data());
        ++negated;
      }
      CHECK(openssl_accepts(times_base(scalar), signature, message[0]));

      Random same = Random::seeded_for_tests(seed);
      const Bytes32 nonce =
          hash_to_scalar({unhex("fe" + std::string(62, 'f')), scalar, message[0], random_records(same, 64)});
      CHECK(as_records<32>(signature)[0] == times_base(nonce));
    }
    CHECK((negated > 0 && negated < 12));
  }
}

// Keys and commitments of every order and spelling, each with the s that would be right were its torsion ignored.
struct CraftedCases {
  std::vector<Bytes32> keys;
  std::vector<Bytes64> signatures;
  std::vector<Bytes> messages;

  void add(const Bytes32& key, const Bytes32& secret, const Bytes32& commitment, const Bytes32& nonce) {
    messages.push_back({static_cast<uint8_t>(messages.size()), static_cast<uint8_t>(messages.size() >> 8)});
    keys.push_back(key);
    const auto halves = as_writable_records<32>(signatures.emplace_back());
    halves[0] = commitment;
    crypto_core_ed25519_scalar_mul(halves[1].data(), hash_to_scalar({commitment, key, messages.back()}).data(),
                                   secret.data());
    crypto_core_ed25519_scalar_add(halves[1].data(), halves[1].data(), nonce.data());
  }

  CraftedCases() {
    const Bytes32 secret = hash_to_scalar({bytes_of("secret")});
    const Bytes32 nonce = hash_to_scalar({bytes_of("nonce")});
    std::vector<Bytes32> mixed_keys;
    std::vector<Bytes32> mixed_commitments;
    std::vector<Bytes32> refused;
    for (const Fields& fields : known_answers("check", Curve::ed25519)) {
      const Bytes32 point = unhex32(fields[0]);
      if (fields[1] != "ok" && fields[1] != "mixed_order") refused.push_back(point);
      if (fields[1] != "identity" && fields[1] != "low_order") continue;
      REQUIRE(crypto_core_ed25519_add(mixed_keys.emplace_back().data(), times_base(secret).data(), point.data()) == 0);
      REQUIRE(crypto_core_ed25519_add(mixed_commitments.emplace_back().data(), times_base(nonce).data(),
                                      point.data()) == 0);
    }
    for (const Bytes32& key : mixed_keys) {
      for (const Bytes32& commitment : mixed_commitments) add(key, secret, commitment, nonce);
      for (const Bytes32& commitment : refused) add(key, secret, commitment, {});
    }
    for (const Bytes32& key : refused) {
      for (int repeat = 0; repeat < 8; ++repeat) add(key, {}, times_base(nonce), nonce);
    }
    add(times_base(secret), secret, times_base(nonce), nonce);
    sodium_add(&signatures.back()[32], order_of(Curve::ed25519).data(), 32);
  }
};

TEST_CASE("Ed25519 verification gives libsodium's verdict on crafted cases") {
  const CraftedCases cases;
  const MessageList messages(cases.messages);
  std::vector<bool> expected;
  for (size_t i = 0; i < cases.keys.size(); ++i) {
    expected.push_back(
        crypto_sign_verify_detached(cases.signatures[i].data(), messages[i].data(), 2, cases.keys[i].data()) == 0);
  }
  REQUIRE(std::count(expected.begin(), expected.end(), true) > 8);

  for (const TestKernel& kernel : test_kernels(Curve::ed25519)) {
    Engine engine = kernel.engine(Curve::ed25519);
    const auto together = verdicts(engine, cases.keys, flatten(cases.signatures), messages.all());
    for (size_t i = 0; i < expected.size(); ++i) {
      CAPTURE(kernel.name, i);
      CHECK((together[i] == Status::ok) == expected[i]);
    }

    // Again through the comb of one key: one of mixed order, and one that is refused.
    for (const Bytes32& key : {cases.keys[150], cases.keys[cases.keys.size() - 2]}) {
      const auto shared = verdicts(engine, {&key, 1}, flatten(cases.signatures), messages.all());
      for (size_t i = 0; i < expected.size(); ++i) {
        if (cases.keys[i] == key) CHECK(shared[i] == together[i]);
      }
    }
  }
}

TEST_CASE("one bad signature fails alone, whatever is wrong with it") {
  const Curve curve = GENERATE(from_range(all_curves));
  const Prehash prehash = GENERATE(Prehash::no, Prehash::yes);
  constexpr size_t count = 130;  // enough for a comb
  const size_t size = signature_size(curve);
  Random random = Random::seeded_for_tests(4);
  const MessageList messages(random, count);
  for (const TestKernel& kernel : test_kernels(curve)) {
    CAPTURE(name(curve), kernel.name);
    Engine engine = kernel.engine(curve);
    const Signer signer(engine);
    const Signer other(engine);
    Bytes signatures = signer.sign(engine, messages.all(), prehash);
    std::vector expected(count, Status::ok);
    for (size_t i = 0; i < size; ++i) signatures[2 * i * size + i] ^= 0x10;
    for (size_t i = 0; i < size; ++i) expected[2 * i] = Status::bad_signature;
    sodium_add(&signatures[2 * size - 32], order_of(curve).data(), 32);
    expected[1] = Status::bad_signature;

    CHECK(verdicts(engine, std::vector(count, signer.key), signatures, messages.all(), prehash) == expected);
    CHECK(verdicts(engine, {&signer.key, 1}, signatures, messages.all(), prehash) == expected);
    CHECK(verdicts(engine, {&other.key, 1}, signatures, messages.all(), prehash) ==
          std::vector(count, Status::bad_signature));
    CHECK(verdicts(engine, std::vector(1, Bytes32{}), signatures, messages.all(), prehash)[3] != Status::bad_signature);
  }
}

TEST_CASE("a streamed digest, a long message and a short one are signed alike") {
  const Curve curve = GENERATE(Curve::ed25519, Curve::gls254);
  Random random = Random::seeded_for_tests(5);
  Engine engine(curve, "", Random::seeded_for_tests(6));
  const Signer signer(engine);
  const MessageList messages({random_records(random, 700'000), random_records(random, 700'001)});
  for (const Prehash prehash : {Prehash::no, Prehash::yes}) {  // both go to OpenSSL, and one alone does not
    CHECK(hex_of(signer.sign(engine, messages.all(), prehash))
              .starts_with(hex_of(signer.sign(engine, messages.first(1), prehash))));
  }
  auto stream = MessageDigest::for_prehash(curve);
  stream.update(messages[0]);
  const std::vector<ByteView> digest{stream.finish()};
  CHECK(signer.sign(engine, {digest, true}, Prehash::yes) == signer.sign(engine, messages.first(1), Prehash::yes));
}

TEST_CASE("every bit of a hidden signature is unbiased, and so is its top byte") {
  const Curve curve = GENERATE(from_range(all_curves));
  constexpr size_t count = 4096;
  const size_t size = hidden_signature_size(curve);
  Random random = Random::seeded_for_tests(7);
  std::vector<Bytes> texts(count);
  for (Bytes& text : texts) text = random_records(random, 16);
  const MessageList messages(texts);
  Engine engine(curve, "", Random::seeded_for_tests(8));
  const Bytes signatures = Signer(engine).sign(engine, messages.all());
  Bytes hidden(count * size);
  engine.hide_signatures(signatures, hidden);
  Bytes revealed(signatures.size());
  engine.reveal_signatures(hidden, revealed);
  CHECK(hex_of(revealed) == hex_of(signatures));

  for (size_t bit = 0; bit < 8 * size; ++bit) {
    double ones = 0;
    for (size_t i = 0; i < count; ++i) ones += hidden[i * size + bit / 8] >> bit % 8 & 1;
    CAPTURE(name(curve), bit);
    CHECK(std::abs(ones - count / 2.0) < 5 * std::sqrt(count) / 2);
  }
  std::array<size_t, 128> tops{};  // 32 expected in each; too small a bound on j would leave the last empty
  for (size_t i = 1; i <= count; ++i) ++tops[hidden[i * size - 1] / 2];
  CHECK(std::ranges::min(tops) > 8);
}

TEST_CASE("hiding refuses what is no signature, and never overflows") {
  Engine engine(Curve::gls254, "", Random::seeded_for_tests(9));
  Bytes signature(16);
  std::ranges::copy(order_of(Curve::gls254), std::back_inserter(signature));
  Bytes hidden(96);
  CHECK_THROWS_AS(engine.hide_signatures(signature, std::span(hidden).first(48)), InputError);
  CHECK_THROWS_AS(Engine(Curve::ed25519).hide_signatures(Bytes(64), hidden), InputError);

  --signature[16];  // ℓ − 1, to which 7ℓ cannot be added
  for (int repeat = 0; repeat < 64; ++repeat) {
    Bytes revealed(48);
    engine.hide_signatures(signature, std::span(hidden).first(48));
    engine.reveal_signatures(std::span(hidden).first(48), revealed);
    CHECK(revealed == signature);
  }
}

}  // namespace
}  // namespace ellig::test
