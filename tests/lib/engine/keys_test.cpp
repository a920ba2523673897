// New keys, bad secrets, and what secrets leave behind.
#include <pthread.h>
#include <sodium.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "engine/host.hpp"
#include "lib/answers/known_answers.hpp"
#include "lib/engine/orders.hpp"
#include "support/kernels.hpp"
#include "support/records.hpp"

namespace ellig::test {
namespace {

TEST_CASE("keygen gives distinct secrets, their public keys, and strings that decode to those") {
  // The bits of a secret that are set half the time. A clamped one keeps its own value, and BN254's n is ¾ of 2²⁵⁴.
  const auto [curve, fair_bits] = GENERATE(table<std::string, size_t>({{"curve25519", 251},
                                                                       {"ed25519", 256},
                                                                       {"curve1174", 249},
                                                                       {"gls254", 253},
                                                                       {"secp256k1", 256},
                                                                       {"p256", 256},
                                                                       {"bn254-g1", 253},
                                                                       {"bn254-g2", 253}}));
  const Suite& suite = suite_of(curve);
  constexpr size_t count = 2000;
  Engine engine = seeded_engine(suite);
  for (const size_t size : std::set{suite.hidden.generated, suite.hidden.encoded}) {
    CAPTURE(curve, size);
    const auto [secrets, keys, hidden] = engine.keygen(count, size);
    CHECK(hidden.record_size() == size);
    CHECK(all_ok(keys.statuses()));
    CHECK(same(engine.decode(hidden), keys));
    CHECK(same(engine.pubkey(secrets), keys));

    std::set<Bytes> distinct;
    std::array<size_t, 256> ones{};
    for (size_t i = 0; i < count; ++i) {
      distinct.insert(copy_of(secrets[i]));
      for (size_t bit = 0; bit < 256; ++bit) ones[bit] += secrets[i][bit / 8] >> bit % 8 & 1;
    }
    CHECK(distinct.size() == count);
    const auto is_fair = [](size_t n) { return n > 900 && n < 1100; };
    const auto is_fixed = [](size_t n) { return n == 0 || n == count; };
    if (curve.starts_with("bn254")) {  // bits 253 and 252 are each set in a third of all scalars
      CHECK((ones[5] > 580 && ones[5] < 780));
      ones[5] = 0;
      ones[4] = ones[4] > 580 && ones[4] < 780 ? count / 2 : 0;
    }
    CHECK(static_cast<size_t>(std::count_if(ones.begin(), ones.end(), is_fair)) == fair_bits);
    CHECK(static_cast<size_t>(std::count_if(ones.begin(), ones.end(), is_fixed)) == 256 - fair_bits);
  }
}

TEST_CASE("a scalar outside [1, ℓ) is refused") {
  const Suite& suite = suite_of(GENERATE("curve1174", "gls254", "secp256k1", "p256", "bn254-g1", "bn254-g2"));
  Engine engine(suite);
  SecretKeys secrets(suite.secret_size);
  for (const Bytes32& secret : {Bytes32{}, Bytes32{1}, order_of(suite)}) secrets.push_back(secret);
  const Keys keys = engine.pubkey(secrets);
  CHECK(statuses_of(keys) == Statuses{Status::bad_secret, Status::ok, Status::bad_secret});
  CHECK(statuses_of(engine.encode(keys)) == statuses_of(keys));
  for (const size_t bad : {0U, 2U}) {
    CHECK_THROWS_AS(engine.derive(SecretKey(secrets[bad]), repeated<Keys>(keys[1], 3)), InputError);
    CHECK_THROWS_AS(engine.sign(SecretKey(secrets[bad]), {}, signing_on(suite)), InputError);
  }
}

TEST_CASE("key exchange in pairs gives what each secret gives alone") {
  const Suite& suite = suite_of(GENERATE(from_range(suite_names())));
  if (!suite.exchange) return;
  for (const TestKernel& kernel : test_kernels(suite)) {
    CAPTURE(suite.name, kernel.name);
    Engine engine = kernel.engine();
    const size_t count = 2 * kernel.operations->lanes + 1;
    SecretKeys secrets = engine.keygen(count).secrets;
    const Keys peers = engine.keygen(count).keys;
    std::ranges::fill(secrets[1], 0);
    const Statuses expected = statuses_of(engine.pubkey(secrets));

    const auto check = [&](const auto& derive) {
      const SharedSecrets shared = derive(secrets, peers);
      CHECK(statuses_of(shared) == expected);
      for (const size_t i : {size_t{0}, count / 2 + 1, count - 1})
        CHECK(hex_of(shared[i]) == hex_of(derive(SecretKey(secrets[i]), slice(peers, i, 1))[0]));
      CHECK_THROWS_AS(derive(slice(secrets, 0, 2), peers), std::invalid_argument);
    };
    check([&](const auto& own, const Keys& others) { return engine.derive(own, others); });
    if (suite.exchange->bare)
      check([&](const auto& own, const Keys& others) { return engine.derive_bare(own, others); });
  }
}

TEST_CASE("ed25519 keys convert as libsodium's do") {
  Bytes32 key{};
  Bytes64 secret{};
  const Bytes32 seed{1, 2, 3};
  crypto_sign_seed_keypair(key.data(), secret.data(), seed.data());
  Engine engine(suite_of("ed25519"));
  Bytes32 expected{};
  REQUIRE(crypto_sign_ed25519_pk_to_curve25519(expected.data(), key.data()) == 0);
  CHECK(same(engine.exchange_keys(one<Keys>(key)), one<Keys>(expected)));
  crypto_sign_ed25519_sk_to_curve25519(expected.data(), secret.data());
  CHECK(hex_of(engine.exchange_secret(SecretKey(seed))) == hex_of(expected));
}

// On curve25519 the two come by different roads.
TEST_CASE("a point has a bare encoding in 32 bytes just if it has one as coordinates") {
  const Suite& suite = suite_of(GENERATE("curve25519", "ed25519", "curve1174"));
  const std::vector<KnownAnswer> cases = known_answers("check", suite);
  Points points(32);
  for (const KnownAnswer& each : cases) points.push_back(each.input);
  for (const TestKernel& kernel : test_kernels(suite)) {
    Engine engine = kernel.engine();
    const HiddenKeys hidden = engine.encode_bare(points);
    const Points decoded = engine.decode_bare(hidden);
    const Points coordinates(engine.convert(Keys(RecordList(points)), Encoding::coordinates));
    CHECK(statuses_of(hidden) == statuses_of(engine.encode_bare(coordinates)));
    for (size_t i = 0; i < cases.size(); ++i) {
      CAPTURE(kernel.name, hex_of(points[i]));
      CHECK((coordinates.statuses()[i] != Status::ok) == cases[i].result.starts_with("not_"));
      if (hidden.statuses()[i] == Status::ok) CHECK(hex_of(decoded[i]) == hex_of(points[i]));
    }
  }
}

TEST_CASE("the bare map of gls254 draws each of two preimages half the time, under random padding") {
  Engine engine = seeded_engine(suite_of("gls254"));
  const auto cases = known_answers("encode_bare", engine.suite());
  const auto two = std::find_if(cases.begin(), cases.end(), [](const KnownAnswer& c) { return c.result.size() > 128; });
  REQUIRE(two != cases.end());
  const HiddenKeys hidden = engine.encode_bare(repeated<Points>(two->input, 4000));
  std::map<Bytes, int> drawn;
  for (size_t i = 0; i < hidden.count(); ++i) ++drawn[copy_of(hidden[i])];
  CHECK(drawn.size() == 8);
  for (const auto& [string, times] : drawn) CHECK(std::abs(times - 500) < 90);
}

TEST_CASE("misuse of the interface is an exception") {
  Engine engine(suite_of("gls254"));
  CHECK_THROWS_AS(engine.check(Keys(33, 1)), std::invalid_argument);
  CHECK_THROWS_AS(engine.check(Keys(32, 1, Encoding::x_only)), std::invalid_argument);
  CHECK_THROWS_AS(engine.decode(HiddenKeys(48, 2)), std::invalid_argument);
  CHECK_THROWS_AS(engine.keygen(1, 32), std::invalid_argument);
  CHECK_THROWS_AS(engine.verify(Keys(32, 2), Signatures(48, 3), MessageList({{}, {}, {}}).all(), {}),
                  std::invalid_argument);
  CHECK_THROWS_AS(engine.hash_to_curve({}, {.tag = ""}), InputError);
  CHECK_THROWS_AS(Engine(suite_of("gls254"), "abacus"), InputError);
  CHECK_THROWS_AS(Engine(suite_of("p256")).decode_bare(HiddenKeys(64, 1)), std::invalid_argument);
}

TEST_CASE("no two fills of a generator, and no two generators, give the same bytes") {
  Random one;
  Random other;
  const std::set draws{random_records(one, 32), random_records(one, 32), random_records(other, 32)};
  CHECK(draws.size() == 3);
}

// What some work leaves on a stack of its own. It is copied from within the thread, whose exit would overwrite it.
Bytes stack_after(const std::function<void()>& work) {
  struct Job {
    const std::function<void()>& work;
    Bytes stack = Bytes(engine_stack_size);
    Bytes copy = Bytes(engine_stack_size);
  };
  Job job{work};
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstack(&attributes, job.stack.data(), job.copy.size());
  const auto run = [](void* argument) -> void* {
    Job& own = *static_cast<Job*>(argument);
    own.work();
    std::memcpy(own.copy.data(), own.stack.data(), own.copy.size());
    return nullptr;
  };
  pthread_t thread{};
  REQUIRE(pthread_create(&thread, &attributes, run, &job) == 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);

  const Bytes page(4096);
  size_t unused = 0;
  while (std::memcmp(&job.copy[unused], page.data(), page.size()) == 0) unused += page.size();
  return copy_of(ByteView(job.copy).subspan(unused));
}

bool is_address(const uint8_t* bytes) {
  uint8_t* address = nullptr;
  std::memcpy(static_cast<void*>(&address), bytes, sizeof address);
  const uintptr_t offset = reinterpret_cast<uintptr_t>(address) % static_cast<uintptr_t>(getpagesize());
  return msync(address - offset, 1, MS_ASYNC) == 0;
}

// A stretch of 16 bytes with no zeros, beside which counts stand out, and with no address, which in 32 bits has none.
size_t dense_stretches(const Bytes& stack) {
  size_t stretches = 0;
  for (size_t i = 0; i < stack.size(); i += 16) {
    bool is_dense = std::memchr(&stack[i], 0, 16) == nullptr;
    for (size_t k = 0; is_dense && sizeof(void*) == 4 && k < 16; k += 4) is_dense = !is_address(&stack[i + k]);
    stretches += is_dense ? 1U : 0U;
  }
  return stretches;
}

size_t depth_of(const Bytes& stack) {
  return static_cast<size_t>(stack.end() - std::ranges::find_if(stack, [](uint8_t byte) { return byte != 0; }));
}

using Works = std::vector<std::function<void()>>;

void check_nothing_is_left(const Works& operations, size_t stack_bytes) {
  const Bytes idle = stack_after([] {});
  for (size_t i = 0; i < operations.size(); ++i) {
    CAPTURE(i);
    operations[i]();  // once ahead, so that the dynamic linker has nothing left to do
    const Bytes stack = stack_after(operations[i]);
    CHECK(dense_stretches(stack) <= dense_stretches(idle));

    // The wiping's own return addresses lie just below its end, and nothing may lie lower.
    CHECK(depth_of(stack) < depth_of(idle) + stack_bytes + 1024);
  }
}

TEST_CASE("operations on secrets leave nothing on the stack", "[.native]") {
  const Suite& suite = suite_of(GENERATE(from_range(suite_names())));
  for (const TestKernel& kernel : test_kernels(suite)) {
    CAPTURE(suite.name, kernel.name);
    Engine engine = kernel.engine();
    const KeyPairs made = engine.keygen(kernel.operations->batch);
    const SecretKey secret(made.secrets[0]);
    const MessageList messages{std::vector<Bytes>(kernel.operations->batch)};
    const Works operations{[&] { engine.keygen(kernel.operations->batch); },
                           [&] { engine.keygen(kernel.operations->batch, suite.hidden.encoded); },
                           [&] { engine.pubkey(made.secrets); },
                           [&] { engine.sign(secret, messages.all(), signing_on(suite)); },
                           [&] { engine.derive(secret, made.keys); },
                           [&] { engine.derive(made.secrets, made.keys); }};
    check_nothing_is_left(operations, kernel.operations->stack_bytes);
  }
}

TEST_CASE("a KEM's operations on secrets leave nothing on the stack", "[.native]") {
  const Suite& suite = suite_of(GENERATE(from_range(suite_names(Among::kems))));
  const size_t count = GENERATE(1U, 129U);
  for (const TestKernel& kernel : test_kernels(suite)) {
    if (kernel.is_emulated()) continue;  // it keeps its registers on the stack, and is in no program
    CAPTURE(suite.name, kernel.name, count);
    Engine engine = kernel.engine();
    const KeyPairs made = engine.keygen(count);
    const HiddenCiphertexts hidden = engine.encapsulate(made.keys).ciphertexts;
    const Ciphertexts plain = engine.reveal(hidden);
    const Capsules capsules = engine.make_capsules(made.keys).ciphertexts;
    const Works operations{[&] { engine.keygen(count); },
                           [&] { engine.make_capsules(made.keys); },
                           [&] { engine.open_capsules(SecretKey(made.secrets[0]), capsules); },
                           [&] { engine.pubkey(made.secrets); },
                           [&] { engine.encapsulate(made.keys); },
                           [&] { engine.encapsulate_plain(made.keys); },
                           [&] { engine.hide(plain); },
                           [&] { engine.reveal(hidden); },
                           [&] { engine.decapsulate(SecretKey(made.secrets[0]), plain); },
                           [&] { engine.decapsulate(made.secrets, plain); }};
    size_t stack_bytes = kernel.operations->stack_bytes;
    if (suite.kem->hybrid) stack_bytes += Host(suite, kernel.kernel, {}).hybrid_curve(count).stack_bytes;
    check_nothing_is_left(operations, stack_bytes);
  }
}

}  // namespace
}  // namespace ellig::test
