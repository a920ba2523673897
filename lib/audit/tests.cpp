// The tests that every suite gets, and those of its own plan. Q is a string's bare point, and h the cofactor.
#include "audit/tests.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "audit/lattice.hpp"

namespace ellig::audit {
namespace {

constexpr double half = 0.5;
constexpr double always = 1;

// The sample size is that of the first count.
Test lattice_test(const Tally& tally, std::string_view fault, Side side) {
  Test test{mistake_named(fault), {}, side, {0, always}, 0};
  for (const auto& [size, sums] : tally.by_size) {
    const std::vector<LatticeCount> counts = lattice_counts(tally.suite, size);
    if (std::ranges::count(counts, fault, &LatticeCount::fault) > 0) test.strings += sums.strings;
    for (size_t i = 0; i < counts.size(); ++i) {
      const auto& [its_fault, what, trials, chance, faulty_chance] = counts[i];
      if (its_fault != fault) continue;
      if (test.counts.empty()) test.effect = {chance, faulty_chance, trials};
      test.counts.push_back({what, sums.lattice.at(i), {sums.strings * trials, chance}});
    }
  }
  return test;
}

// The sample size is for the suite whose keys random bytes most often resemble, and for a string in which only the
// first part is a key, as in x ‖ y.
Test plain_keys(const Tally& tally) {
  Test test = lattice_test(tally, "plain-keys", Side::too_many);
  test.strings = tally.strings;
  test.shows_first_count = true;
  const std::vector<const Suite*> suites = curves_tried(tally.suite);
  for (size_t i = 0; i < suites.size(); ++i) {
    const AuditPlan& plan = suites[i]->audit;
    uint64_t parts = 0;
    for (const auto& [size, sums] : tally.by_size) parts += size / plan.plain_size * sums.strings;
    if (parts == 0) continue;
    const std::string whose = suites[i] == &tally.suite ? "" : std::string(suites[i]->name) + " ";
    test.counts.push_back({"valid " + whose + "keys as they stand", tally.plain_keys[i], {parts, plan.plain_chance}});

    if (tally.has_polynomials() || plan.plain_chance <= test.effect.chance) continue;
    const auto each = static_cast<unsigned>(tally.ones.size() / 8 / plan.plain_size);
    test.effect = {plan.plain_chance, (1 + (each - 1) * plan.plain_chance) / each, each};
  }
  return test;
}

Test no_low_order_point(const Tally& tally) {
  const double chance = 1.0 / tally.suite.audit.cosets;
  const Count count{"Q in the subgroup", tally.in_coset[0], {tally.hidden_keys, chance}};
  return {mistake_named("no-low-order-point"), {count}, Side::too_many, {chance, always}, tally.hidden_keys};
}

Count count_of_cosets(const Tally& tally, unsigned set) {
  const unsigned h = tally.suite.audit.cosets;
  Count count{"Q in coset", 0, {tally.hidden_keys, std::popcount(set) / static_cast<double>(h)}};
  char separator = ' ';
  for (unsigned coset = 0; coset < h; ++coset) {
    if ((set >> coset & 1) == 0) continue;
    count.hits += tally.in_coset[coset];
    count.what += std::exchange(separator, ',') + std::to_string(coset);
  }
  return count;
}

// The tail of χ² is only a limit, and too thin for small samples. The count in any set of cosets is exactly binomial,
// and the most overfull set is about as telling. The sample size is for a mistake that puts ¾ of the points in half
// the cosets.
Test uneven_low_order_point(const Tally& tally) {
  const unsigned h = tally.suite.audit.cosets;
  const unsigned lower_half = (1U << h / 2) - 1;
  const Count first = count_of_cosets(tally, lower_half);
  Test test{mistake_named("uneven-low-order-point"), {first}, Side::too_many, {half, 0.75}, tally.hidden_keys};
  for (unsigned set = 1; set < (1U << h) - 1; ++set) {
    if (set != lower_half) test.counts.push_back(count_of_cosets(tally, set));
  }
  return test;
}

// The differences between successive uniform cosets are uniform and independent, though the pairs overlap.
Test shared_low_order_point(const Tally& tally) {
  const double chance = 1.0 / tally.suite.audit.cosets;
  const Count count{"same coset as the last Q", tally.same_coset_as_previous, {tally.hidden_keys - 1, chance}};
  const Effect effect{.chance = chance, .faulty_chance = always, .strings_without_trials = 1};
  return {mistake_named("shared-low-order-point"), {count}, Side::either, effect, tally.hidden_keys};
}

// Over the strings that a planned test applies to.
Tally::Sums sums_for(const Tally& tally, const TraitTest& plan) {
  Tally::Sums total;
  for (const auto& [size, sums] : tally.by_size) {
    if (plan.string_size == 0 ? !tally.suite.hidden.allow(size) : size != plan.string_size) continue;
    total.strings += sums.strings;
    for (size_t i = 0; i < trait_count; ++i) total.traits[i] += sums.traits[i];
  }
  return total;
}

Test planned_test(const Tally& tally, const TraitTest& plan) {
  const auto [strings, traits, lattice] = sums_for(tally, plan);
  Test test{mistake_named(plan.fault), {}, plan.side, {plan.chance, plan.faulty_chance, plan.trials}, strings};
  for (const auto& [trait, what] : plan.counts) {
    if (what.empty()) continue;
    test.counts.push_back(
        {std::string(what), traits[static_cast<size_t>(trait)], {strings * plan.trials, plan.chance}});
  }
  return test;
}

}  // namespace

BitKind kind_of_bit(const Tally& tally, size_t bit) {
  if (tally.has_polynomials()) {
    const size_t place = bit / 8 % polynomial_bytes;
    const bool is_in_polynomial = 8 * (bit / 8 - place + polynomial_bytes) <= tally.ones.size();
    return is_in_polynomial && (place == 0 || place == polynomial_bytes - 1) ? BitKind::top : BitKind::element;
  }
  return (tally.suite.audit.padding_bits[bit / 8 % 32] >> bit % 8 & 1) != 0 ? BitKind::padding : BitKind::element;
}

Count count_of_bit(const Tally& tally, size_t bit) {
  uint64_t strings = 0;
  for (const auto& [size, sums] : tally.by_size) strings += bit < 8 * size ? sums.strings : 0;
  return {"ones in bit " + std::to_string(bit), tally.ones[bit], {strings, half}};
}

Test bit_test(const Tally& tally, BitKind kind) {
  constexpr std::array ids{"biased-bits", "constant-padding", "fixed-top-bits"};
  const Mistake& mistake = mistake_named(ids.at(static_cast<size_t>(kind)));
  Test test{mistake, {}, Side::either, {half, always}, tally.strings};
  for (size_t bit = 0; bit < tally.ones.size(); ++bit) {
    if (kind_of_bit(tally, bit) == kind) test.counts.push_back(count_of_bit(tally, bit));
  }
  return test;
}

std::vector<Test> counting_tests(const Tally& tally) {
  std::vector<Test> tests{plain_keys(tally), bit_test(tally, BitKind::padding), bit_test(tally, BitKind::element)};
  if (tally.suite.audit.cosets > 1 && tally.hidden_keys > 0) {
    tests.insert(tests.end(),
                 {no_low_order_point(tally), uneven_low_order_point(tally), shared_low_order_point(tally)});
  }
  for (const TraitTest& plan : tally.suite.audit.tests) tests.push_back(planned_test(tally, plan));
  tests.insert(tests.end(), {lattice_test(tally, "plain-ciphertexts", Side::too_many),
                             lattice_test(tally, "no-multiple", Side::too_many), bit_test(tally, BitKind::top),
                             lattice_test(tally, "decompressed", Side::too_many),
                             lattice_test(tally, "last-preimage", Side::too_few)});
  std::erase_if(tests, [](const Test& test) { return test.strings == 0 || test.counts.empty(); });
  return tests;
}

}  // namespace ellig::audit
