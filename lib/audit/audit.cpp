// From counts to verdicts. The false-alarm rate is shared equally among the tests, and a test's share among the tails
// of its counts. By the union bound, the whole then keeps within the rate however the counts depend on each other.
#include "ellig/audit.hpp"

#include <algorithm>

#include "audit/tests.hpp"

namespace ellig {
namespace audit {
namespace {

constexpr double suspect_tail = 5e-5;  // one of 512 bits in every twentieth audit of random strings

double tail(const Count& count, Side side) {
  const double too_many = side == Side::too_few ? 1 : count.if_random.at_least(count.hits);
  const double too_few = side == Side::too_many ? 1 : count.if_random.at_most(count.hits);
  return std::min(too_many, too_few);
}

double tails_in(const Test& test) {
  return static_cast<double>(test.counts.size()) * (test.side == Side::either ? 2 : 1);
}

Finding with_verdict(Finding finding, double share) {
  if (finding.p_value <= share) {
    finding.verdict = Verdict::fail;
  } else {
    finding.verdict = finding.strings < finding.strings_needed ? Verdict::too_few_samples : Verdict::pass;
  }
  return finding;
}

uint64_t strings_needed(const Test& test, double share) {
  const Effect& effect = test.effect;
  const uint64_t trials = trials_needed(effect.chance, effect.faulty_chance, share / tails_in(test));
  return (trials + effect.trials_per_string - 1) / effect.trials_per_string + effect.strings_without_trials;
}

Finding judge(const Test& test, double share) {
  const Count& worst = *std::min_element(test.counts.begin(), test.counts.end(), [&](const Count& a, const Count& b) {
    return tail(a, test.side) < tail(b, test.side);
  });
  const double p_value = std::min(1.0, tail(worst, test.side) * tails_in(test));
  const Count& shown = test.shows_first_count && p_value > share ? test.counts.front() : worst;
  return with_verdict({.id = test.mistake.id,
                       .title = test.mistake.title,
                       .advice = test.mistake.advice,
                       .strings = test.strings,
                       .strings_needed = strings_needed(test, share),
                       .counted = shown.what,
                       .observed = shown.hits,
                       .trials = shown.if_random.trials,
                       .expected = static_cast<double>(shown.if_random.trials) * shown.if_random.chance,
                       .p_value = p_value},
                      share);
}

Finding judge(const Mistake& mistake, const Repeats& repeats, unsigned values_per_string, double share) {
  const std::string where =
      ", as in strings " + std::to_string(repeats.first_string) + " and " + std::to_string(repeats.second_string);
  return with_verdict({.id = mistake.id,
                       .title = mistake.title,
                       .advice = mistake.advice,
                       .strings = repeats.values / values_per_string,
                       .strings_needed = 2,
                       .counted = "repeats" + (repeats.count > 0 ? where : ""),
                       .observed = repeats.count,
                       .trials = repeats.values,
                       .expected = 0,
                       .p_value = repeats.count > 0 ? repeats.chance_of_any() : 1},
                      share);
}

BitFinding judge_bit(const Count& count, const Test& test, double share) {
  const double chance = tail(count, Side::either);
  const Bias uncertain = chance <= suspect_tail ? Bias::suspect : Bias::none;
  return {count.hits, count.if_random.trials, chance * tails_in(test) <= share ? Bias::certain : uncertain};
}

std::vector<BitFinding> judge_bits(const Tally& tally, double share) {
  const std::array tests{bit_test(tally, BitKind::element), bit_test(tally, BitKind::padding),
                         bit_test(tally, BitKind::top)};
  std::vector<BitFinding> bits;
  for (size_t bit = 0; bit < tally.ones.size(); ++bit) {
    const Test& test = tests.at(static_cast<size_t>(kind_of_bit(tally, bit)));
    bits.push_back(judge_bit(count_of_bit(tally, bit), test, share));
  }
  return bits;
}

AuditReport report_on(Tally& tally) {
  AuditReport report{.suite = &tally.suite,
                     .strings = tally.strings,
                     .strings_by_size = {},
                     .strings_remembered = std::min<uint64_t>(tally.strings, tally.repeat_limit)};
  for (const auto& [size, sums] : tally.by_size) report.strings_by_size[size] = sums.strings;
  if (tally.strings == 0) return report;

  const std::vector<Test> tests = counting_tests(tally);
  const bool has_keys = tally.hidden_keys > 0;
  const bool has_halves = tally.has_halves();
  const bool has_seeds = tally.has_polynomials();
  const double share = audit_false_alarm_rate / static_cast<double>(tests.size() + has_keys + has_halves + has_seeds);
  report.had_own_tests =
      has_keys || (tally.suite.kem ? tally.by_size.contains(tally.suite.kem->hidden_ciphertext_size) : has_seeds);

  // Repeats come first, since they skew every count.
  if (has_keys) report.findings.push_back(judge(mistake_named("repeated-key"), tally.keys.find(), 1, share));
  if (has_halves) report.findings.push_back(judge(mistake_named("repeated-half"), tally.halves.find(), 2, share));
  if (has_seeds) report.findings.push_back(judge(mistake_named("repeated-seed"), tally.seeds.find(), 2, share));
  for (const Test& test : tests) report.findings.push_back(judge(test, share));
  report.bits = judge_bits(tally, share);
  return report;
}

}  // namespace
}  // namespace audit

Verdict AuditReport::verdict() const {
  const auto any = [this](Verdict verdict) {
    return std::any_of(findings.begin(), findings.end(), [=](const Finding& one) { return one.verdict == verdict; });
  };
  if (any(Verdict::fail)) return Verdict::fail;
  return any(Verdict::pass) ? Verdict::pass : Verdict::too_few_samples;
}

Audit::Audit(const Suite& suite, uint32_t repeat_limit) : tally_(std::make_unique<audit::Tally>(suite, repeat_limit)) {}

Audit::~Audit() = default;

void Audit::add(std::span<const Observation> observations) {
  for (const Observation& observation : observations) tally_->add(observation);
}

AuditReport Audit::report() { return audit::report_on(*tally_); }

}  // namespace ellig
