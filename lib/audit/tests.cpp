// The tests that every suite gets, and those of its own plan. Q is a string's bare point, and h the cofactor.
#include "audit/tests.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <utility>

#include "audit/lattice.hpp"

namespace ellig::audit {
namespace {

constexpr double half = 0.5;
constexpr double always = 1;

Test repeat_test(std::string_view id, RepeatFinder& finder, unsigned values_per_string) {
  const Repeats repeats = finder.find();
  Count count{"repeats", repeats.count, {repeats.values, repeats.chance_for_each()}};
  if (repeats.count > 0) {
    count.what +=
        ", as in strings " + std::to_string(repeats.first_string) + " and " + std::to_string(repeats.second_string);
  }
  const Effect effect{.chance = count.if_random.chance, .faulty_chance = always, .strings_without_trials = 1};
  return {&mistake_named(id), Family::repeats, {count}, Side::too_many, effect, repeats.values / values_per_string};
}

// A test of ML-KEM that reads the strings' bytes. Its first count decides how many strings it needs.
Test lattice_test(const Tally& tally, std::string_view id) {
  Test test{&mistake_named(id), Family::lattice, {}, Side::too_many, {0, always}, 0};
  for (const auto& [size, sums] : tally.by_size) {
    if (sums.lattice.empty()) continue;
    test.strings += sums.strings;
    const std::vector<LatticeCount> counts = lattice_counts(size);
    for (size_t i = 0; i < counts.size(); ++i) {
      const auto& [fault, what, trials, chance, faulty_chance] = counts[i];
      if (fault != id) continue;
      if (test.counts.empty()) test.effect = {chance, faulty_chance, trials};
      test.counts.push_back({what, sums.lattice.at(i), {sums.strings * trials, chance}});
    }
  }
  return test;
}

// The number of strings needed is for the curve whose keys random bytes most often resemble, and for a string in which
// only the first part is a key, as in x ‖ y.
Test plain_key_test(const Tally& tally) {
  Test test = lattice_test(tally, "plain-keys");
  test.family = Family::plain_keys;
  test.strings = tally.strings;
  for (const auto& [curve, valid, tried] : tally.plain_keys) {
    if (tried.empty()) continue;
    const double chance = curve->audit.plain_chance;
    const std::string whose = curve == &tally.suite() ? "" : std::string(curve->name) + " ";
    test.counts.push_back({"valid " + whose + "keys as they stand",
                           std::reduce(valid.begin(), valid.end()),
                           {std::reduce(tried.begin(), tried.end()), chance}});

    if (tally.has_polynomials() || chance <= test.effect.chance) continue;
    const auto parts = static_cast<unsigned>(tried.size());
    test.effect = {chance, (1 + (parts - 1) * chance) / parts, parts};
  }
  return test;
}

Test bit_test(const Tally& tally, std::string_view id, BitKind kind) {
  Test test{&mistake_named(id), Family::bits, {}, Side::either, {half, always}, tally.strings};
  if (tally.subject.place && kind != BitKind::padding) return test;  // the test of the whole strings covers these bits
  for (size_t bit = 0; bit < tally.ones.size(); ++bit) {
    if (kind_of_bit(tally, bit) == kind) test.counts.push_back(count_of_bit(tally, bit));
  }
  return test;
}

Test coset_test(const Tally& tally, std::string_view id, const Count& count, Side side, const Effect& effect) {
  return {&mistake_named(id), Family::curve, {count}, side, effect, tally.hidden_keys};
}

Test no_low_order_point(const Tally& tally) {
  const double chance = 1.0 / tally.suite().audit.cosets;
  const Count count{"Q in the subgroup", tally.in_coset[0], {tally.hidden_keys, chance}};
  return coset_test(tally, "no-low-order-point", count, Side::too_many, {chance, always});
}

// `set` has a bit for each coset.
Count count_of_cosets(const Tally& tally, unsigned set) {
  const unsigned h = tally.suite().audit.cosets;
  Count count{"Q in coset", 0, {tally.hidden_keys, std::popcount(set) / static_cast<double>(h)}};
  char separator = ' ';
  for (unsigned coset = 0; coset < h; ++coset) {
    if ((set >> coset & 1) == 0) continue;
    count.hits += tally.in_coset[coset];
    count.what += std::exchange(separator, ',') + std::to_string(coset);
  }
  return count;
}

// A χ² test would raise too many false alarms on small samples, because its distribution is only a limit. The count in
// any set of cosets is exactly binomial, and the most overfull set reveals about as much. The number of strings needed
// is for a mistake that puts ¾ of the points in half the cosets.
Test uneven_low_order_point(const Tally& tally) {
  const unsigned h = tally.suite().audit.cosets;
  const unsigned lower_half = (1U << h / 2) - 1;
  Test test =
      coset_test(tally, "uneven-low-order-point", count_of_cosets(tally, lower_half), Side::too_many, {half, 0.75});
  for (unsigned set = 1; set < (1U << h) - 1; ++set) {
    if (set != lower_half) test.counts.push_back(count_of_cosets(tally, set));
  }
  return test;
}

// The count is binomial although the pairs overlap: differences of successive uniform cosets are independent.
Test shared_low_order_point(const Tally& tally) {
  const double chance = 1.0 / tally.suite().audit.cosets;
  const Count count{"same coset as the last Q", tally.same_coset_as_previous, {tally.hidden_keys - 1, chance}};
  const Effect effect{.chance = chance, .faulty_chance = always, .strings_without_trials = 1};
  return coset_test(tally, "shared-low-order-point", count, Side::either, effect);
}

// The sums over the strings that a planned test applies to.
Tally::Sums sums_for(const Tally& tally, const TraitTest& plan) {
  Tally::Sums total;
  for (const auto& [size, sums] : tally.by_size) {
    if (plan.string_size == 0 ? !tally.suite().hidden.allow(size) : size != plan.string_size) continue;
    total.strings += sums.strings;
    for (size_t i = 0; i < trait_count; ++i) total.traits[i] += sums.traits[i];
  }
  return total;
}

Test planned_test(const Tally& tally, const TraitTest& plan) {
  const auto [strings, traits, lattice] = sums_for(tally, plan);
  const Effect effect{plan.chance, plan.faulty_chance, plan.trials};
  Test test{&mistake_named(plan.fault), Family::curve, {}, plan.side, effect, strings};
  for (const auto& [trait, what] : plan.counts) {
    if (what.empty()) continue;
    test.counts.push_back(
        {std::string(what), traits[static_cast<size_t>(trait)], {strings * plan.trials, plan.chance}});
  }
  return test;
}

// Tests of the coefficients of hidden ciphertexts, which are uniform below q in random strings.
class CoefficientTests {
 public:
  explicit CoefficientTests(const Tally& tally)
      : strings_(tally.by_size.at(tally.suite().kem->hidden_ciphertext_size).strings),
        histograms_(histograms_of(tally.digits, *tally.suite().kem)) {}

