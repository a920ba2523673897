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

inline void add_all(Audit& audit, const RecordList& strings) {
  for (size_t i = 0; i < strings.count(); ++i) audit.add(strings[i]);
}

inline AuditReport searched(const Suite& suite, const RecordList& strings, const AuditOptions& options = {}) {
  Audit audit(suite, options);
  add_all(audit, strings);
  return audit.report();
}

// Without the screen, which would take most of the time of tests that are not about it.
inline AuditReport audited(const Suite& suite, const RecordList& strings) {
  return searched(suite, strings, {.screens = false});
}

// The records inside longer random strings, as in a protocol's messages.
inline HiddenKeys embedded(const RecordList& records, size_t offset, size_t size) {
  HiddenKeys strings = random_strings(size, records.count(), 100 + offset);
  for (size_t i = 0; i < records.count(); ++i) std::ranges::copy(records[i], strings[i].subspan(offset).begin());
  return strings;
}

// The first test with that id: of the whole strings, if they have one.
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

inline bool fails_at(const AuditReport& report, std::string_view id, size_t offset) {
  return std::ranges::any_of(report.failures(), [&](const Finding& failure) {
    return failure.id == id && failure.place && failure.place->offset == offset && !failure.explained_by_fixed_bits;
  });
}

// Plants the keys at the first, an odd, the middle and the last offset of longer strings.
inline void check_found_anywhere(const Suite& suite, const RecordList& keys, std::string_view id) {
  constexpr size_t spare = 36;
  for (const size_t offset : {size_t{0}, size_t{7}, spare / 2, spare}) {
    const AuditReport report = searched(suite, embedded(keys, offset, keys.record_size() + spare));
    CAPTURE(suite.name, id, offset, failures(report));
    CHECK(fails_at(report, id, offset));
  }
}

// The most that any test needs, on strings of this size.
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
