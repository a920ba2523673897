#include "audit/tally.hpp"

#include <algorithm>

#include "audit/lattice.hpp"

namespace ellig::audit {
namespace {

std::vector<Tally::PlainKeys> curves_to_try(const Subject& subject) {
  std::vector<Tally::PlainKeys> curves;
  for (const Suite& curve : all_suites()) {
    if (curve.kem || subject.is_searched) continue;
    if (subject.place && subject.place->size != curve.audit.plain_size) continue;
    curves.insert(&curve == subject.suite ? curves.begin() : curves.end(), {&curve});
  }
  return curves;
}

std::vector<NumberedString> parts_at(const std::optional<KeyPlace>& place, Strings strings) {
  if (!place) return {strings.begin(), strings.end()};
  std::vector<NumberedString> parts;
  for (const auto& [bytes, number] : strings) {
    if (place->offset + place->size <= bytes.size())
      parts.push_back({bytes.subspan(place->offset, place->size), number});
  }
  return parts;
}

void add_each(std::vector<uint64_t>& sums, const auto& terms) {
  sums.resize(std::max(sums.size(), terms.size()));
  for (size_t i = 0; i < terms.size(); ++i) sums[i] += terms[i];
}

void count_bits(std::vector<uint64_t>& ones, ByteView string) {
  ones.resize(std::max(ones.size(), 8 * string.size()));
  uint64_t* sum = ones.data();
  for (const uint64_t byte : string) {
    for (unsigned bit = 0; bit < 8; ++bit) *sum++ += byte >> bit & 1;
  }
}

void count_lattice(Tally& tally, const NumberedString& string, Engines& engines) {
  const std::optional<Kem>& kem = tally.suite().kem;
  if (kem && string.bytes.size() == kem->hidden_ciphertext_size) {
    const Suite& lattice = kem->hybrid ? *suite_named(kem->hybrid->lattice) : tally.suite();
    count_digits(string.bytes, *kem, engines[lattice], tally.digits);
  }
  if (!tally.has_polynomials() || string.bytes.size() < polynomial_bytes) return;
  add_each(tally.by_size[string.bytes.size()].lattice, count_in_bytes(string.bytes));
  if (string.number > tally.subject.repeat_limit) return;
  for (const ByteView seed : possible_seeds(string.bytes)) tally.seeds.add(seed, string.number);
}

void count_hidden_key(Tally& tally, const NumberedString& string, ByteView key, const Traits& traits) {
  Tally::Sums& sums = tally.by_size[string.bytes.size()];
  for (size_t i = 0; i < trait_count; ++i) sums.traits[i] += traits.counts[i];

  const uint8_t coset = traits[Trait::coset];
  ++tally.in_coset.at(coset);
  if (tally.hidden_keys++ == 0) {
    tally.first_coset = coset;
  } else if (coset == tally.last_coset) {
    ++tally.same_coset_as_previous;
  }
  tally.last_coset = coset;

  if (string.number > tally.subject.repeat_limit) return;
  tally.keys.add(key, string.number);
  if (tally.suite().kem || string.bytes.size() != tally.suite().hidden.encoded) return;
  for (const Bytes32& half : traits.halves) tally.halves.add(half, string.number);
}

// The engine takes one size at a time, but one test compares neighbours, so the results are counted in input order.
void count_hidden_keys(Tally& tally, Strings strings, Engines& engines) {
  struct Batch {
    HiddenKeys strings;
    Inspection results{};
    size_t counted = 0;
  };
  std::map<size_t, Batch> batches;
  for (const auto& [bytes, number] : strings) {
    if (!tally.suite().hidden.allow(bytes.size())) continue;
    batches.try_emplace(bytes.size(), Batch{HiddenKeys(bytes.size())}).first->second.strings.push_back(bytes);
  }
  for (auto& [size, batch] : batches) batch.results = engines[tally.suite()].inspect(batch.strings);
  for (const NumberedString& string : strings) {
    if (!batches.contains(string.bytes.size())) continue;
    Batch& batch = batches.at(string.bytes.size());
    const size_t i = batch.counted++;
    count_hidden_key(tally, string, batch.results.keys[i], batch.results.traits[i]);
  }
}

}  // namespace

Tally::Tally(const Subject& its_subject)
    : subject(its_subject), plain_keys(curves_to_try(subject)), in_coset(suite().audit.cosets) {}

uint64_t Tally::strings_with_bit(size_t bit) const {
  uint64_t long_enough = 0;
  for (const auto& [size, sums] : by_size) long_enough += bit < 8 * size ? sums.strings : 0;
  return long_enough;
}

// The tests that this allows find polynomials at any offset, so a place need not repeat them.
bool Tally::has_polynomials() const { return !subject.place && ones.size() >= 8 * polynomial_bytes; }

void Tally::count(Strings whole_strings, Engines& engines) {
  const std::vector<NumberedString> parts = parts_at(subject.place, whole_strings);
  for (const NumberedString& part : parts) {
    ++strings;
    ++by_size[part.bytes.size()].strings;
    count_bits(ones, part.bytes);
    count_lattice(*this, part, engines);
  }
  count_hidden_keys(*this, parts, engines);
}

void Tally::count_plain_keys(Strings whole_strings, Engines& engines) {
  const std::vector<NumberedString> tested = parts_at(subject.place, whole_strings);
  for (auto& [curve, valid, tried] : plain_keys) {
    const size_t size = curve->audit.plain_size;
    std::vector<uint8_t> parts;
    for (const auto& [bytes, number] : tested) {
      const ByteView whole_parts = bytes.subspan(bytes.size() % size);
      parts.insert(parts.end(), whole_parts.begin(), whole_parts.end());
    }
    const Statuses statuses = engines[*curve].check_plain(parts);
    auto status = statuses.begin();
    for (const auto& [bytes, number] : tested) {
      tried.resize(std::max(tried.size(), bytes.size() / size));
      valid.resize(tried.size());
      for (size_t part = bytes.size() / size; part-- > 0; ++status) {
        ++tried[part];
        valid[part] += *status == Status::ok ? 1U : 0U;
      }
    }
  }
}

void Tally::append(const Tally& later) {
  strings += later.strings;
  for (const auto& [size, terms] : later.by_size) {
    Sums& sums = by_size[size];
    sums.strings += terms.strings;
    for (size_t i = 0; i < trait_count; ++i) sums.traits[i] += terms.traits[i];
    add_each(sums.lattice, terms.lattice);
  }
  add_each(ones, later.ones);
  for (size_t i = 0; i < plain_keys.size(); ++i) {
    add_each(plain_keys[i].valid, later.plain_keys[i].valid);
    add_each(plain_keys[i].tried, later.plain_keys[i].tried);
  }
  add_each(digits, later.digits);
  keys.append(later.keys);
  halves.append(later.halves);
  seeds.append(later.seeds);

  if (later.hidden_keys == 0) return;
  if (hidden_keys == 0) first_coset = later.first_coset;
  if (hidden_keys > 0 && last_coset == later.first_coset) ++same_coset_as_previous;
  same_coset_as_previous += later.same_coset_as_previous;
  last_coset = later.last_coset;
  add_each(in_coset, later.in_coset);
  hidden_keys += later.hidden_keys;
}

}  // namespace ellig::audit
