#include <algorithm>
#include <chrono>
#include <functional>

#include "ellig/kernels.hpp"
#include "io/destination.hpp"
#include "session.hpp"

namespace ellig::cli {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds least_time{40};

struct Benchmark {
  std::string_view name;
  std::function<void()> run;
};

// Items a second, by the best of a few runs.
uint64_t rate_of(const Benchmark& benchmark, size_t count) {
  const Clock::time_point start = Clock::now();
  std::chrono::duration<double> best = std::chrono::hours(1);
  for (Clock::time_point before = start; before - start < least_time;) {
    benchmark.run();
    const Clock::time_point after = Clock::now();
    best = std::min<decltype(best)>(best, after - std::exchange(before, after));
  }
  return static_cast<uint64_t>(static_cast<double>(count) / best.count());
}

std::string row(std::string_view curve, std::string_view kernel, std::string_view operation, std::string_view rate) {
  return concat({padded(curve, 12), padded(kernel, 22), padded(operation, 30 - rate.size()), rate, "\n"});
}

void measure(Engine engine, Destination& output) {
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

  // Each works on what those before it have made.
  std::vector<Benchmark> benchmarks{
      {"keygen", [&] { engine.keygen(count); }},
      {"pubkey", [&] { engine.pubkey(pairs.secrets); }},
      {"encode", [&] { engine.encode(pairs.keys); }},
      {"decode", [&] { engine.decode(pairs.hidden); }},
  };
  if (suite.hashing) benchmarks.push_back({"hash-to-curve", [&] { engine.hash_to_curve(messages); }});
  if (suite.signature) {
    benchmarks.push_back({"sign", [&] { signatures = engine.sign(secret, messages, signing); }});
    benchmarks.push_back({"verify", [&] { engine.verify(signer, signatures, messages, signing); }});
  }
  if (suite.exchange) benchmarks.push_back({"derive", [&] { engine.derive(secret, pairs.keys); }});
  if (suite.kem) {
    benchmarks.push_back({"encapsulate", [&] { ciphertexts = engine.encapsulate(pairs.keys).ciphertexts; }});
    benchmarks.push_back({"decapsulate", [&] { engine.decapsulate(secret, ciphertexts); }});
  }
  if (suite.bare_map) {
    benchmarks.push_back({"decode --bare", [&] { points = engine.decode_bare(pairs.hidden); }});
    benchmarks.push_back({"encode --bare", [&] { engine.encode_bare(points); }});
  }
  if (suite.exchange && suite.exchange->bare)
    benchmarks.push_back({"derive --bare", [&] { engine.derive_bare(secret, pairs.keys); }});
  for (const Benchmark& benchmark : benchmarks) {
    output.write(row(suite.name, engine.kernel(), benchmark.name, std::to_string(rate_of(benchmark, count))));
  }
}

Exit run_speed(const Session& session) {
  std::vector<Engine> engines;
  for (const Suite& suite : all_suites()) {
    if (session.has(option::curve) && &suite != session.curve().suite) continue;
    for (const auto kernel :
         chosen_kernel.empty() ? available_kernels() : std::vector<std::string_view>{chosen_kernel}) {
      Engine engine = checked_engine(suite, kernel);
      // A kernel may leave a curve to the next best.
      if (engines.empty() || &engines.back().suite() != &suite || engines.back().kernel() != engine.kernel()) {
        engines.push_back(std::move(engine));
      }
    }
  }
  Destination output;
  output.write(row("curve", "kernel", "operation", "items/s"));
  for (Engine& engine : engines) measure(std::move(engine), output);
  output.commit();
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
