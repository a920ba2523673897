// Prints the nanoseconds for one thing at a time:
//   bench_single CURVE OPERATION       one record through the C interface, on the kernel of ELLIG_KERNEL
//   bench_single CURVE OPERATION N     a record in the engine, in batches of N
//   bench_single BASELINE              a call of libsodium or OpenSSL
//   bench_single cycle                 a clock cycle
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <map>
#include <string>

#include "ellig.h"
#include "ellig/engines.hpp"
#include "ellig/timing_mode.hpp"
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

Signing signing_for(const Suite& suite) {
  return {suite.signature && suite.signature->needs_prehash ? Prehash::yes : Prehash::no};
}

double time_calls(Engine& engine, std::string_view operation, size_t count,
                  const std::function<void(const Call&)>& run) {
  std::vector<Call> calls;
  while (calls.size() * count < items) calls.push_back(prepare(engine, operation, count, signing_for(engine.suite())));
  return best_time([&](size_t i) { run(calls[i]); }, calls.size()) / static_cast<double>(count);
}

double time_engine(Engine engine, std::string_view operation, size_t count) {
  const DataIndependentTiming as_in_the_program;
  const Signing signing = signing_for(engine.suite());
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
  return time_calls(engine, operation, count, operations.at(operation));
}

// The engine only prepares the inputs.
double time_interface(Engine engine, std::string_view operation, const char* kernel) {
  const std::unique_ptr<ellig_context, decltype(&ellig_destroy)> context(
      ellig_create_with_kernel(std::string(engine.suite().name).c_str(), kernel), ellig_destroy);
  ellig_context* const e = context.get();
  const SecretKey secret(engine.keygen(1).secrets[0]);
  const unsigned flags = signing_for(engine.suite()).prehash == Prehash::yes ? ELLIG_PREHASH : ELLIG_NO_PREHASH;
  std::array<std::vector<uint8_t>, ELLIG_BARE_SHARED_SECRET + 1> room;
  for (size_t record = 0; record < room.size(); ++record) room[record].resize(ellig_size(e, static_cast<int>(record)));

  const auto map = [&](auto function, size_t result, const RecordList& in) {
    return function(e, room[result].data(), room[result].size(), in.bytes().data(), in.bytes().size(), nullptr);
  };
  const auto agree = [&](auto function, size_t result, const RecordList& in) {
    return function(e, room[result].data(), room[result].size(), secret.data(), secret.size(), in.bytes().data(),
                    in.bytes().size(), nullptr);
  };
  std::vector<uint8_t>& own = room[ELLIG_SECRET_KEY];
  std::vector<uint8_t>& key = room[ELLIG_PUBLIC_KEY];
  std::vector<uint8_t>& hidden = room[ELLIG_SHORT_HIDDEN_KEY];
  std::vector<uint8_t>& shared = room[ELLIG_SHARED_SECRET];
  std::vector<uint8_t>& ciphertext = room[ELLIG_HIDDEN_CIPHERTEXT];
  std::vector<uint8_t>& signature = room[ELLIG_SIGNATURE];
  using C = const Call&;
  const std::map<std::string_view, std::function<int(C)>> operations{
      {"keygen",
       [&](C) {
         return ellig_keygen(e, own.data(), own.size(), key.data(), key.size(), hidden.data(), hidden.size());
       }},
      {"decode", [&](C call) { return map(ellig_decode, ELLIG_PUBLIC_KEY, call.pairs.hidden); }},
      {"decode-bare", [&](C call) { return map(ellig_decode_bare, ELLIG_BARE_POINT, call.pairs.hidden); }},
      {"encode", [&](C call) { return map(ellig_encode, ELLIG_HIDDEN_KEY, call.pairs.keys); }},
      {"encode-bare", [&](C call) { return map(ellig_encode_bare, ELLIG_BARE_ENCODING, call.points); }},
      {"derive", [&](C call) { return agree(ellig_derive, ELLIG_SHARED_SECRET, call.pairs.keys); }},
      {"derive-bare", [&](C call) { return agree(ellig_derive_bare, ELLIG_BARE_SHARED_SECRET, call.peers); }},
      {"decapsulate", [&](C call) { return agree(ellig_decapsulate, ELLIG_SHARED_SECRET, call.ciphertexts); }},
      {"encapsulate",
       [&](C call) {
         return ellig_encapsulate(e, ciphertext.data(), ciphertext.size(), shared.data(), shared.size(),
                                  call.pairs.keys[0].data(), key.size(), nullptr);
       }},
      {"hash",
       [&](C call) {
         return ellig_hash_to_curve(e, key.data(), key.size(), call.texts[0].data(), call.texts[0].size(), nullptr, 1,
                                    nullptr, 0);
       }},
      {"sign",
       [&](C call) {
         return ellig_sign(e, signature.data(), signature.size(), secret.data(), secret.size(), call.texts[0].data(),
                           call.texts[0].size(), nullptr, 1, flags);
       }},
      {"verify", [&](C call) {
         return ellig_verify(e, call.pairs.keys[0].data(), key.size(), call.signatures[0].data(), signature.size(),
                             call.texts[0].data(), call.texts[0].size(), nullptr, 1, flags, nullptr);
       }}};
  return time_calls(engine, operation, 1, [&run = operations.at(operation)](C call) {
    if (const int status = run(call); status != ELLIG_OK) throw SystemError(ellig_strerror(status));
  });
}

double measure(const std::vector<std::string>& words) {
  if (words.at(0) == "cycle") return time_cycle();
  if (const auto time = time_baseline(words[0])) return *time;
  const Suite* const suite = suite_named(words[0]);
  if (suite == nullptr) throw InputError("no such curve or baseline");
  const char* kernel = std::getenv("ELLIG_KERNEL");
  Engine engine = checked_engine(*suite, kernel != nullptr ? kernel : "");
  if (words.size() > 2) return time_engine(std::move(engine), words.at(1), std::stoul(words[2]));
  return time_interface(std::move(engine), words.at(1), kernel);
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
  std::printf("%.4f\n", bench::measure({argv + 1, argv + argc}));
} catch (const std::exception& error) {
  std::fprintf(stderr, "bench_single: %s\n", error.what());
  return 2;
}
