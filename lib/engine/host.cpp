#include "engine/host.hpp"

#include <algorithm>
#include <string>

#include "ellig/kernels.hpp"
#include "ellig/suites.hpp"
#include "engine/bulk.hpp"
#include "engine/hashing.hpp"
#include "self_test/first_use.hpp"

namespace ellig {
namespace {

// The best that runs here, from this family down: a CPU can have one field's instructions without the other's.
template <class SomeKernel>
const SomeKernel& best_of(std::span<const SomeKernel> kernels, std::string_view family, bool one_record) {
  const std::vector<std::string_view> families = available_kernels();
  const auto allowed = family.empty() ? families.begin() : std::ranges::find(families, family);
  for (const SomeKernel& kernel : kernels) {
    const Backend& backend = kernel.backend;
    if (std::find(allowed, families.end(), backend.family) == families.end() || !backend.runs_here()) continue;
    if (backend.is_for_one_record || !one_record) return kernel;
  }
  std::string choices;
  for (const std::string_view name : families) choices.append(choices.empty() ? "" : ", ").append(name);
  throw InputError("that kernel does not run on this machine; these do: " + choices);
}

// A kernel that a test emulates may be of a family that does not run here. What it calls on is then the best that does.
std::string_view running(std::string_view family) {
  return std::ranges::count(available_kernels(), family) > 0 ? family : "";
}

bool is_bulk(Parts parts, size_t count) {
  size_t total = 0;
  for (const Part& part : parts) total += part.total_size(count);
  return repays_openssl(Bulk::hashes, total) && total / count > longest_message_for_lanes;
}

}  // namespace

const Operations& operations_of(std::string_view suite, std::string_view family, size_t records) {
  return *best_of(suite_named(suite)->kernels, running(family), records == 1).operations;
}

Host::Host(const Suite& its_suite, std::string_view family, Random its_random)
    : Host(its_suite, best_of(its_suite.kernels, family, false), std::move(its_random)) {
  one_record_ = best_of(suite.kernels, family, true);
  untested_in_batch_.set();
  untested_on_one_record_.set();
}

Host::Host(const Suite& its_suite, const Kernel& only, Random its_random)
    : suite(its_suite), batch_(only), one_record_(only), random_(std::move(its_random)) {
  const std::string_view family = running(only.backend.family);
  batch_hash_ = best_of(hash_kernels(), family, false).hash;
  one_record_hash_ = best_of(hash_kernels(), family, true).hash;
}

Host::~Host() {
  wipe(&secret_, sizeof secret_);
  wipe(&expanded_, sizeof expanded_);
}

const Operations& Host::on(Operation operation, size_t count) {
  count_ = count;
  const Kernel& kernel = count == 1 ? one_record_ : batch_;
  auto is_untested = (count == 1 ? untested_on_one_record_ : untested_in_batch_)[static_cast<size_t>(operation)];
  if (is_untested && count > 0) {
    require_right(suite, kernel, operation, count == 1 ? Calls::on_one_record : Calls::on_batches);
    is_untested = false;
  }
  return *kernel.operations;
}

// A hybrid's curve runs below its own frames.
size_t Host::stack_bytes(const Operations& operations, size_t count) const {
  const size_t own = operations.stack_bytes;
  if (!suite.kem || !suite.kem->hybrid) return own;
  return own + operations_of(suite.kem->hybrid->curve, backend().family, count).stack_bytes;
}

void Host::check(const Hashing& hashing) const {
  if (hashing.tag && hashing.tag->empty()) throw InputError("the domain separation tag must not be empty");
  require(!hashing.hash || std::ranges::count(required(suite.hashing).hashes, *hashing.hash) > 0,
          "this curve does not offer that hash");
}

void Host::hash(Hash hash, std::initializer_list<Part> parts, const ColumnOut& digests) {
  if (!is_bulk(parts, digests.count))
    return (digests.count == 1 ? one_record_hash_ : batch_hash_)(hash, parts, digests);
  for (size_t i = 0; i < digests.count; ++i) {
    const auto stream = StreamingHash::of(hash);
    for (const Part& part : parts) stream->update(part[i]);
    stream->finish(digests[i]);
  }
}

uint64_t* Host::comb_memory(size_t words) {
  if (count_ < comb_threshold) return nullptr;
  comb_.resize(words);
  return comb_.data();
}

}  // namespace ellig