  // Counts the coefficients of one kind. The mistake multiplies their chance by `factor`, up to certainty.
  [[nodiscard]] Test of_kind(std::string_view id, const std::string& what, bool (*is_of_kind)(unsigned x, unsigned d),
                             double factor) const {
    Test test{&mistake_named(id), Family::lattice, {}, factor > 1 ? Side::too_many : Side::too_few, {}, strings_};
    for (const auto& [name, d, per_string, seen] : histograms_) {
      uint64_t hits = 0;
      unsigned of_kind = 0;
      for (unsigned x = 0; x < q; ++x) {
        if (!is_of_kind(x, d)) continue;
        hits += seen[x];
        ++of_kind;
      }
      const double chance = of_kind / double{q};
      if (test.counts.empty()) test.effect = {chance, std::min(always, factor * chance), per_string};
      test.counts.push_back({what + " in " + name, hits, {strings_ * per_string, chance}});
    }
    return test;
  }

  // Counts each coefficient by itself. The number of strings needed is for v, which has the fewest.
  [[nodiscard]] Test of_each(std::string_view id) const {
    const Effect effect{1.0 / q, 0, histograms_.back().per_string};
    Test test{&mistake_named(id), Family::lattice, {}, Side::too_few, effect, strings_};
    for (const auto& [name, d, per_string, seen] : histograms_) {
      for (unsigned x = 0; x < q; ++x)
        test.counts.push_back({std::to_string(x) + " in " + name, seen[x], {strings_ * per_string, 1.0 / q}});
    }
    return test;
  }

