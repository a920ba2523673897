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
  const uint64_t trials =
      trials_needed(test.counts.front().if_random.chance, test.faulty_chance, share / tails_in(test));
  return (trials + test.trials_per_string - 1) / test.trials_per_string + test.strings_without_trials;
}

Finding judge(const Test& test, double share) {
  const Count& worst = *std::min_element(test.counts.begin(), test.counts.end(), [&](const Count& a, const Count& b) {
    return tail(a, test.side) < tail(b, test.side);
  });
  return with_verdict({.id = test.fault.id,
                       .title = test.fault.title,
                       .advice = test.fault.advice,
                       .strings = test.strings,
                       .strings_needed = strings_needed(test, share),
                       .counted = worst.what,
                       .observed = worst.hits,
                       .trials = worst.if_random.trials,
                       .expected = static_cast<double>(worst.if_random.trials) * worst.if_random.chance,
                       .p_value = std::min(1.0, tail(worst, test.side) * tails_in(test))},
                      share);
}

Finding judge(const Fault& fault, const Repeats& repeats, unsigned values_per_string, double share) {
  const std::string where =
      ", as in strings " + std::to_string(repeats.first_string) + " and " + std::to_string(repeats.second_string);
  return with_verdict({.id = fault.id,
                       .title = fault.title,
                       .advice = fault.advice,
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
  const Test padding = bit_test(tally, BitKind::padding);
  const Test element = bit_test(tally, BitKind::element);
  std::vector<BitFinding> bits;
  for (size_t bit = 0; bit < tally.bits(); ++bit) {
    const Test& test = kind_of_bit(tally.curve, bit) == BitKind::padding ? padding : element;
    bits.push_back(judge_bit(count_of_bit(tally, bit), test, share));
  }
  return bits;
}

AuditReport report_on(Tally& tally) {
  AuditReport report{.curve = tally.curve,
                     .single_strings = tally.singles,
                     .squared_strings = tally.squared,
                     .strings_remembered = std::min<uint64_t>(tally.strings(), tally.repeat_limit)};
  if (tally.strings() == 0) return report;

  const std::vector<Test> tests = counting_tests(tally);
  const bool has_halves = tally.squared > 0;
  const double share = audit_false_alarm_rate / static_cast<double>(tests.size() + (has_halves ? 2 : 1));

  // Repeats come first, since they skew every count.
  report.findings.push_back(judge(faults::repeated_key, tally.keys.find(), 1, share));
  if (has_halves) report.findings.push_back(judge(faults::repeated_half, tally.halves.find(), 2, share));
  for (const Test& test : tests) report.findings.push_back(judge(test, share));
  report.bits = judge_bits(tally, share);
  return report;
}

}  // namespace
}  // namespace audit

std::vector<Specimen> examine(Engine& engine, ByteView hidden, size_t size) {
  std::vector<Traits> traits(hidden.size() / size);
  engine.inspect(hidden, size, traits);
  std::vector<Status> as_keys(hidden.size() / 32);
  engine.check_keys(as_records<32>(hidden), as_keys);

  const size_t parts = size / 32;
  std::vector<Specimen> specimens(traits.size());
  for (size_t i = 0; i < specimens.size(); ++i) {
    const auto own = std::span(as_keys).subspan(i * parts, parts);
    Specimen& specimen = specimens[i];
    std::copy_n(&hidden[i * size], size, specimen.storage.begin());
    specimen.size = static_cast<uint8_t>(size);
    specimen.plain_keys = static_cast<uint8_t>(std::count(own.begin(), own.end(), Status::ok));
    specimen.traits = traits[i];
  }
  return specimens;
}

Verdict AuditReport::verdict() const {
  const auto any = [this](Verdict verdict) {
    return std::any_of(findings.begin(), findings.end(), [=](const Finding& one) { return one.verdict == verdict; });
  };
  if (any(Verdict::fail)) return Verdict::fail;
  return any(Verdict::pass) ? Verdict::pass : Verdict::too_few_samples;
}

Audit::Audit(Curve curve, uint32_t repeat_limit) : tally_(std::make_unique<audit::Tally>(curve, repeat_limit)) {}

Audit::~Audit() = default;

void Audit::add(std::span<const Specimen> specimens) {
  for (const Specimen& specimen : specimens) tally_->add(specimen);
}

AuditReport Audit::report() { return audit::report_on(*tally_); }

}  // namespace ellig
