// From strings to what an observer can compute from each.
#include <algorithm>
#include <set>

#include "audit/lattice.hpp"
#include "audit/tally.hpp"
#include "ellig/engines.hpp"

namespace ellig {
namespace {

// The parts end with the string, so that a key's prefix is passed over.
void count_plain_keys(Engine& engine, std::span<Observation> observations) {
  const size_t part_size = engine.suite().audit.plain_size;
  std::vector<uint8_t> parts;
  for (const Observation& observation : observations) {
    const ByteView whole_parts = ByteView(observation.string).subspan(observation.string.size() % part_size);
    parts.insert(parts.end(), whole_parts.begin(), whole_parts.end());
  }
  const Statuses verdicts = engine.check_plain(parts);
  for (size_t i = 0; i < observations.size(); ++i) {
    const size_t each = verdicts.size() / observations.size();
    const auto own = std::span(verdicts).subspan(i * each, each);
    observations[i].plain_keys.push_back(static_cast<uint8_t>(std::count(own.begin(), own.end(), Status::ok)));
  }
}

}  // namespace

std::vector<size_t> audited_sizes(const Suite& suite) {
  if (suite.kem) {
    const std::set sizes{suite.keys.standard, suite.hidden.encoded, suite.kem->ciphertext_size,
                         suite.kem->hidden_ciphertext_size};
    return {sizes.begin(), sizes.end()};
  }
  const size_t longest = suite.hidden.encoded;
  const std::set sizes{suite.hidden.representative.value_or(longest), suite.audit.plain_size, suite.keys.standard,
                       longest};
  return {sizes.begin(), sizes.upper_bound(longest)};
}

Examiner::Examiner(const Suite& suite, std::string_view kernel) : own_(checked_engine(suite, kernel)) {
  if (suite.kem)
    lattice_ = checked_engine(suite.kem->hybrid ? *suite_named(suite.kem->hybrid->lattice) : suite, kernel);
  for (const Suite* each : audit::curves_tried(suite)) curves_.push_back(checked_engine(*each, kernel));
}

std::vector<Observation> Examiner::examine(const HiddenKeys& strings) {
  std::vector<Observation> observations(strings.count());
  for (size_t i = 0; i < strings.count(); ++i) {
    observations[i].string.assign(strings[i].begin(), strings[i].end());
    observations[i].plain_keys.reserve(curves_.size());
    if (strings.record_size() >= audit::polynomial_bytes)
      audit::count_in_bytes(strings[i], observations[i].lattice_counts);
    if (const auto& kem = own_.suite().kem; lattice_ && kem && strings.record_size() == kem->hidden_ciphertext_size)
      audit::count_in_digits(strings[i], *kem, *lattice_, observations[i].lattice_counts);
  }
  for (Engine& engine : curves_) count_plain_keys(engine, observations);

  if (own_.suite().hidden.allow(strings.record_size())) {
    const Inspection seen = own_.inspect(strings);
    for (size_t i = 0; i < strings.count(); ++i) {
      observations[i].key.assign(seen.keys[i].begin(), seen.keys[i].end());
      observations[i].traits = seen.traits[i];
    }
  }
  return observations;
}

}  // namespace ellig
