#include <algorithm>
#include <chrono>
#include <functional>

#include "commands/commands.hpp"
#include "ellig/kernels.hpp"
#include "session.hpp"

namespace ellig::cli {
namespace {

using Clock = std::chrono::steady_clock;

constexpr size_t batch = 1024;
constexpr std::chrono::milliseconds least_time{40};

struct Benchmark {
  std::string_view name;
  std::function<void()> run;
};

// Items a second, by the best of a few runs.
uint64_t rate_of(const Benchmark& benchmark) {
  const Clock::time_point start = Clock::now();
  std::chrono::duration<double> best = std::chrono::hours(1);
  for (Clock::time_point before = start; before - start < least_time;) {
    benchmark.run();
    const Clock::time_point after = Clock::now();
    best = std::min<decltype(best)>(best, after - std::exchange(before, after));
  }
  return static_cast<uint64_t>(batch / best.count());
}

std::string row(std::string_view curve, std::string_view kernel, std::string_view operation, std::string_view rate) {
  const auto gap = [](std::string_view text, size_t width) {
    return std::string(width - std::min(text.size(), width - 1), ' ');
  };
  return concat(
      {curve, gap(curve, 12), kernel, gap(kernel, 22), operation, gap(operation, 18), gap(rate, 12), rate, "\n"});
}

void measure(Engine engine, Output& output) {
  const Curve curve = engine.curve();
  SecretVector<Bytes32> secrets(batch);
  std::vector<Bytes32> keys(batch), points(batch), out(batch);
  std::vector<Bytes64> encoded(batch);
  std::vector<uint8_t> hidden(batch * fresh_hidden_key_size(curve)), signatures(batch * signature_size(curve));
  std::vector<Status> statuses(batch);
  const std::vector<ByteView> items(keys.begin(), keys.end());
  const Messages messages{items};
  const Prehash prehash = default_prehash(curve);
  const size_t size = fresh_hidden_key_size(curve);

  // Each works on what those before it have made.
  std::vector<Benchmark> benchmarks{
      {"keygen", [&] { engine.keygen(secrets, keys, hidden); }},
      {"pubkey", [&] { engine.pubkey(secrets, out, statuses); }},
      {"encode", [&] { engine.encode(keys, encoded, statuses); }},
      {"decode", [&] { engine.decode(hidden, size, out); }},
      {"hash-to-curve", [&] { engine.hash_to_curve(messages, {}, out); }},
      {"sign", [&] { engine.sign(secrets[0], messages, prehash, signatures); }},
      {"verify",
       [&] {
         engine.verify({keys.data(), 1}, signatures, messages, prehash, statuses);
       }},
      {"derive", [&] { engine.derive(secrets[0], keys, out, statuses); }},
  };
  if (curve != Curve::gls254) {
    benchmarks.push_back({"decode --bare", [&] { engine.decode_bare(hidden, size, points); }});
    benchmarks.push_back({"encode --bare", [&] { engine.encode_bare(points, out, statuses); }});
  }
  for (const Benchmark& benchmark : benchmarks) {
    output.write(row(name(curve), engine.kernel(), benchmark.name, std::to_string(rate_of(benchmark))));
  }
}

Exit run(Session& session) {
  const std::string chosen_kernel = session.kernel();
  std::vector<Engine> engines;
  for (const Curve curve : all_curves) {
    if (session.curve_is_named() && curve != session.curve()) continue;
    for (const auto kernel :
         chosen_kernel.empty() ? available_kernels() : std::vector<std::string_view>{chosen_kernel}) {
      Engine engine(curve, kernel);
      // A kernel may leave a curve to the next best.
      if (engines.empty() || engines.back().curve() != curve || engines.back().kernel() != engine.kernel()) {
        engines.push_back(std::move(engine));
      }
    }
  }
  Output output;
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
          .options = {option::described(option::curve, "measure only this curve"),
                      option::described(option::kernel, "measure only this kernel")},
          .most_operands = 0,
          .run = run};
}

}  // namespace ellig::cli
