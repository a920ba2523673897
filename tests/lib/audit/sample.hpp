// Strings to audit, and what the audit says of them.
#pragma once

#include <string>
#include <vector>

#include "ellig/audit.hpp"
#include "support/catch.hpp"
#include "support/records.hpp"

namespace ellig::test {

inline HiddenKeys random_strings(size_t size, size_t count, uint64_t seed = 2) {
  HiddenKeys strings(size, count);
  Random::seeded_for_tests(seed).fill(strings.bytes());
  return strings;
}

// Keys that have not been selected for having a short hidden form.
inline KeyPairs uniform_keys(Engine& engine, size_t count) {
  return engine.keygen(count, engine.suite().hidden.encoded);
}

inline AuditReport audited(const Suite& suite, const HiddenKeys& strings) {
  Audit audit(suite);
  audit.add(Examiner(suite).examine(strings));
  return audit.report();
}

inline const Finding& finding(const AuditReport& report, std::string_view id) {
  for (const Finding& each : report.findings) {
    if (each.id == id) return each;
  }
  throw std::out_of_range("the report has no test " + std::string(id));
}

using Ids = std::vector<std::string>;

inline Ids tests_with(Verdict verdict, const AuditReport& report) {
  Ids ids;
  for (const Finding& each : report.findings) {
    if (each.verdict == verdict) ids.emplace_back(each.id);
  }
  return ids;
}

inline Ids failures(const AuditReport& report) { return tests_with(Verdict::fail, report); }

// For every test that applies to strings of this size.
inline size_t strings_needed(const Suite& suite, size_t size) {
  uint64_t most = 0;
  for (const Finding& each : audited(suite, random_strings(size, 2)).findings)
    most = std::max(most, each.strings_needed);
  return static_cast<size_t>(most);
}

inline void check_every_test_passes(const Suite& suite, const HiddenKeys& strings) {
  const AuditReport report = audited(suite, strings);
  CAPTURE(suite.name, failures(report), tests_with(Verdict::too_few_samples, report));
  CHECK(all_ok(strings.statuses()));
  CHECK(report.verdict() == Verdict::pass);
  CHECK(tests_with(Verdict::pass, report).size() == report.findings.size());
}

}  // namespace ellig::test
