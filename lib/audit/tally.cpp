#include "audit/tally.hpp"

#include <algorithm>

#include "audit/lattice.hpp"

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
  if (tally.suite.kem || observation.string.size() != tally.suite.hidden.encoded) return;
  for (const Bytes32& half : observation.traits.halves) tally.halves.add(half, number);
}

void count_lattice(Tally& tally, Tally::Sums& sums, const Observation& observation) {
  sums.lattice.resize(observation.lattice_counts.size());
  for (size_t i = 0; i < sums.lattice.size(); ++i) sums.lattice[i] += observation.lattice_counts[i];
  if (tally.strings > tally.repeat_limit) return;
  for (const ByteView seed : possible_seeds(observation.string))
    tally.seeds.add(seed, static_cast<uint32_t>(tally.strings));
}

}  // namespace

std::vector<const Suite*> curves_tried(const Suite& audited) {
  std::vector<const Suite*> suites;
  if (!audited.kem) suites.push_back(&audited);
  for (const Suite& other : all_suites()) {
    if (&other != &audited && !other.kem) suites.push_back(&other);
  }
  return suites;
}

Tally::Tally(const Suite& audited, uint32_t limit)
    : suite(audited), plain_keys(curves_tried(audited).size()), in_coset(audited.audit.cosets), repeat_limit(limit) {}

bool Tally::has_polynomials() const { return ones.size() >= 8 * polynomial_bytes; }

void Tally::add(const Observation& observation) {
  const size_t size = observation.string.size();
  Sums& sums = by_size[size];
  ++strings;
  ++sums.strings;
  count_bits(ones, observation.string);
  for (size_t i = 0; i < plain_keys.size(); ++i) plain_keys[i] += observation.plain_keys.at(i);
  if (size >= polynomial_bytes) count_lattice(*this, sums, observation);
  if (!suite.hidden.allow(size)) return;

  for (size_t i = 0; i < trait_count; ++i) sums.traits[i] += observation.traits.counts[i];
  count_coset(*this, observation.traits[Trait::coset]);
  ++hidden_keys;
  if (strings <= repeat_limit) remember(*this, observation);
}

}  // namespace ellig::audit
