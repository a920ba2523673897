// The audit's statistics, and the audit as the judge of this library's own output.
#include <algorithm>
#include <cmath>

#include "audit/binomial.hpp"
#include "ellig/kernels.hpp"
#include "lib/audit/sample.hpp"
#include "support/catch.hpp"
#include "support/kernels.hpp"

namespace ellig::test {
namespace {

using audit::Binomial;

// Enough for every test. The larger sample also finds stepping whose trace a random sign of v has halved.
constexpr size_t enough_squared = 700;
constexpr size_t enough_singles = 2500;
constexpr size_t ample = 10000;

bool is_close(double value, double exact) { return std::abs(value - exact) <= 1e-9 * exact; }

TEST_CASE("keygen and encode look random on every curve and kernel") {
  const Curve curve = GENERATE(from_range(all_curves));
  for (const TestKernel& kernel : test_kernels(curve)) {
    CAPTURE(name(curve), kernel.name);
    Engine engine = kernel.engine(curve);
    const FreshKeys fresh(engine, kernel.is_emulated() ? enough_singles : ample);
    check_every_test_passes(curve, fresh.hidden);
    check_every_test_passes(curve, encoded(engine, std::span(fresh.keys).first(enough_squared)));
  }
}

TEST_CASE("keygen and encode look random when called for one key at a time") {
  const Curve curve = GENERATE(from_range(all_curves));
  CAPTURE(name(curve));
  Engine engine = seeded_engine(curve);
  Sample fresh{fresh_hidden_key_size(curve), {}};
  Sample squared{64, {}};
  while (fresh.count() < enough_singles) {
    const FreshKeys one(engine, 1);
    fresh.append(one.hidden.bytes);
    if (squared.count() < enough_squared) squared.append(encoded(engine, one.keys).bytes);
  }
  check_every_test_passes(curve, fresh);
  check_every_test_passes(curve, squared);
}

TEST_CASE("the bare encodings of uniform points look random") {
  const Curve curve = GENERATE(Curve::curve25519, Curve::ed25519, Curve::curve1174);
  const std::string_view kernel = GENERATE(from_range(available_kernels()));
  CAPTURE(name(curve), kernel);
  Engine engine = seeded_engine(curve, kernel);
  Sample sample = random_strings(32, enough_singles);
  std::vector<Bytes32> points(sample.count());
  std::vector<Status> statuses(sample.count());
  engine.decode_bare(sample.bytes, 32, points);
  std::fill(sample.bytes.begin(), sample.bytes.end(), 0);
  engine.encode_bare(points, as_writable_records<32>(sample.bytes), statuses);
  check_every_test_passes(curve, sample);
}

TEST_CASE("random bytes pass every test that applies") {
  struct Case {
    Curve curve;
    size_t size;
    size_t tests;
  };
  const auto [curve, size, tests] =
      GENERATE(Case{Curve::curve25519, 32, 13}, Case{Curve::ed25519, 32, 13}, Case{Curve::curve1174, 32, 11},
               Case{Curve::gls254, 32, 7}, Case{Curve::curve25519, 64, 10}, Case{Curve::ed25519, 64, 10},
               Case{Curve::curve1174, 64, 9}, Case{Curve::gls254, 64, 9});
  const AuditReport report = audited(curve, random_strings(size, ample));
  CHECK(report.findings.size() == tests);
  CHECK(report.bits.size() == 8 * size);
  for (const Finding& one : report.findings) {
    CAPTURE(one.id);
    CHECK(one.verdict == Verdict::pass);
    CHECK(one.p_value > 1e-4);
  }
}

TEST_CASE("how the strings are cut into batches makes no difference") {
  const Curve curve = Curve::gls254;
  Sample sample = random_strings(64, 100);
  Engine engine(curve);
  Audit piecemeal(curve);
  piecemeal.add(examine(engine, {}, 64));
  for (size_t i = 0; i < sample.count(); ++i) piecemeal.add(examine(engine, sample[i], 64));

  const AuditReport whole = audited(curve, sample);
  for (const Finding& one : piecemeal.report().findings) {
    CHECK(one.observed == finding(whole, one.id).observed);
    CHECK(one.trials == finding(whole, one.id).trials);
  }
  CHECK(finding(whole, "shared-low-order-point").trials == 99);
}

TEST_CASE("a key is a repeat across the two sizes, and each test counts only the strings that it applies to") {
  const Curve curve = Curve::curve25519;
  Engine engine = seeded_engine(curve);
  const FreshKeys fresh(engine, 5);
  Audit audit(curve);
  audit.add(examine(engine, fresh.hidden.bytes, 32));
  audit.add(examine(engine, encoded(engine, std::span(fresh.keys).last(2)).bytes, 64));
  const AuditReport report = audit.report();
  CHECK(failures(report) == Ids{"repeated-key"});
  CHECK(finding(report, "repeated-key").counted == "repeats, as in strings 4 and 6");
  CHECK(finding(report, "repeated-key").observed == 2);
  CHECK(finding(report, "no-low-order-point").strings == 7);
  CHECK(finding(report, "stepped-secret").strings == 5);
  CHECK(finding(report, "repeated-half").strings == 2);
  CHECK(report.bits.at(255).strings == 7);
  CHECK(report.bits.at(256).strings == 2);
}

TEST_CASE("the repeat tests stop at their limit, and the others go on") {
  const uint32_t limit = GENERATE(9U, 10U);
  Sample sample = random_strings(64, 10);
  std::copy_n(sample[0].begin(), 64, sample[9].begin());
  Engine engine(Curve::gls254);
  Audit audit(Curve::gls254, limit);
  audit.add(examine(engine, sample.bytes, 64));
  const AuditReport report = audit.report();
  CHECK(report.strings_remembered == limit);
  CHECK(failures(report) == (limit == 10 ? Ids{"repeated-key", "repeated-half"} : Ids{}));
  CHECK(finding(report, "repeated-half").strings == limit);
  CHECK(finding(report, "any-preimage").strings == 10);
}

TEST_CASE("a test passes only with the strings that it needs") {
  const Curve curve = Curve::curve25519;
  const auto with = [&](size_t count) { return audited(curve, random_strings(32, count)); };
  CHECK(with(0).verdict() == Verdict::too_few_samples);
  CHECK(with(1).verdict() == Verdict::too_few_samples);
  CHECK(tests_with(Verdict::pass, with(2)) == Ids{"repeated-key"});

  // Thirteen tests share the rate, and this one has two tails: 2 · 2⁻²⁵ ≤ 10⁻⁶/13 < 2 · 2⁻²⁴.
  CHECK(finding(with(1), "fixed-sign-after").strings_needed == 25);
  CHECK(finding(with(24), "fixed-sign-after").verdict == Verdict::too_few_samples);
  CHECK(finding(with(25), "fixed-sign-after").verdict == Verdict::pass);
}

TEST_CASE("a test fails exactly when its tail is within its share of the false-alarm rate") {
  // Two padding bits have four tails: 4 · 2⁻²⁶ ≤ 10⁻⁶/13 < 4 · 2⁻²⁵.
  const size_t count = GENERATE(25U, 26U);
  Sample sample = random_strings(32, count);
  for (size_t i = 0; i < count; ++i) sample[i][31] |= 0x80;
  const Finding padding = finding(audited(Curve::curve25519, sample), "constant-padding");
  CHECK(is_close(padding.p_value, std::ldexp(4, -static_cast<int>(count))));
  CHECK((padding.verdict == Verdict::fail) == (count == 26));
}

TEST_CASE("binomial tails agree with exact rational sums") {
  CHECK(is_close(Binomial{21, 0.5}.at_least(21), 4.76837158203125e-07));
  CHECK(is_close(Binomial{10, 1.0 / 8}.at_least(3), 0.11950215324759483));
  CHECK(is_close(Binomial{100, 3.0 / 8}.at_least(20), 0.9999502374488223));
  CHECK(is_close(Binomial{1000, 1.0 / 128}.at_least(30), 9.69603581874556e-10));
  CHECK(is_close(Binomial{3000, 0.5}.at_most(1300), 1.4898202404571041e-13));
  CHECK(is_close(Binomial{20000, 1.0 / 8}.at_least(2750), 7.03760313470694e-08));
  CHECK(Binomial{0, 0.5}.at_least(0) == 1);
  CHECK(Binomial{5, 0.5}.at_most(5) == 1);
  CHECK(Binomial{5, 0.5}.at_least(6) == 0);
  CHECK(Binomial{5, 1}.at_least(5) == 1);
  CHECK(Binomial{10'000'000'000, 0.5}.at_least(6'000'000'000) == 0);
}

TEST_CASE("sample sizes agree with the normal approximation where that holds") {
  CHECK(audit::trials_needed(0.5, 1, 1e-6) == 20);
  // ((4.753 · 0.5 + 2.326 · 0.4998) · 64)², where 4.753 and 2.326 are the normal quantiles of 10⁻⁶ and 1%.
  CHECK(std::abs(static_cast<double>(audit::trials_needed(0.5, 0.5 - 1.0 / 64, 1e-6)) - 51300) < 300);
}

}  // namespace
}  // namespace ellig::test
