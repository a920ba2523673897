#include "engine/host.hpp"

#include <algorithm>
#include <string>

#include "ellig/kernels.hpp"
#include "ellig/suites.hpp"
#include "engine/hashing.hpp"

namespace ellig {
namespace {

// Returns the best kernel that runs here, from this family or a lesser one. A lesser one may be needed because a CPU
// can have the instructions for one kind of field without those for another.
template <class SomeKernel>
const SomeKernel& best_of(std::span<const SomeKernel> kernels, std::string_view family, Calls calls) {
  const std::vector<std::string_view> families = available_kernels();
  const auto allowed = family.empty() ? families.begin() : std::ranges::find(families, family);
  for (const SomeKernel& kernel : kernels) {
    const Backend& backend = kernel.backend;
    if (std::find(allowed, families.end(), backend.family) == families.end() || !backend.runs_here()) continue;
    if (backend.is_for_one_record || calls == Calls::on_batches) return kernel;
  }
  std::string choices;
  for (const std::string_view name : families) choices.append(choices.empty() ? "" : ", ").append(name);
  throw InputError("that kernel does not run on this machine; these do: " + choices);
}

// A test may emulate a kernel whose family does not run here. Its hashes and its curve then use the best family that
// does.
std::string_view running(std::string_view family) {
  return std::ranges::count(available_kernels(), family) > 0 ? family : "";
}

// Lanes are faster on short messages, however many there are. And OpenSSL takes 2 ms to start, which a megabyte repays.
bool are_long_messages(Parts parts, size_t count) {
  constexpr size_t least_total = size_t{1} << 20U;
  constexpr size_t least_average = 4096;
  size_t total = 0;
  for (const Part& part : parts) total += part.total_size(count);
  return total > least_total && total / count > least_average;
}

}  // namespace

Host::Path::Path(const Suite& suite, const Kernel& its_kernel, Calls calls) : kernel(its_kernel) {
  const std::string_view family = running(kernel.backend.family);
  hash = best_of(hash_kernels(), family, calls).hash;
  if (suite.kem && suite.kem->hybrid)
    curve = best_of(suite_named(suite.kem->hybrid->curve)->kernels, family, calls).operations;
}

Host::Host(const Suite& its_suite, std::string_view family, Random random, EngineHooks hooks)
    : Host(its_suite, best_of(its_suite.kernels, family, Calls::on_batches), source_of(std::move(random))) {
  one_record_.kernel = best_of(suite.kernels, family, Calls::on_one_record);
  hooks_ = std::move(hooks);
}

Host::Host(const Suite& its_suite, const Kernel& only, ByteSource random)
    : suite(its_suite),
      batch_(suite, only, Calls::on_batches),
      one_record_(suite, only, Calls::on_one_record),
      random_(std::move(random)) {}

Host::~Host() {
  wipe(&secret_, sizeof secret_);
  wipe(&expanded_, sizeof expanded_);
}

const Operations& Host::on(Operation operation, size_t count) {
  count_ = count;
  Path& path = path_for(count);
  auto is_used = path.used[static_cast<size_t>(operation)];
  if (!is_used && count > 0 && hooks_.before_first_use) {
    hooks_.before_first_use(suite, path.kernel, operation, count == 1 ? Calls::on_one_record : Calls::on_batches);
    is_used = true;
  }
  return *path.kernel.operations;
}

// A hybrid calls its curve, so their needs add up.
size_t Host::stack_bytes(size_t records) {
  const Path& path = path_for(records);
  return path.kernel.operations->stack_bytes + (path.curve != nullptr ? path.curve->stack_bytes : 0);
}

void Host::check(const Hashing& hashing) const {
  if (hashing.tag && hashing.tag->empty()) throw InputError("the domain separation tag must not be empty");
  require(!hashing.hash || std::ranges::count(required(suite.hashing).hashes, *hashing.hash) > 0,
          "this curve does not offer that hash");
}

void Host::hash(Hash hash, std::initializer_list<Part> parts, const ColumnOut& digests) {
  if (hooks_.start_long_hash == nullptr || !are_long_messages(parts, digests.count))
    return path_for(digests.count).hash(hash, parts, digests);
  for (size_t i = 0; i < digests.count; ++i) {
    const auto stream = hooks_.start_long_hash(hash);
    for (const Part& part : parts) stream->update(part[i]);
    stream->finish(digests[i]);
  }
}

uint64_t* Host::comb_memory(size_t words) {
  if (count_ < comb_threshold) return nullptr;
  comb_.resize(words);
  return comb_.data();
}

void* Host::sum_memory(size_t bytes) {
  if (sum_.size() * sizeof(Line) < bytes) {
    sum_ = std::vector<Line>();  // so that the old and the new are not both held
    sum_.resize(bytes / sizeof(Line) + 1);
  }
  return sum_.data();
}

}  // namespace ellig
