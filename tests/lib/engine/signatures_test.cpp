// Signatures against libsodium and OpenSSL, on crafted cases, and in hidden form.
#include <openssl/bn.h>
#include <openssl/evp.h>
#include <sodium.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "ellig/messages.hpp"
#include "lib/audit/sample.hpp"
#include "lib/engine/crafted.hpp"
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

bool openssl_accepts(const Bytes32& public_key, ByteView signature, const Bytes& message) {
  const Pkey key(EVP_PKEY_new_raw_public_key(EVP_PKEY_ED25519, nullptr, public_key.data(), 32), EVP_PKEY_free);
  const Context context(EVP_MD_CTX_new(), EVP_MD_CTX_free);
  REQUIRE(EVP_DigestVerifyInit(context.get(), nullptr, nullptr, nullptr, key.get()) == 1);
  return EVP_DigestVerify(context.get(), signature.data(), 64, message.data(), message.size()) == 1;
}

struct Signer {
  SecretKey secret;
  Keys key;

  explicit Signer(Engine& engine) {
    const KeyPairs made = engine.keygen(1);
    secret = SecretKey(made.secrets[0]);
    key = made.keys;
  }

  Signatures sign(Engine& engine, Messages messages, Prehash prehash = Prehash::no) const {
    return engine.sign(secret, messages, signing_on(engine.suite(), prehash));
  }
};

TEST_CASE("Ed25519 signatures equal libsodium's and OpenSSL's") {
  Random random = Random::seeded_for_tests(3);
  const MessageList messages(random, 40);
  for (const TestKernel& kernel : test_kernels(suite_of("ed25519"))) {
    Engine engine = kernel.engine();
    for (const Signer& signer : {Signer(engine), Signer(engine)}) {
      const Signatures plain = signer.sign(engine, messages.all());
      const Signatures prehashed = signer.sign(engine, messages.all(), Prehash::yes);
      Bytes32 key{};
      Bytes64 secret{};
      crypto_sign_seed_keypair(key.data(), secret.data(), signer.secret.data());
      CHECK(key == first32(signer.key[0]));
      for (size_t i = 0; i < 40; ++i) {
        Bytes64 expected{};
        crypto_sign_detached(expected.data(), nullptr, messages[i].data(), messages[i].size(), secret.data());
        CHECK(hex_of(plain[i]) == hex_of(expected));
        CHECK(openssl_sign(first32(signer.secret), messages[i]) == expected);

        crypto_sign_state state;
        crypto_sign_init(&state);
        crypto_sign_update(&state, messages[i].data(), messages[i].size());
        crypto_sign_final_create(&state, expected.data(), nullptr, secret.data());
        CHECK(hex_of(prehashed[i]) == hex_of(expected));
      }
    }
  }
}

TEST_CASE("XEdDSA signatures verify under OpenSSL, and their nonces hash the secret and fresh bytes") {
  const MessageList message({{1, 2, 3}});
  for (const TestKernel& kernel : test_kernels(suite_of("curve25519"))) {
    Engine maker = kernel.engine();
    size_t negated = 0;
    for (uint64_t seed = 0; seed < 12; ++seed) {
      const Signer signer(maker);
      Engine engine = kernel.engine(seed);
      const Bytes signature = copy_of(signer.sign(engine, message.all())[0]);

      Bytes64 wide{};
      std::copy_n(signer.secret.begin(), 32, wide.begin());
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
      CHECK(first32(signature) == times_base(nonce));
    }
    CHECK((negated > 0 && negated < 12));
  }
}

TEST_CASE("Ed25519 verification gives libsodium's verdict on crafted cases") {
  const CraftedCases cases;
  const MessageList messages(cases.messages);
  std::vector<bool> expected;
  for (size_t i = 0; i < cases.keys.count(); ++i) expected.push_back(cases.libsodium_accepts(i));
  REQUIRE(std::count(expected.begin(), expected.end(), true) > 8);

  for (const TestKernel& kernel : test_kernels(suite_of("ed25519"))) {
    Engine engine = kernel.engine();
    const auto together = engine.verify(cases.keys, cases.signatures, messages.all(), {});
    for (size_t i = 0; i < expected.size(); ++i) {
      CAPTURE(kernel.name, i);
      CHECK((together[i] == Status::ok) == expected[i]);
    }

    // Again through the comb of one key: one of mixed order, and one that is refused.
    for (const ByteView key : {cases.keys[150], cases.keys[cases.keys.count() - 2]}) {
      const auto shared = engine.verify(one<Keys>(key), cases.signatures, messages.all(), {});
      for (size_t i = 0; i < expected.size(); ++i) {
        if (first32(cases.keys[i]) == first32(key)) CHECK(shared[i] == together[i]);
      }
    }
  }
}