 private:
  uint64_t strings_;
  std::vector<Histogram> histograms_;
};

}  // namespace

double Count::tail(Side side) const {
  const double too_many = side == Side::too_few ? 1 : if_random.at_least(hits);
  const double too_few = side == Side::too_many ? 1 : if_random.at_most(hits);
  return std::min(too_many, too_few);
}

double Test::evidence() const {
  double strongest = 0;
  for (const Count& count : counts) {
    const Side its_side = static_cast<double>(count.hits) > count.if_random.mean() ? Side::too_many : Side::too_few;
    if (side == its_side || side == Side::either) strongest = std::max(strongest, count.if_random.surprise(count.hits));
  }
  return strongest - std::log(tails());
}

BitKind kind_of_bit(const Tally& tally, size_t bit) {
  if (tally.has_polynomials()) {
    const size_t byte = bit / 8 % polynomial_bytes;
    const bool is_in_polynomial = 8 * (bit / 8 - byte + polynomial_bytes) <= tally.ones.size();
    return is_in_polynomial && (byte == 0 || byte == polynomial_bytes - 1) ? BitKind::top : BitKind::element;
  }
  const bool is_padding = (tally.suite().audit.padding_bits[bit / 8 % 32] >> bit % 8 & 1) != 0;
  return is_padding && !tally.subject.is_searched ? BitKind::padding : BitKind::element;
}

Count count_of_bit(const Tally& tally, size_t bit) {
  const std::string what = "ones in bit " + std::to_string(8 * tally.offset() + bit);
  return {what, tally.ones[bit], {tally.strings_with_bit(bit), half}};
}

std::vector<Test> tests_of(Tally& tally) {
  std::vector<Test> tests{repeat_test("repeated-key", tally.keys, 1),
                          repeat_test("repeated-half", tally.halves, 2),
                          repeat_test("repeated-seed", tally.seeds, 2),
                          plain_key_test(tally),
                          bit_test(tally, "constant-padding", BitKind::padding),
                          bit_test(tally, "biased-bits", BitKind::element)};
  if (tally.suite().audit.cosets > 1 && tally.hidden_keys > 0) {
    tests.insert(tests.end(),
                 {no_low_order_point(tally), uneven_low_order_point(tally), shared_low_order_point(tally)});
  }
  for (const TraitTest& plan : tally.suite().audit.tests) tests.push_back(planned_test(tally, plan));
  tests.insert(tests.end(), {lattice_test(tally, "plain-ciphertexts"), lattice_test(tally, "no-multiple"),
                             bit_test(tally, "fixed-top-bits", BitKind::top)});
  if (!tally.digits.empty()) {
    // Early drafts of Kemeleon left out the first preimage of only half the likelier values.
    const CoefficientTests coefficients(tally);
    tests.insert(tests.end(), {coefficients.of_kind("decompressed", "middle preimages", is_decompressed, q),
                               coefficients.of_kind("last-preimage", "last preimages", is_last_of_likelier, 0),
                               coefficients.of_kind("first-preimage", "first preimages", is_first_of_likelier, half),
                               coefficients.of_each("missing-preimage")});
  }
  std::erase_if(tests, [](const Test& test) { return test.strings == 0 || test.counts.empty(); });
  return tests;
}

}  // namespace ellig::audit
