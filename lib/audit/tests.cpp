// Q is a string's bare point, G the base point, h the cofactor and T a point of low order.
//
// Where one string gives several trials, they ask whether Q + R is encodable for different fixed points R. Each answer
// is the quadratic character of a function of Q, and no product of those functions is a square, so by Weil's bound the
// answers are independent of each other, and of Q being encodable, to within about 2⁻¹¹⁰. Every count is thus binomial.
#include "audit/tests.hpp"

#include <bit>
#include <utility>

namespace ellig::audit {
namespace {

constexpr double half = 0.5;
constexpr double always = 1;

// The share of 32-byte strings that are public keys: spare bits clear, on the curve, and in the subgroup.
double chance_of_plain_key(Curve curve) {
  switch (curve) {
    case Curve::curve25519: return 1.0 / 32;
    case Curve::ed25519: return 1.0 / 16;
    case Curve::curve1174: return 1.0 / 128;
    case Curve::gls254: break;
  }
  return 1.0 / 8;
}

Test plain_keys(const Tally& tally) {
  const Binomial if_random{tally.singles + 2 * tally.squared, chance_of_plain_key(tally.curve)};
  const Count count{"valid keys as they stand", tally.plain_keys, if_random};
  return {faults::plain_keys, {count}, Side::too_many, always, tally.strings()};
}

Test no_low_order_point(const Tally& tally) {
  const Count count{"Q in the subgroup", tally.in_coset[0], {tally.strings(), 1.0 / cofactor(tally.curve)}};
  return {faults::no_low_order_point, {count}, Side::too_many, always, tally.strings()};
}

Count count_of_cosets(const Tally& tally, unsigned set) {
  const unsigned h = cofactor(tally.curve);
  Count count{"Q in coset", 0, {tally.strings(), std::popcount(set) / static_cast<double>(h)}};
  char separator = ' ';
  for (unsigned coset = 0; coset < h; ++coset) {
    if ((set >> coset & 1) == 0) continue;
    count.hits += tally.in_coset[coset];
    count.what += std::exchange(separator, ',') + std::to_string(coset);
  }
  return count;
}

// The tail of χ² is only a limit, and too thin for small samples. The count in any set of cosets is exactly binomial,
// and the most overfull set is about as telling. The sample size is for a fault that puts ¾ of the points in half the
// cosets, so such a set comes first.
Test uneven_low_order_point(const Tally& tally) {
  const unsigned h = cofactor(tally.curve);
  const unsigned lower_half = (1U << h / 2) - 1;
  const Count first = count_of_cosets(tally, lower_half);
  Test test{faults::uneven_low_order_point, {first}, Side::too_many, 0.75, tally.strings()};
  for (unsigned set = 1; set < (1U << h) - 1; ++set) {
    if (set != lower_half) test.counts.push_back(count_of_cosets(tally, set));
  }
  return test;
}

// The differences between successive uniform cosets are uniform and independent, though the pairs overlap.
Test shared_low_order_point(const Tally& tally) {
  const Binomial if_random{tally.strings() - 1, 1.0 / cofactor(tally.curve)};
  const Count count{"same coset as the last Q", tally.same_coset_as_previous, if_random};
  Test test{faults::shared_low_order_point, {count}, Side::either, always, tally.strings()};
  test.strings_without_trials = 1;
  return test;
}

// With the fault, a key with few encodable shifts is kept as readily as one with many, so each of the 2ʰ − 1 patterns
// that have any is equally likely; they have h·2ʰ⁻¹ in all, of which one in each pattern is Q itself.
Test retried_low_order_point(const Tally& tally) {
  const unsigned h = cofactor(tally.curve);
  const double mean_encodable = h * (1U << (h - 1)) / static_cast<double>((1U << h) - 1);
  const double faulty_chance = (mean_encodable - 1) / (h - 1);
  const Count count{"encodable Q + T", tally.encodable_shifts, {tally.singles * (h - 1), half}};
  return {faults::retried_low_order_point, {count}, Side::too_few, faulty_chance, tally.singles, h - 1};
}

// With the fault, half of all Q were reached from a point that has no encoding, and that point is one of the trials.
// If the generator then negates Q at random, Q − D + T finds it half as often, and takes four times the strings.
Test stepping(const Tally& tally, const Fault& fault, const std::string& what, const std::array<uint64_t, 2>& hits,
              unsigned trials_per_string) {
  const Binomial if_random{tally.singles * trials_per_string, half};
  const std::vector<Count> counts{{what + ", D = G", hits[0], if_random}, {what + ", D = hG", hits[1], if_random}};
  return {fault, counts, Side::too_few, half - 0.25 / trials_per_string, tally.singles, trials_per_string};
}

// A fair coin for random strings, which the fault fixes one way or the other.
Test coin(const Fault& fault, const std::string& what, uint64_t hits, uint64_t strings) {
  return {fault, {{what, hits, {strings, half}}}, Side::either, always, strings};
}

Test any_preimage(const Tally& tally) {
  const Count count{"f(t2) with one preimage", tally.lone_second_preimages, {tally.squared, 3.0 / 8}};
  return {faults::any_preimage, {count}, Side::too_many, 6.0 / 11, tally.squared};
}

}  // namespace

BitKind kind_of_bit(Curve curve, size_t bit) {
  return (padding_bits(curve)[bit / 8 % 32] >> bit % 8 & 1) != 0 ? BitKind::padding : BitKind::element;
}

Count count_of_bit(const Tally& tally, size_t bit) {
  return {"ones in bit " + std::to_string(bit), tally.ones[bit], {tally.strings_with_bit(bit), half}};
}

Test bit_test(const Tally& tally, BitKind kind) {
  const Fault& fault = kind == BitKind::padding ? faults::constant_padding : faults::biased_bits;
  Test test{fault, {}, Side::either, always, tally.strings()};
  for (size_t bit = 0; bit < tally.bits(); ++bit) {
    if (kind_of_bit(tally.curve, bit) == kind) test.counts.push_back(count_of_bit(tally, bit));
  }
  return test;
}

std::vector<Test> counting_tests(const Tally& tally) {
  const bool prime_field = tally.curve != Curve::gls254;
  std::vector<Test> tests{
      plain_keys(tally),         bit_test(tally, BitKind::padding), bit_test(tally, BitKind::element),
      no_low_order_point(tally), uneven_low_order_point(tally),     shared_low_order_point(tally)};
  if (prime_field && tally.singles > 0) {
    tests.push_back(retried_low_order_point(tally));
    tests.push_back(stepping(tally, faults::stepped_secret, "encodable Q +- D", tally.encodable_neighbours, 2));
    tests.push_back(stepping(tally, faults::stepped_secret_redrawn, "encodable Q - D + T", tally.encodable_behind,
                             cofactor(tally.curve)));
  }
  if (prime_field) {
    tests.push_back(coin(faults::root_as_computed, "t as computed", tally.roots_as_computed, tally.strings()));
  }
  if (is_25519(tally.curve) && tally.singles > 0) {
    tests.push_back(coin(faults::fixed_sign_after, "Q with odd v", tally.odd_v, tally.singles));
  }
  if (is_25519(tally.curve)) {
    tests.push_back(coin(faults::fixed_sign_before, "keys with odd v", tally.projected_odd_v, tally.strings()));
  }
  if (!prime_field && tally.squared > 0) tests.push_back(any_preimage(tally));
  return tests;
}

}  // namespace ellig::audit
