// Strings to audit, and what the audit says of them.
#pragma once

#include <string>
#include <vector>

#include "ellig/audit.hpp"
#include "support/catch.hpp"

namespace ellig::test {

struct Sample {
  size_t size;
  std::vector<uint8_t> bytes;

  [[nodiscard]] size_t count() const { return bytes.size() / size; }
  std::span<uint8_t> operator[](size_t index) { return std::span(bytes).subspan(index * size, size); }
  void append(ByteView string) { bytes.insert(bytes.end(), string.begin(), string.end()); }
};

inline Engine seeded_engine(Curve curve, std::string_view kernel = {}) {
  return Engine(curve, kernel, Random::seeded_for_tests(1));
}

inline Sample random_strings(size_t size, size_t count, uint64_t seed = 2) {
  Sample sample{size, std::vector<uint8_t>(size * count)};
  Random::seeded_for_tests(seed).fill(sample.bytes);
  return sample;
}

struct FreshKeys {
  FreshKeys(Engine& engine, size_t count) : keys(count), hidden{fresh_hidden_key_size(engine.curve()), {}} {
    std::vector<Bytes32> secrets(count);
    hidden.bytes.resize(count * hidden.size);
    engine.keygen(secrets, keys, hidden.bytes);
  }

  std::vector<Bytes32> keys;
  Sample hidden;
};

inline Sample encoded(Engine& engine, std::span<const Bytes32> keys) {
  Sample sample{64, std::vector<uint8_t>(64 * keys.size())};
  std::vector<Status> statuses(keys.size());
  engine.encode(keys, as_writable_records<64>(sample.bytes), statuses);
  return sample;
}

inline AuditReport audited(Curve curve, const Sample& sample) {
  Engine engine(curve);
  Audit audit(curve);
  audit.add(examine(engine, sample.bytes, sample.size));
  return audit.report();
}

inline const Finding& finding(const AuditReport& report, std::string_view id) {
  for (const Finding& one : report.findings) {
    if (one.id == id) return one;
  }
  throw std::out_of_range("the report has no test " + std::string(id));
}

using Ids = std::vector<std::string>;

inline Ids tests_with(Verdict verdict, const AuditReport& report) {
  Ids ids;
  for (const Finding& one : report.findings) {
    if (one.verdict == verdict) ids.emplace_back(one.id);
  }
  return ids;
}

inline Ids failures(const AuditReport& report) { return tests_with(Verdict::fail, report); }

inline void check_every_test_passes(Curve curve, const Sample& sample) {
  const AuditReport report = audited(curve, sample);
  CAPTURE(failures(report), tests_with(Verdict::too_few_samples, report));
  CHECK(report.verdict() == Verdict::pass);
  CHECK(tests_with(Verdict::pass, report).size() == report.findings.size());
}

}  // namespace ellig::test