TEST_CASE("one bad signature fails alone, whatever is wrong with it") {
  const Suite& suite = suite_of(GENERATE(from_range(suite_names())));
  const Signing signing = signing_on(suite, GENERATE(Prehash::no, Prehash::yes));
  const size_t size = suite.signature->size;
  const bool is_bls = suite.signature->hashes_to_curve;
  const size_t count = is_bls ? 34 : 130;  // enough for a comb, where there is one
  const size_t stride = is_bls ? size / 16 : 1;
  Random random = Random::seeded_for_tests(4);
  const MessageList messages(random, count);
  for (const TestKernel& kernel : test_kernels(suite)) {
    CAPTURE(suite.name, kernel.name);
    Engine engine = kernel.engine();
    const Signer signer(engine);
    const Signer other(engine);
    Signatures signatures = signer.sign(engine, messages.all(), signing.prehash);
    Statuses expected(count, Status::ok);
    for (size_t i = 0; i * stride < size; ++i) {
      signatures[2 * i][i * stride] ^= 0x10;
      expected[2 * i] = Status::bad_signature;
    }
    if (suite.keys.standard == 32) {  // where s is little-endian, and s + ℓ fits
      sodium_add(&signatures[1][size - 32], order_of(suite).data(), 32);
    } else {
      std::copy_n(signatures[3].begin(), size, signatures[1].begin());
    }
    expected[1] = Status::bad_signature;

    const auto verdicts = [&](const Keys& keys) { return engine.verify(keys, signatures, messages.all(), signing); };
    CHECK(verdicts(repeated<Keys>(signer.key[0], count)) == expected);
    CHECK(verdicts(signer.key) == expected);
    CHECK(verdicts(other.key) == Statuses(count, Status::bad_signature));
    const Status under_zeros = verdicts(Keys(suite.keys.standard, 1))[3];
    CHECK((under_zeros != Status::bad_signature && under_zeros != Status::ok));
  }
}

TEST_CASE("BIP 340 ignores the parity of a key") {
  Engine engine = seeded_engine(suite_of("secp256k1"));
  const MessageList message({{1, 2, 3}});
  for (int repeat = 0; repeat < 8; ++repeat) {
    Signer signer(engine);
    const Signatures signature = signer.sign(engine, message.all());
    CHECK(all_ok(engine.verify(signer.key, signature, message.all(), {})));
    signer.key[0][0] ^= 1;
    CHECK(all_ok(engine.verify(signer.key, signature, message.all(), {})));
  }
}

TEST_CASE("a streamed digest, a long message and a short one are signed alike") {
  const Suite& suite = suite_of(GENERATE(from_range(suite_names())));
  CAPTURE(suite.name);
  Random random = Random::seeded_for_tests(5);
  Engine engine = seeded_engine(suite, 6);
  const Signer signer(engine);
  const MessageList messages({random_records(random, 700'000), random_records(random, 700'001)});
  const bool draws = suite.name == "curve25519" || suite.name == "secp256k1" || suite.name == "p256";
  const auto check_alike = [&](const Signatures& made, Prehash prehash) {
    const Signatures first = slice(made, 0, 1);
    CHECK(all_ok(engine.verify(signer.key, first, messages.first(1), signing_on(suite, prehash))));
    CHECK(same(first, signer.sign(engine, messages.first(1), prehash)) == !draws);
  };
  for (const Prehash prehash : {Prehash::no, Prehash::yes}) {  // both go to OpenSSL, and one alone does not
    check_alike(signer.sign(engine, messages.all(), prehash), prehash);
  }
  auto stream = MessageDigest::for_prehash(suite);
  stream.update(messages[0]);
  const std::vector<ByteView> digest{stream.finish()};
  check_alike(signer.sign(engine, {digest, true}, Prehash::yes), Prehash::yes);
}

using Number = std::unique_ptr<BIGNUM, decltype(&BN_free)>;
Number big_endian(ByteView bytes) {
  return {BN_bin2bn(bytes.data(), static_cast<int>(bytes.size()), nullptr), BN_free};
}

