// New keys, bad secrets, and what secrets leave behind.
#include <pthread.h>
#include <sodium.h>

#include <algorithm>
#include <functional>
#include <set>

#include "support/catch.hpp"
#include "support/kernels.hpp"
#include "support/records.hpp"

namespace ellig::test {
namespace {

TEST_CASE("keygen gives distinct secrets, their public keys, and strings that decode to those") {
  const Curve curve = GENERATE(from_range(all_curves));
  constexpr size_t count = 600;
  Engine engine(curve, "", Random::seeded_for_tests(1));
  std::vector<Bytes32> secrets(count);
  std::vector<Bytes32> keys(count);
  std::vector<Bytes32> again(count);
  std::vector<Status> statuses(count);
  Bytes hidden(count * fresh_hidden_key_size(curve));
  engine.keygen(secrets, keys, hidden);
  CHECK(std::set(secrets.begin(), secrets.end()).size() == count);
  engine.decode(hidden, fresh_hidden_key_size(curve), again);
  CHECK(again == keys);
  engine.pubkey(secrets, again, statuses);
  CHECK(again == keys);
  CHECK(statuses == std::vector(count, Status::ok));

  // Every bit that a secret may have takes both values, and a clamped one none but its own.
  const size_t bits = curve == Curve::ed25519      ? 256
                      : curve == Curve::curve25519 ? 251
                      : curve == Curve::curve1174  ? 249
                                                   : 253;
  size_t varying = 0;
  for (size_t bit = 0; bit < 256; ++bit) {
    const auto ones =
        std::ranges::count_if(secrets, [&](const Bytes32& secret) { return secret[bit / 8] >> bit % 8 & 1; });
    varying += ones > 220 && ones < 380 ? 1 : 0;
  }
  CHECK(varying == bits);
}

TEST_CASE("a scalar outside [1, ℓ) is refused") {
  const Curve curve = GENERATE(Curve::curve1174, Curve::gls254);
  Engine engine(curve);
  const std::vector secrets{Bytes32{}, Bytes32{1},
                            unhex32("f58c3af47ce3bd3cad1d1adcde471a3f00000000000000000000000000000020")};
  std::vector<Bytes32> keys(3);
  std::vector<Status> statuses(3);
  engine.pubkey(secrets, keys, statuses);
  CHECK(statuses == std::vector{Status::bad_secret, Status::ok, Status::bad_secret});
  CHECK_THROWS_AS(engine.derive(secrets[0], std::vector(3, keys[1]), keys, statuses), InputError);
  CHECK_THROWS_AS(engine.sign(secrets[2], {}, Prehash::no, {}), InputError);
}

TEST_CASE("ed25519 keys convert as libsodium's do") {
  Bytes32 key{};
  Bytes64 secret{};
  const Bytes32 seed{1, 2, 3};
  crypto_sign_seed_keypair(key.data(), secret.data(), seed.data());
  Bytes32 expected{};
  REQUIRE(crypto_sign_ed25519_pk_to_curve25519(expected.data(), key.data()) == 0);
  CHECK(curve25519_public_from_ed25519(key) == expected);
  crypto_sign_ed25519_sk_to_curve25519(expected.data(), secret.data());
  curve25519_secret_from_ed25519(seed, key);
  CHECK(key == expected);
}

TEST_CASE("misuse of the interface is an exception") {
  Engine engine(Curve::gls254);
  std::vector<Bytes32> keys(2);
  std::vector<Status> statuses(1);
  CHECK_THROWS_AS(engine.check_keys(keys, statuses), std::invalid_argument);
  CHECK_THROWS_AS(engine.decode(Bytes(96), 48, keys), std::invalid_argument);
  CHECK_THROWS_AS(engine.decode_bare(Bytes(64), 32, keys), std::invalid_argument);
  CHECK_THROWS_AS(engine.hash_to_curve({}, "", std::span<Bytes32>()), InputError);
  CHECK_THROWS_AS(Engine(Curve::gls254, "abacus"), InputError);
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
    std::vector<uint64_t> stack = std::vector<uint64_t>(1 << 18);
    Bytes copy = Bytes(8 << 18);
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
  return job.copy;
}

// A stretch of 16 bytes with no zeros, beside which addresses and counts stand out.
size_t dense_stretches(const Bytes& stack) {
  size_t stretches = 0;
  for (size_t i = 0; i < stack.size(); i += 16) stretches += std::memchr(&stack[i], 0, 16) == nullptr ? 1U : 0U;
  return stretches;
}

size_t depth_of(const Bytes& stack) {
  return static_cast<size_t>(stack.end() - std::ranges::find_if(stack, [](uint8_t byte) { return byte != 0; }));
}

TEST_CASE("operations on secrets leave nothing on the stack", "[.native]") {
  const Curve curve = GENERATE(from_range(all_curves));
  const Bytes idle = stack_after([] {});
  for (const TestKernel& kernel : test_kernels(curve)) {
    Engine engine = kernel.engine(curve);
    const size_t count = kernel.group(curve).batch;
    std::vector<Bytes32> secrets(count);
    std::vector<Bytes32> keys(count);
    std::vector<Bytes32> out(count);
    std::vector<Status> statuses(count);
    Bytes bytes(64 * count);
    const MessageList messages{std::vector<Bytes>(count)};
    const std::vector<std::function<void()>> operations{
        [&] { engine.keygen(secrets, keys, std::span(bytes).first(count * fresh_hidden_key_size(curve))); },
        [&] { engine.pubkey(secrets, out, statuses); },
        [&] {
          engine.sign(secrets[0], messages.all(), Prehash::no, std::span(bytes).first(count * signature_size(curve)));
        },
        [&] { engine.derive(secrets[0], keys, out, statuses); }};
    for (size_t i = 0; i < operations.size(); ++i) {
      CAPTURE(name(curve), kernel.name, i);
      operations[i]();  // once ahead, so that the dynamic linker has nothing left to do
      Bytes stack = stack_after(operations[i]);
      CHECK(dense_stretches(stack) <= dense_stretches(idle));

      // The wiping's own return addresses lie just below its end, and nothing may lie lower.
      CHECK(depth_of(stack) < depth_of(idle) + kernel.group(curve).stack_bytes + 1024);
    }
  }
}

}  // namespace
}  // namespace ellig::test
