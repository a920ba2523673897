// Prints the nanoseconds for one thing at a time:
//   bench_single CURVE OPERATION [N]   a record in the library, alone or in batches of N, on the kernel of ELLIG_KERNEL
//   bench_single BASELINE              a call of libsodium or OpenSSL
//   bench_single cycle                 a clock cycle
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <map>
#include <string>

#include "ellig/engine.hpp"
#include "timing.hpp"

namespace bench {
namespace {

using namespace ellig;

// Each addition waits for the one before it, and takes one cycle on every current CPU.
double time_cycle() {
  constexpr int additions = 16384;
  uint64_t sum = 0;
  const double chain = best_time([&](size_t step) {
#pragma GCC unroll 64
    for (int i = 0; i < additions; ++i) {
      sum += step;
      asm volatile("" : "+r"(sum), "+r"(step));
    }
  });
  return chain / additions;
}

// One call's inputs.
struct Call {
  KeyPairs pairs;
  std::vector<ByteView> texts;
  Points points;
  Keys peers;
  Signatures signatures;
  HiddenCiphertexts ciphertexts;
};

void require_ok(std::span<const Status> statuses) {
  if (statuses.back() != Status::ok) throw SystemError("a record failed");
}

Call prepare(Engine& engine, std::string_view operation, size_t count, const Signing& signing) {
  const Suite& suite = engine.suite();
  Call call{engine.keygen(count), {}, {}, {}, Signatures(suite.signature ? suite.signature->size : 0), {}};
  for (size_t i = 0; i < count; ++i) call.texts.emplace_back(call.pairs.secrets[i]);
  if (operation == "encode-bare") call.points = engine.decode_bare(call.pairs.hidden);
  if (operation == "decapsulate") call.ciphertexts = engine.encapsulate(call.pairs.keys).ciphertexts;
  if (operation == "derive-bare") {
    call.peers = suite.keys.uncompressed ? engine.convert(call.pairs.keys, Encoding::uncompressed) : call.pairs.keys;
  }
  for (size_t i = 0; operation == "verify" && i < count; ++i) {
    call.signatures.push_back(engine.sign(SecretKey(call.pairs.secrets[i]), {{&call.texts[i], 1}}, signing)[0]);
  }
  return call;
}

double time_records(Engine engine, std::string_view operation, size_t count) {
  const auto& scheme = engine.suite().signature;
  const Signing signing{scheme && scheme->needs_prehash ? Prehash::yes : Prehash::no};
  const SecretKey secret(engine.keygen(1).secrets[0]);
  const std::map<std::string_view, std::function<void(const Call&)>> operations{
      {"keygen", [&](const Call&) { engine.keygen(count); }},
      {"decode", [&](const Call& call) { engine.decode(call.pairs.hidden); }},
      {"decode-bare", [&](const Call& call) { engine.decode_bare(call.pairs.hidden); }},
      {"encode", [&](const Call& call) { require_ok(engine.encode(call.pairs.keys).statuses()); }},
      {"encode-bare", [&](const Call& call) { require_ok(engine.encode_bare(call.points).statuses()); }},
      {"derive", [&](const Call& call) { require_ok(engine.derive(secret, call.pairs.keys).statuses()); }},
      {"derive-bare", [&](const Call& call) { require_ok(engine.derive_bare(secret, call.peers).statuses()); }},
      {"encapsulate", [&](const Call& call) { require_ok(engine.encapsulate(call.pairs.keys).shared.statuses()); }},
      {"decapsulate", [&](const Call& call) { require_ok(engine.decapsulate(secret, call.ciphertexts).statuses()); }},
      {"hash", [&](const Call& call) { engine.hash_to_curve({call.texts}); }},
      {"sign", [&](const Call& call) { engine.sign(secret, {call.texts}, signing); }},
      {"verify",
       [&](const Call& call) { require_ok(engine.verify(call.pairs.keys, call.signatures, {call.texts}, signing)); }}};

  std::vector<Call> calls;
  while (calls.size() * count < items) calls.push_back(prepare(engine, operation, count, signing));
  const auto& run = operations.at(operation);
  return best_time([&](size_t i) { run(calls[i]); }, calls.size()) / static_cast<double>(count);
}

double measure(const std::vector<std::string>& words) {
  if (words.at(0) == "cycle") return time_cycle();
  if (const auto time = time_baseline(words[0])) return *time;
  const Suite* const suite = suite_named(words[0]);
  if (suite == nullptr) throw InputError("no such curve or baseline");
  const char* kernel = std::getenv("ELLIG_KERNEL");
  return time_records(Engine(*suite, kernel != nullptr ? kernel : ""), words.at(1),
                      words.size() > 2 ? std::stoul(words[2]) : 1);
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
  std::printf("%.4f\n", bench::measure({argv + 1, argv + argc}));
} catch (const std::exception& error) {
  std::fprintf(stderr, "bench_single: %s\n", error.what());
  return 2;
}
