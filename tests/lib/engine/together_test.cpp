// Many signatures verified with one equation. Where that fails, `verify` checks them one by one, which would hide a sum
// that never holds. So most of these cases ask for the equation's own verdict.
#include "lib/engine/crafted.hpp"
#include "support/kernels.hpp"

namespace ellig::test {
namespace {

const std::vector<std::string> suites_with_sums{"curve25519", "ed25519", "secp256k1", "bn254-g1", "bn254-g2"};

std::vector<TestKernel> kernels_with_sums(const Suite& suite) {
  std::vector<TestKernel> kernels = test_kernels(suite);
  std::erase_if(kernels, [](const TestKernel& kernel) { return kernel.operations->batch == 1; });
  return kernels;
}

// NOLINTNEXTLINE(bugprone-unchecked-optional-access): a kernel without a sum fails the test
Operations::Signatures::Together& sum_of(Operations& operations) {
  return operations.signature.value().together.value();
}

struct Signed {
  Keys keys;
  Signatures signatures;
  std::vector<Bytes> messages;

  // The signers take turns.
  Signed(const Suite& suite, size_t count, size_t signers)
      : keys(suite.keys.standard), signatures(suite.signature->size) {
    Engine engine = seeded_engine(suite);
    const KeyPairs made = engine.keygen(signers);
    for (size_t i = 0; i < count; ++i) messages.push_back({static_cast<uint8_t>(i), static_cast<uint8_t>(i >> 8)});
    const MessageList all(messages);
    std::vector<Signatures> by_signer;
    for (size_t k = 0; k < signers; ++k) by_signer.push_back(engine.sign(SecretKey(made.secrets[k]), all.all(), {}));
    for (size_t i = 0; i < count; ++i) {
      keys.push_back(made.keys[i % signers]);
      signatures.push_back(by_signer[i % signers][i]);
    }
  }

  bool hold(Engine& engine) const {
    return engine.verify_together(keys, signatures, MessageList(messages).all(), {}) == true;
  }
};

TEST_CASE("the sum holds for good signatures, and fails for a bad one in any part of it") {
  const Suite& suite = suite_of(GENERATE(from_range(suites_with_sums)));
  const size_t signers = GENERATE(1U, 3U);
  for (const TestKernel& kernel : kernels_with_sums(suite)) {
    Engine engine = kernel.engine();
    for (const size_t count : {size_t{1}, kernel.operations->batch + kernel.operations->lanes + 1}) {
      CAPTURE(suite.name, signers, kernel.name, count);
      const Signed good(suite, count, signers);
      CHECK(good.hold(engine));
      for (const size_t bad : {size_t{1} % count, count - 1}) {
        Signed altered = good;
        altered.messages[bad].push_back(0);
        CHECK(!altered.hold(engine));
      }
    }
  }
}

TEST_CASE("the sum fails for errors that cancel, and for malformed records") {
  const Suite& suite = suite_of(GENERATE(from_range(suites_with_sums)));
  const bool is_bls = suite.signature->hashes_to_curve;
  const Signed good(suite, 20, GENERATE(1U, 3U));
  for (const TestKernel& kernel : kernels_with_sums(suite)) {
    CAPTURE(suite.name, kernel.name);
    Engine engine = kernel.engine();
    // Exchanging two values of s, or two BLS signatures, keeps the plain sum. The pairs share a group, or a lane.
    for (const size_t other : {1U, 16U}) {
      Signed swapped = good;
      const size_t size = is_bls ? suite.signature->size : 32;
      std::ranges::swap_ranges(swapped.signatures[0].last(size), swapped.signatures[other].last(size));
      CHECK(!swapped.hold(engine));
    }
    Signed malformed = good;
    if (suite.keys.standard == 32) {
      sodium_add(&malformed.signatures[7][32], order_of(suite).data(), 32);
    } else if (is_bls) {
      std::ranges::fill(malformed.signatures[7], 0);
    } else {
      for (size_t i = 0; i < malformed.keys.count(); ++i) malformed.keys[i][0] |= 4;  // the hash leaves this byte out
    }
    CHECK(!malformed.hold(engine));
  }
}

TEST_CASE("the sum gives libsodium's verdict on points of mixed order, even if two errors of low order cancel") {
  const CraftedCases cases;
  const Signed good(suite_of("ed25519"), 3, 3);
  const std::vector<TestKernel> kernels = kernels_with_sums(suite_of("ed25519"));
  for (size_t i = 0; i < cases.keys.count(); ++i) {
    const TestKernel& kernel = kernels[i % kernels.size()];
    CAPTURE(kernel.name, i);
    Signed all = i % 3 == 0 ? Signed(suite_of("ed25519"), 0, 1) : good;
    // With unit weights, eight copies of an error of low order would add up to nothing.
    for (size_t copies = i % 5 == 0 ? 8 : 1; copies > 0; --copies) {
      all.keys.push_back(cases.keys[i]);
      all.signatures.push_back(cases.signatures[i]);
      all.messages.push_back(cases.messages[i]);
    }
    Engine engine = kernel.engine(i);
    CHECK(all.hold(engine) == cases.libsodium_accepts(i));
  }
}

// Counts the signatures in the sums that held, and in those that failed.
struct CountedSums {
  static inline size_t settled = 0, wasted = 0;
  static inline Operations::Signatures::Together honest;

  explicit CountedSums(const TestKernel& kernel) : operations(*kernel.operations) {
    settled = wasted = 0;
    honest = sum_of(operations);
    sum_of(operations).verify = [](auto& context, ColumnIn keys, const Signing& signing, Part messages, ColumnIn sigs) {
      const bool holds = honest.verify(context, keys, signing, messages, sigs);
      (holds ? settled : wasted) += keys.count;
      return holds;
    };
  }

  Operations operations;
};

TEST_CASE("each signature keeps its verdict, and failed sums cover at most half of any input") {
  const Suite& suite = suite_of(GENERATE("ed25519", "secp256k1"));
  constexpr size_t count = 6000;
  const Signed good(suite, count, 2);
  const TestKernel kernel(suite, *std::ranges::find_if(suite.kernels, [](auto& k) { return k.backend.runs_here(); }));
  for (const size_t period : {2U, 513U, 1024U, 2000U, 5999U, 6001U}) {
    CAPTURE(suite.name, period);
    Signed some = good;
    Statuses expected(count, Status::ok);
    for (size_t i = period - 1; i < count; i += period) {
      some.messages[i].push_back(0);
      expected[i] = Status::bad_signature;
    }
    const CountedSums counted(kernel);
    Engine engine(suite, {kernel.kernel.backend, &counted.operations}, source_of(Random::seeded_for_tests(period)));
    CHECK(engine.verify(some.keys, some.signatures, MessageList(some.messages).all(), {}) == expected);
    CHECK(CountedSums::wasted <= count / 2);
    if (period > count) CHECK(CountedSums::settled == count - CountedSums::honest.least_count);
  }
}

}  // namespace
}  // namespace ellig::test
