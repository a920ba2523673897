#include "audit/tally.hpp"

namespace ellig::audit {
namespace {

void count_any(Tally& tally, ByteView string, const Traits& traits) {
  for (size_t bit = 0; bit < 8 * string.size(); ++bit) tally.ones[bit] += (string[bit / 8] >> bit % 8) & 1;
  ++tally.in_coset.at(traits.coset);
  tally.same_coset_as_previous += tally.strings() > 0 && traits.coset == tally.previous_coset;
  tally.previous_coset = traits.coset;
  tally.roots_as_computed += traits.root_as_computed;
  tally.projected_odd_v += traits.projected_odd_v;
}

void count_single(Tally& tally, const Traits& traits) {
  ++tally.singles;
  tally.odd_v += traits.odd_v;
  tally.encodable_shifts += traits.encodable_shifts;
  for (size_t step = 0; step < traits.encodable_behind.size(); ++step) {
    tally.encodable_neighbours[step] += traits.encodable_neighbours[step];
    tally.encodable_behind[step] += traits.encodable_behind[step];
  }
}

void count_squared(Tally& tally, const Traits& traits) {
  ++tally.squared;
  tally.lone_second_preimages += traits.second_preimages == 1;
}

Bytes32 without_padding(Curve curve, Bytes32 representative) {
  const Bytes32 padding = padding_bits(curve);
  for (size_t i = 0; i < padding.size(); ++i) representative[i] &= static_cast<uint8_t>(~padding[i]);
  return representative;
}

void remember(Tally& tally, ByteView string, const Traits& traits) {
  const auto number = static_cast<uint32_t>(tally.strings());
  tally.keys.add(traits.key, number);
  if (string.size() == 32) return;
  for (const Bytes32& half : as_records<32>(string)) tally.halves.add(without_padding(tally.curve, half), number);
}

}  // namespace

void Tally::add(const Specimen& specimen) {
  plain_keys += specimen.plain_keys;
  count_any(*this, specimen.string(), specimen.traits);
  (specimen.size == 32 ? count_single : count_squared)(*this, specimen.traits);
  if (strings() <= repeat_limit) remember(*this, specimen.string(), specimen.traits);
}

}  // namespace ellig::audit
