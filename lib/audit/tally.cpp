#include "audit/tally.hpp"

#include <algorithm>

namespace ellig::audit {
namespace {

void count_bits(std::vector<uint64_t>& ones, ByteView string) {
  ones.resize(std::max(ones.size(), 8 * string.size()));
  for (size_t bit = 0; bit < 8 * string.size(); ++bit) ones[bit] += (string[bit / 8] >> bit % 8) & 1;
}

void count_coset(Tally& tally, uint8_t coset) {
  ++tally.in_coset.at(coset);
  tally.same_coset_as_previous += tally.hidden_keys > 0 && coset == tally.previous_coset;
  tally.previous_coset = coset;
}

void remember(Tally& tally, const Observation& observation) {
  const auto number = static_cast<uint32_t>(tally.strings);
  tally.keys.add(observation.key, number);
  if (observation.string.size() != tally.suite.hidden.encoded) return;
  for (const Bytes32& half : observation.traits.halves) tally.halves.add(half, number);
}

}  // namespace

std::vector<const Suite*> suites_tried(const Suite& audited) {
  std::vector suites{&audited};
  for (const Suite& other : all_suites()) {
    if (&other != &audited && !other.kem) suites.push_back(&other);
  }
  return suites;
}

Tally::Tally(const Suite& audited, uint32_t limit)
    : suite(audited), plain_keys(suites_tried(audited).size()), in_coset(audited.audit.cosets), repeat_limit(limit) {}

void Tally::add(const Observation& observation) {
  const size_t size = observation.string.size();
  Sums& sums = by_size[size];
  ++strings;
  ++sums.strings;
  count_bits(ones, observation.string);
  for (size_t i = 0; i < plain_keys.size(); ++i) plain_keys[i] += observation.plain_keys.at(i);
  if (!suite.hidden.allow(size)) return;

  for (size_t i = 0; i < trait_count; ++i) sums.traits[i] += observation.traits.counts[i];
  count_coset(*this, observation.traits[Trait::coset]);
  ++hidden_keys;
  if (strings <= repeat_limit) remember(*this, observation);
}

}  // namespace ellig::audit