// As many signers write it.
void make_s_low(std::span<uint8_t> signature) {
  const Number s = big_endian(signature.last(32));
  const Number negated = big_endian(order_of(suite_of("p256")));
  BN_sub(negated.get(), negated.get(), s.get());
  if (BN_cmp(negated.get(), s.get()) < 0) BN_bn2binpad(negated.get(), &signature[32], 32);
}

TEST_CASE("every bit of a hidden signature is unbiased, and so are the bytes at its ends") {
  const Suite& suite = suite_of(GENERATE(from_range(suite_names())));
  CAPTURE(suite.name);
  constexpr size_t count = 4096;
  const size_t size = suite.signature->hidden_size;
  Random random = Random::seeded_for_tests(7);
  Engine engine = seeded_engine(suite, 8);
  Signatures signatures = Signer(engine).sign(engine, MessageList(random, count).all());
  for (size_t i = 0; suite.name == "p256" && i < count; ++i) make_s_low(signatures[i]);
  const HiddenSignatures hidden = engine.hide(signatures);
  Signatures revealed = engine.reveal(hidden);
  if (suite.name == "p256") {
    // N mod n is s, which must be uniform; and so must ⌊N/n⌋ be, as a hidden R.
    const Number order = big_endian(order_of(suite));
    const std::unique_ptr<BN_CTX, decltype(&BN_CTX_free)> scratch(BN_CTX_new(), BN_CTX_free);
    HiddenKeys points(64, count);
    double high = 0, odd_and_high = 0;
    for (size_t i = 0; i < count; ++i) {
      const unsigned is_high = revealed[i][32] >> 7U;
      make_s_low(revealed[i]);
      const Number number = big_endian(hidden[i]);
      BN_div(number.get(), nullptr, number.get(), order.get(), scratch.get());
      REQUIRE(BN_bn2binpad(number.get(), points[i].data(), 64) == 64);  // but once in 2³²
      high += is_high;
      odd_and_high += is_high & engine.decode(slice(points, i, 1))[0][0];
    }
    CHECK(std::abs(high - count / 2.0) < 5 * std::sqrt(count) / 2);
    CHECK(std::abs(odd_and_high - count / 4.0) < 5 * std::sqrt(count) / 2);  // the two signs are drawn apart
    check_every_test_passes(suite, points);
  }
  CHECK(same(revealed, signatures));

  for (size_t bit = 0; bit < 8 * size; ++bit) {
    double ones = 0;
    for (size_t i = 0; i < count; ++i) ones += hidden[i][bit / 8] >> bit % 8 & 1;
    CAPTURE(bit);
    CHECK(std::abs(ones - count / 2.0) < 5 * std::sqrt(count) / 2);
  }
  for (const size_t end : {size_t{0}, size - 1}) {
    std::array<size_t, 128> tops{};  // 32 expected in each; too small a bound on a multiple would leave the last empty
    for (size_t i = 0; i < count; ++i) ++tops[hidden[i][end] / 2];
    CHECK(std::ranges::min(tops) > 8);
  }
}

TEST_CASE("hiding refuses what is no signature, and never overflows") {
  const auto refuses = [](const char* curve, const std::string& digits) {
    return statuses_of(Engine(suite_of(curve)).hide(one<Signatures>(unhex(digits)))) == Statuses{Status::bad_signature};
  };
  const auto order = [](const char* curve) { return hex_of(order_of(suite_of(curve))); };
  const auto number = [](char digit) { return std::string(63, '0') + digit; };
  CHECK(refuses("gls254", std::string(32, '0') + order("gls254")));
  CHECK(refuses("ed25519", std::string(128, '0')));
  CHECK(!refuses("secp256k1", number('1') + number('1')));
  CHECK(refuses("secp256k1", number('1') + order("secp256k1")));
  CHECK(refuses("secp256k1", number('5') + number('1')));  // the x of no point
  CHECK(!refuses("p256", number('5') + number('1')));
  CHECK(refuses("p256", number('5') + order("p256")));
  CHECK(refuses("p256", number('1') + number('1')));
  CHECK(refuses("bn254-g2", std::string(128, '0')));

  Engine engine = seeded_engine(suite_of("gls254"), 9);
  Bytes largest = unhex(std::string(32, '0') + order("gls254"));
  --largest[16];  // ℓ − 1, to which 7ℓ cannot be added
  const auto signatures = repeated<Signatures>(largest, 64);
  CHECK(same(engine.reveal(engine.hide(signatures)), signatures));
}

}  // namespace
}  // namespace ellig::test
