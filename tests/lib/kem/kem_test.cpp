// The KEMs through the engine: batches, kernels and refusals. Their values are in ../answers.
#include <set>

#include "support/catch.hpp"
#include "support/kernels.hpp"
#include "support/records.hpp"

namespace ellig::test {
namespace {

constexpr unsigned q = 3329;

void set_coefficient(std::span<uint8_t> key, size_t index, unsigned value) {
  const size_t shift = index % 2 * 4;
  uint8_t* bytes = &key[index * 3 / 2];
  const unsigned both = ((bytes[0] | unsigned{bytes[1]} << 8) & ~(0xfffU << shift)) | value << shift;
  bytes[0] = static_cast<uint8_t>(both);
  bytes[1] = static_cast<uint8_t>(both >> 8);
}

TEST_CASE("each kernel reads what each other makes, in batches of any size") {
  const Suite& suite = suite_of(GENERATE(from_range(suite_names(Among::kems))));
  const std::vector<TestKernel> kernels = test_kernels(suite);
  for (size_t i = 0; i < kernels.size(); ++i) {
    Engine sender = kernels[i].engine(2 * i);
    Engine receiver = kernels[(i + 1) % kernels.size()].engine(2 * i + 1);
    for (const size_t count : {0U, 1U, 2U, 3U, 5U, 7U, 8U, 9U, 17U, 33U, 129U}) {
      CAPTURE(suite.name, sender.kernel(), receiver.kernel(), count);
      const KeyPairs pairs = receiver.keygen(count);
      CHECK(same(sender.pubkey(pairs.secrets), pairs.keys));
      CHECK(same(sender.decode_peers(pairs.hidden), pairs.keys));
      CHECK(same(sender.decode(receiver.encode(pairs.keys)), pairs.keys));
      CHECK(all_ok(sender.check_recipients(pairs.keys)));

      const auto [hidden, shared] = sender.encapsulate(pairs.keys);
      CHECK(all_ok(shared.statuses()));
      CHECK(same(receiver.decapsulate(pairs.secrets, hidden), shared));
      const Ciphertexts plain = receiver.reveal(hidden);
      CHECK(same(sender.reveal(receiver.hide(plain)), plain));
      if (count == 0) continue;

      // One secret for all rejects all but its own.
      const SecretKey last(pairs.secrets[count - 1]);
      const SharedSecrets under_one = receiver.decapsulate(last, hidden);
      CHECK(same(under_one, sender.decapsulate(repeated<SecretKeys>(last, count), plain)));
      for (size_t k = 0; k < count; ++k) CHECK(std::ranges::equal(under_one[k], shared[k]) == (k == count - 1));
    }
  }
}

TEST_CASE("no two encapsulations to one key are alike") {
  Engine engine = seeded_engine(suite_of(GENERATE(from_range(suite_names(Among::kems)))));
  const auto [ciphertexts, shared] = engine.encapsulate_plain(repeated<Keys>(engine.keygen(1).keys[0], 150));
  std::set<std::string> seen;
  for (size_t i = 0; i < shared.count(); ++i) {
    seen.insert({hex_of(shared[i]), hex_of(ciphertexts[i].first(32)), hex_of(ciphertexts[i].last(32))});
  }
  CHECK(seen.size() == 3 * shared.count());
}

TEST_CASE("a change to any byte of a ciphertext changes the shared secret") {
  const Suite& suite = suite_of(GENERATE("mlkem768", "mlkem1024"));
  for (const TestKernel& kernel : test_kernels(suite)) {
    Engine engine = kernel.engine();
    const KeyPairs pairs = engine.keygen(1);
    const auto [ciphertext, shared] = engine.encapsulate_plain(pairs.keys);
    auto damaged = repeated<Ciphertexts>(ciphertext[0], ciphertext.record_size());
    for (size_t i = 0; i < damaged.count(); ++i) damaged[i][i] ^= 1;
    const SharedSecrets results = engine.decapsulate(SecretKey(pairs.secrets[0]), damaged);
    std::set<Bytes32> seen{first32(shared[0])};
    for (size_t i = 0; i < results.count(); ++i) seen.insert(first32(results[i]));
    CHECK(all_ok(results.statuses()));
    CHECK(seen.size() == results.count() + 1);
  }
}

TEST_CASE("the modulus check sees every coefficient") {
  const Suite& suite = suite_of(GENERATE(from_range(suite_names(Among::kems))));
  for (const TestKernel& kernel : test_kernels(suite)) {
    CAPTURE(suite.name, kernel.name);
    Engine engine = kernel.engine();
    auto keys = repeated<Keys>(engine.keygen(1).keys[0], 256 * suite.kem->k);
    for (const unsigned value : {q - 1, q, 4095U}) {
      for (size_t i = 0; i < keys.count(); ++i) set_coefficient(keys[i], i, value);
      CHECK(engine.check(keys) == Statuses(keys.count(), value < q ? Status::ok : Status::bad_modulus));
    }
  }
}

TEST_CASE("a bad key fails alone, in all that is made of it") {
  Engine engine = seeded_engine(suite_of(GENERATE(from_range(suite_names(Among::kems)))));
  KeyPairs pairs = engine.keygen(3);
  set_coefficient(pairs.keys[1], 700, q);
  const Statuses expected{Status::ok, Status::bad_modulus, Status::ok};
  CHECK(engine.check_recipients(pairs.keys) == expected);
  CHECK(statuses_of(engine.convert(pairs.keys, Encoding::standard)) == expected);
  CHECK(same(engine.decode(engine.encode(pairs.keys)), engine.convert(pairs.keys, Encoding::standard)));
  const auto [hidden, shared] = engine.encapsulate(pairs.keys);
  CHECK(statuses_of(hidden) == expected);
  CHECK(statuses_of(shared) == expected);
  CHECK(same(engine.decapsulate(pairs.secrets, hidden), shared));
}

TEST_CASE("values of one size are not taken for each other") {
  Engine engine = seeded_engine(suite_of("mlkem1024"));
  const KeyPairs pairs = engine.keygen(1);
  const SecretKey secret(pairs.secrets[0]);
  CHECK(engine.check(Keys(pairs.hidden))[0] == Status::bad_modulus);
  CHECK(engine.check(Keys(engine.encapsulate_plain(pairs.keys).ciphertexts))[0] == Status::bad_modulus);
  CHECK(engine.decode_peers(HiddenKeys(pairs.keys)).statuses()[0] == Status::not_hidden);
  CHECK(engine.hide(Ciphertexts(pairs.keys)).statuses()[0] == Status::not_ciphertext);
  CHECK(engine.decapsulate(secret, Ciphertexts(pairs.keys)).statuses()[0] == Status::not_ciphertext);

  // This hides a ciphertext of zeros, which would pass for a key.
  CHECK(engine.decapsulate(secret, HiddenCiphertexts(1920, 1)).statuses()[0] == Status::ok);
}

TEST_CASE("a recipient may have 16 zeros in a polynomial, and no more") {
  const Suite& suite = suite_of(GENERATE(from_range(suite_names(Among::kems))));
  for (const TestKernel& kernel : test_kernels(suite)) {
    Engine engine = kernel.engine();
    auto keys = repeated<Keys>(engine.keygen(1).keys[0], suite.kem->k + 1);
    for (size_t i = 0; i < keys.count(); ++i) {
      for (size_t k = 0; k < 256 * suite.kem->k; ++k) set_coefficient(keys[i], k, k % 256 % 17 == 0 ? 0 : 1);
      if (i > 0) set_coefficient(keys[i], 256 * i - 2, 0);
    }
    Statuses expected(keys.count(), Status::too_many_zeros);
    expected[0] = Status::ok;
    CHECK(engine.check_recipients(keys) == expected);
    CHECK(all_ok(engine.check(keys)));
  }
}

TEST_CASE("X-Wing takes any point, but only a public key can be hidden") {
  Engine engine = seeded_engine(suite_of("xwing"));
  Keys keys = engine.keygen(2).keys;
  std::ranges::fill(keys[1].last(32), 0);
  const Statuses expected{Status::ok, Status::low_order};
  CHECK(engine.check_recipients(keys) == expected);
  CHECK(statuses_of(engine.encode(keys)) == expected);

  auto [ciphertexts, shared] = engine.encapsulate_plain(keys);
  CHECK(all_ok(shared.statuses()));
  std::ranges::fill(ciphertexts[1].last(32), 0);
  CHECK(statuses_of(engine.hide(ciphertexts)) == expected);
}

TEST_CASE("a capsule that any kernel makes opens on the portable one, alone and across the end of a batch") {
  const Suite& suite = suite_of(GENERATE(from_range(suite_names(Among::kems))));
  const size_t count = GENERATE(1U, 131U);
  Engine receiver = test_kernels(suite)[0].engine();
  const KeyPairs pairs = receiver.keygen(1);
  for (const TestKernel& kernel : test_kernels(suite)) {
    CAPTURE(suite.name, kernel.name, count);
    const auto [capsules, shared] = kernel.engine(2).make_capsules(repeated<Keys>(pairs.keys[0], count));
    CHECK(all_ok(shared.statuses()));
    CHECK(same(receiver.open_capsules(SecretKey(pairs.secrets[0]), capsules), shared));
  }
}

TEST_CASE("a KEM refuses other sizes and operations") {
  Engine engine(suite_of("mlkem768"));
  const SecretKey secret(64);
  CHECK_THROWS_AS(engine.encapsulate(Keys(1216, 1)), std::invalid_argument);
  CHECK_THROWS_AS(engine.decapsulate(SecretKey(32), Ciphertexts(1088, 1)), std::invalid_argument);
  CHECK_THROWS_AS(engine.decapsulate(secret, Ciphertexts(1536, 1)), std::invalid_argument);
  CHECK_THROWS_AS(engine.decapsulate(secret, HiddenCiphertexts(1088, 1)), std::invalid_argument);
  CHECK_THROWS_AS(engine.decapsulate(SecretKeys(64, 2), Ciphertexts(1088, 1)), std::invalid_argument);
  CHECK_THROWS_AS(engine.derive(secret, Keys(1184, 1)), std::invalid_argument);
  CHECK_THROWS_AS(engine.open_capsules(secret, Capsules(1568, 1)), std::invalid_argument);
  CHECK_THROWS_AS(Engine(suite_of("xwing")).expand(SecretKey(32)), std::invalid_argument);
  CHECK_THROWS_AS(Engine(suite_of("p256")).encapsulate(Keys(33, 1)), std::invalid_argument);
}

}  // namespace
}  // namespace ellig::test
