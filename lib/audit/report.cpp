// What a report's findings amount to.
#include <algorithm>
#include <set>

#include "audit/mistakes.hpp"
#include "ellig/audit.hpp"
#include "ellig/text.hpp"

namespace ellig {

Verdict AuditReport::verdict() const {
  const auto any = [this](Verdict verdict) { return std::ranges::count(findings, verdict, &Finding::verdict) > 0; };
  if (any(Verdict::fail)) return Verdict::fail;
  return any(Verdict::pass) ? Verdict::pass : Verdict::too_few_samples;
}

// The catalogue lists causes before their effects. Among equal faults, the one at the shorter place is more exact.
std::vector<Finding> AuditReport::failures() const {
  const auto rank = [](const Finding& failure) {
    return std::tuple(failure.explained_by_fixed_bits, &audit::mistake_named(failure.id),
                      failure.place ? failure.place->size : 0);
  };
  std::multimap<decltype(rank(findings.front())), const Finding*> ranked;
  for (const Finding& finding : findings) {
    if (finding.verdict == Verdict::fail) ranked.emplace(rank(finding), &finding);
  }
  std::vector<Finding> failed;
  for (const auto& [its_rank, failure] : ranked) failed.push_back(*failure);
  return failed;
}

bool AuditReport::had_own_tests() const {
  return tested_as_hidden_keys || std::ranges::any_of(places, &KeyPlace::fits_hidden_key);
}

std::vector<std::string> AuditReport::skipped(std::string_view Finding::*label) const {
  std::vector<std::string> labels;
  for (const Finding& finding : findings) {
    if (finding.verdict == Verdict::too_few_samples && std::ranges::count(labels, finding.*label) == 0)
      labels.emplace_back(finding.*label);
  }
  return labels;
}

std::string AuditReport::coverage() const {
  const auto as_keys_on = [](const Suite* its_suite) { return "as hidden keys on " + std::string(its_suite->name); };
  std::map<const Suite*, std::set<size_t>> offsets;
  for (const KeyPlace& place : places) {
    if (place.fits_hidden_key()) offsets[place.suite].insert(place.offset);
  }
  std::vector<std::string> parts;
  if (tested_as_hidden_keys) parts.push_back(as_keys_on(suite));
  for (const auto& [its_suite, its_offsets] : offsets) {
    std::vector<std::string> numbers;
    for (const size_t offset : its_offsets) numbers.push_back(std::to_string(offset));
    parts.push_back(as_keys_on(its_suite) + (numbers.size() == 1 ? " at offset " : " at offsets ") +
                    text::join(numbers, ", ", " and "));
  }
  if (tested_for_mlkem && !tested_as_hidden_keys) parts.emplace_back("as polynomials of ML-KEM");
  return "read " + (parts.empty() ? "only as bits and plain keys" : text::join(parts, ", and "));
}

}  // namespace ellig
