// Why random strings fail an audit with probability at most α = audit_false_alarm_rate:
//
// Imagine running every test on the whole strings and at every place that the screen could choose. That list of tests
// depends only on the strings' lengths. Each test has a p-value from exact binomial tails, and a threshold that also
// depends only on the lengths:
//
//   - The n tests that always run, of the whole strings and of their ends, have 0.9·α/n each, or α/n with no screen.
//   - Each of the P places of the screen has 0.1·α/P, divided equally among its tests.
//
// The thresholds add up to at most α, so by the union bound that is the chance that any test of the list fails, however
// the tests depend on each other. A real audit runs only some of them, on the same strings and with the same
// thresholds. It can therefore fail only if the imagined one does, although the screen chose its places by looking at
// those very strings. More places also make the tests for repeats remember fewer strings, but any repeat at all fails
// those, and a repeat among fewer strings is one among more.
#include "audit/verdicts.hpp"

#include <algorithm>

#include "audit/fixed_bits.hpp"

namespace ellig::audit {
namespace {

constexpr double screens_share = 0.1;

// Among 512 random bits, one is suspect in every twentieth audit.
constexpr double suspect_tail = 5e-5;

bool is_found_by_screen(const Tally& tally) { return tally.subject.place && tally.subject.place->found_by_screen; }

uint64_t strings_needed(const Test& test, double threshold) {
  const Effect& effect = test.effect;
  const uint64_t trials = trials_needed(effect.chance, effect.faulty_chance, threshold / test.tails());
  return (trials + effect.trials_per_string - 1) / effect.trials_per_string + effect.strings_without_trials;
}

Finding finding_of(const Test& test, const Tally& tally, const FixedBits& fixed, double threshold) {
  std::vector<double> tails;
  for (const Count& count : test.counts) tails.push_back(count.tail(test.side));
  const auto worst = static_cast<size_t>(std::ranges::min_element(tails) - tails.begin());
  const double p_value = std::min(1.0, tails[worst] * test.tails());
  const bool fails = p_value <= threshold;

  // Unless plain keys are found, the count for some other curve would only puzzle the reader.
  const Count& shown = test.counts[test.family == Family::plain_keys && !fails ? 0 : worst];
  Finding finding{.id = test.mistake->id,
                  .title = test.mistake->title,
                  .advice = std::string(test.mistake->advice),
                  .place = tally.subject.place,
                  .strings = test.strings,
                  .strings_needed = strings_needed(test, threshold),
                  .counted = shown.what,
                  .observed = shown.hits,
                  .trials = shown.if_random.trials,
                  .expected = test.family == Family::repeats ? 0 : shown.if_random.mean(),
                  .p_value = p_value,
                  .threshold = threshold};
  if (finding.strings >= finding.strings_needed) finding.verdict = Verdict::pass;
  if (!fails) return finding;

  finding.verdict = Verdict::fail;
  finding.explained_by_fixed_bits = fixed.can_explain(test);
  if (finding.explained_by_fixed_bits) {
    finding.advice = "Fixed bits can explain this failure, so deal with them first: " + fixed.description() + ".";
  } else if (test.family == Family::bits && fixed.any()) {
    finding.advice = "Some bits are fixed: " + fixed.description() + ". " + finding.advice;
  }
  return finding;
}

std::vector<BitFinding> bit_findings(const Tally& tally, double threshold) {
  std::map<BitKind, double> tails_of_test;
  for (size_t bit = 0; bit < tally.ones.size(); ++bit) tails_of_test[kind_of_bit(tally, bit)] += 2;
  std::vector<BitFinding> bits;
  for (size_t bit = 0; bit < tally.ones.size(); ++bit) {
    const Count count = count_of_bit(tally, bit);
    const double tail = count.tail(Side::either);
    Bias bias = tail <= suspect_tail ? Bias::suspect : Bias::none;
    if (tail * tails_of_test[kind_of_bit(tally, bit)] <= threshold) bias = Bias::certain;
    bits.push_back({count.hits, count.if_random.trials, bias});
  }
  return bits;
}

// If whole strings fail as a curve's keys, the screen sees the same fault in their halves, under a misleading name.
bool whole_strings_fail_as_keys(const Tally& whole, const AuditReport& report) {
  const auto is_fault_of_keys = [](const Finding& failure) {
    return !failure.place && !failure.explained_by_fixed_bits && failure.id != "biased-bits";
  };
  return !whole.subject.is_searched && std::ranges::any_of(report.failures(), is_fault_of_keys);
}

}  // namespace

void judge(std::span<Tally> tallies, AuditReport& report) {
  std::vector<std::vector<Test>> tests;
  size_t always_run = 0;
  for (Tally& tally : tallies) {
    tests.push_back(tests_of(tally));
    if (!is_found_by_screen(tally)) always_run += tests.back().size();
  }
  const double for_screen = report.screening ? screens_share * audit_false_alarm_rate : 0;
  const double usual_threshold = (audit_false_alarm_rate - for_screen) / static_cast<double>(always_run);

  for (size_t i = 0; i < tallies.size(); ++i) {
    const Tally& tally = tallies[i];
    double threshold = usual_threshold;
    if (is_found_by_screen(tally)) {
      if (whole_strings_fail_as_keys(tallies.front(), report)) continue;
      threshold = for_screen / static_cast<double>(report.screening->places * tests[i].size());
    }
    if (tally.subject.place) report.places.push_back(*tally.subject.place);
    const FixedBits fixed(tally);
    for (const Test& test : tests[i]) report.findings.push_back(finding_of(test, tally, fixed, threshold));
  }
  report.bits = bit_findings(tallies.front(), usual_threshold);
}

}  // namespace ellig::audit
