#include <chrono>

#include "ellig/kernels.hpp"
#include "io/destination.hpp"
#include "session.hpp"

namespace ellig::cli {
namespace {

using Clock = std::chrono::steady_clock;

// Items a second, by the best of a few runs.
uint64_t rate_of(const std::function<void()>& run, size_t count) {
  constexpr std::chrono::milliseconds least_time{40};
  const Clock::time_point start = Clock::now();
  std::chrono::duration<double> best = std::chrono::hours(1);
  for (Clock::time_point before = start; before - start < least_time;) {
    run();
    const Clock::time_point after = Clock::now();
    best = std::min<decltype(best)>(best, after - std::exchange(before, after));
  }
  return static_cast<uint64_t>(static_cast<double>(count) / best.count());
}

void print_row(std::string_view curve, std::string_view kernel, std::string_view operation, std::string_view rate) {
  print(concat({padded(curve, 12), padded(kernel, 22), padded(operation, 30 - rate.size()), rate, "\n"}));
}

void measure(Engine& engine) {
  const Suite& suite = engine.suite();
  const size_t count = std::min<size_t>(1024, suite.largest_batch);
  KeyPairs pairs = engine.keygen(count);
  const SecretKey secret(pairs.secrets[0]);
  const Keys signer(pairs.keys[0], pairs.keys.record_size());
  std::vector<ByteView> items(count);
  for (size_t i = 0; i < count; ++i) items[i] = pairs.hidden[i].first(sizeof(Bytes32));
  const Messages messages{items};
  const Signing signing{suite.signature ? suite.signature->default_prehash : Prehash::no};
  Signatures signatures;
  Points points;
  HiddenCiphertexts ciphertexts;
  const auto time = [&](std::string_view operation, const std::function<void()>& run) {
    print_row(suite.name, engine.kernel(), operation, std::to_string(rate_of(run, count)));
  };

  // Each works on what those before it have made.
  time("keygen", [&] { engine.keygen(count); });
  time("pubkey", [&] { engine.pubkey(pairs.secrets); });
  time("encode", [&] { engine.encode(pairs.keys); });
  time("decode", [&] { engine.decode(pairs.hidden); });
  if (suite.hashing) time("hash-to-curve", [&] { engine.hash_to_curve(messages); });
  if (suite.signature) time("sign", [&] { signatures = engine.sign(secret, messages, signing); });
  if (suite.signature) time("verify", [&] { engine.verify(signer, signatures, messages, signing); });
  if (suite.exchange) time("derive", [&] { engine.derive(secret, pairs.keys); });
  if (suite.kem) time("encapsulate", [&] { ciphertexts = engine.encapsulate(pairs.keys).ciphertexts; });
  if (suite.kem) time("decapsulate", [&] { engine.decapsulate(secret, ciphertexts); });
  if (suite.bare_map) time("decode --bare", [&] { points = engine.decode_bare(pairs.hidden); });
  if (suite.bare_map) time("encode --bare", [&] { engine.encode_bare(points); });
  if (suite.exchange && suite.exchange->bare) time("derive --bare", [&] { engine.derive_bare(secret, pairs.keys); });
}

Exit run_speed(const Session& session) {
  engine_for(all_suites()[0]);  // which refuses a kernel that cannot run
  const auto kernels = chosen_kernel.empty() ? available_kernels() : std::vector<std::string_view>{chosen_kernel};
  print_row("curve", "kernel", "operation", "items/s");
  for (const Suite& suite : all_suites()) {
    if (session.has(option::curve) && &suite != session.curve().suite) continue;
    for (std::string_view previous; const std::string_view kernel : kernels) {
      Engine engine = checked_engine(suite, kernel);
      // A kernel may leave a curve to the next best.
      if (std::exchange(previous, engine.kernel()) != engine.kernel()) measure(engine);
    }
  }
  return Exit::ok;
}

}  // namespace

Command speed_command() {
  return {.name = "speed",
          .summary = "measure each operation, curve and kernel",
          .usage = "[OPTIONS]",
          .details =
              "Prints items a second on one thread, in batches, without reading or writing. Messages have 32\n"
              "bytes, and all signatures are under one key.",
          .examples = "  ellig speed -c gls254",
          .options = {option::curve.described("measure only this curve"),
                      option::kernel.described("measure only this kernel")},
          .run = run_speed,
          .no_operands = "speed takes only options"};
}

}  // namespace ellig::cli
