// The audit's statistics, and the audit as the judge of this library's own output.
#include <algorithm>
#include <cmath>

#include "audit/binomial.hpp"
#include "lib/audit/sample.hpp"
#include "support/catch.hpp"
#include "support/kernels.hpp"

namespace ellig::test {
namespace {

using audit::Binomial;

// Enough to find a stepped secret even when a random sign of v halves its effect.
constexpr size_t ample = 10000;

bool is_close(double value, double exact) { return std::abs(value - exact) <= 1e-9 * exact; }

TEST_CASE("keygen and encode look random on every curve and kernel", "[kernels]") {
  const Suite& suite = suite_of(GENERATE(from_range(suite_names())));
  const size_t needed = strings_needed(suite, suite.hidden.encoded);
  CHECK(std::max(needed, strings_needed(suite, suite.hidden.generated)) <=
        (suite.name == "bn254-g1" ? 5000 : 3000));  // as the manual says
  for (const TestKernel& kernel : test_kernels(suite)) {
    CAPTURE(kernel.name);
    Engine engine = kernel.engine();
    if (suite.hidden.generated != suite.hidden.encoded) {
      check_every_test_passes(suite, engine.keygen(kernel.is_emulated() ? 2500 : ample).hidden);
    }
    const KeyPairs uniform = uniform_keys(engine, needed);
    check_every_test_passes(suite, uniform.hidden);
    check_every_test_passes(suite, engine.encode(uniform.keys));
  }
}

TEST_CASE("keygen and encode look random when called for one key at a time") {
  const Suite& suite = suite_of(GENERATE(from_range(suite_names())));
  Engine engine = seeded_engine(suite);
  HiddenKeys fresh(suite.hidden.generated);
  HiddenKeys encoded(suite.hidden.encoded);
  for (size_t left = strings_needed(suite, fresh.record_size()); left > 0; --left)
    fresh.push_back(engine.keygen(1).hidden[0]);
  const Keys keys = uniform_keys(engine, strings_needed(suite, encoded.record_size())).keys;
  for (size_t i = 0; i < keys.count(); ++i) encoded.push_back(engine.encode(slice(keys, i, 1))[0]);
  check_every_test_passes(suite, fresh);
  check_every_test_passes(suite, encoded);
}

// A string of bn254-g2 costs ten times as much as most, and comes from the same sampler as one of bn254-g1.
TEST_CASE("a million of our strings pass, or 200,000 on bn254-g2", "[.slow]") {
  const Suite& suite = suite_of(GENERATE(from_range(suite_names())));
  Engine engine = seeded_engine(suite);
  Audit audit(suite, {.threads = 2});
  for (int left = suite.name == "bn254-g2" ? 20 : 100; left > 0; --left) add_all(audit, engine.keygen(10'000).hidden);
  const AuditReport report = audit.report();
  CAPTURE(suite.name, failures(report));
  CHECK(tests_with(Verdict::pass, report).size() == report.findings.size());
}

TEST_CASE("the bare encodings of uniform points look random", "[kernels]") {
  const Suite& suite = suite_of(GENERATE("curve25519", "ed25519", "curve1174"));
  for (const TestKernel& kernel : test_kernels(suite)) {
    CAPTURE(kernel.name);
    Engine engine = kernel.engine();
    check_every_test_passes(suite, engine.encode_bare(engine.decode_bare(random_strings(32, 2500))));
  }
}

TEST_CASE("random bytes pass every test that applies") {
  struct Case {
    const char* curve;
    size_t size;
    size_t tests;
  };
  const auto [curve, size, tests] =
      GENERATE(Case{"curve25519", 32, 13}, Case{"ed25519", 32, 13}, Case{"curve1174", 32, 11}, Case{"gls254", 32, 7},
               Case{"curve25519", 64, 11}, Case{"ed25519", 64, 11}, Case{"curve1174", 64, 10}, Case{"gls254", 64, 9},
               Case{"secp256k1", 64, 6}, Case{"p256", 64, 6}, Case{"bn254-g1", 64, 7}, Case{"bn254-g2", 128, 8},
               Case{"secp256k1", 32, 2}, Case{"p256", 33, 2}, Case{"bn254-g2", 64, 2});
  const AuditReport report = audited(suite_of(curve), random_strings(size, size == 128 ? ample / 2 : ample));
  CHECK(report.findings.size() == tests);
  CHECK(report.bits.size() == 8 * size);
  for (const Finding& each : report.findings) {
    CAPTURE(curve, size, each.id);
    CHECK(each.verdict == Verdict::pass);
    CHECK(each.p_value > 1e-4);
  }
}

// The false-alarm rate rests on each count being binomial. A rate of one in a million is too small to observe, so this
// checks the distribution in each string, and that small audits reach a p-value of 0.1 no more than a tenth of the
// time.
TEST_CASE("in random strings, the count behind favoured-keys is binomial") {
  const Suite& suite = suite_of(GENERATE("curve25519", "curve1174"));
  const unsigned h = suite.audit.cosets;
  constexpr size_t audits = 500;
  constexpr size_t each = 40;
  const HiddenKeys strings = random_strings(64, audits * each);
  const std::vector<Traits> seen = Engine(suite).inspect(strings).traits;
  for (unsigned value = 0; value <= h; ++value) {
    const auto hits = static_cast<uint64_t>(std::count_if(
        seen.begin(), seen.end(), [&](const Traits& traits) { return traits[Trait::encodable_coset] == value; }));
    const Binomial law{seen.size(), Binomial{h, 0.5}.at_least(value) - Binomial{h, 0.5}.at_least(value + 1)};
    CAPTURE(suite.name, value, hits);
    CHECK(std::min(law.at_least(hits), law.at_most(hits)) > 1e-4);
  }

  uint64_t alarms = 0;
  for (size_t i = 0; i < audits / 5; ++i) {
    const AuditReport report = audited(suite, slice(strings, i * each, each));
    alarms += finding(report, "favoured-keys").p_value <= 0.1 ? 1U : 0U;
  }
  CHECK(alarms > 0);
  CHECK(Binomial{audits / 5, 0.1}.at_least(alarms) > 1e-3);
}

TEST_CASE("every chance that a plan gives is what random strings show", "[.slow]") {
  const Suite& suite = suite_of(GENERATE(from_range(suite_names())));
  for (const size_t size : audited_sizes(suite)) {
    for (const Finding& each : audited(suite, random_strings(size, 200'000, size)).findings) {
      CAPTURE(suite.name, size, each.id, each.observed, each.expected);
      CHECK(each.p_value > 1e-4);
      if (each.id == "uneven-low-order-point") continue;  // it shows the fullest of many counts
      CHECK(std::abs(static_cast<double>(each.observed) - each.expected) <= 4 * std::sqrt(each.expected) + 1e-9);
    }
  }
}

// Each operation's output is hidden again. A key that was selected for having a 32-byte form keeps that bias.
TEST_CASE("of all that can be hidden again, only the keys of 32-byte strings can be told from random") {
  const Suite& suite = suite_of(GENERATE(from_range(suite_names())));
  CAPTURE(suite.name);
  Engine engine = seeded_engine(suite);
  const size_t count = strings_needed(suite, suite.hidden.encoded);
  Random random = Random::seeded_for_tests(4);
  const MessageList messages(random, count);
  const KeyPairs made = uniform_keys(engine, count);
  const auto hidden_again = [&](const char* source, const RecordList& points) {
    CAPTURE(source);
    check_every_test_passes(suite, engine.encode(Keys(points)));
  };
  hidden_again("decode", engine.decode(random_strings(suite.hidden.encoded, count)));
  hidden_again("hash to curve", engine.hash_to_curve(messages.all()));
  for (const Encoding encoding : {Encoding::uncompressed, Encoding::x_only, Encoding::coordinates}) {
    CAPTURE(encoding);
    if (!suite.keys[encoding]) continue;
    hidden_again("pubkey", engine.pubkey(made.secrets, encoding));
    hidden_again("convert", engine.convert(made.keys, encoding));
  }
  if (const Suite& other = exchange_suite(suite); &other != &suite) {
    check_every_test_passes(other, seeded_engine(other).encode(engine.exchange_keys(made.keys)));
  }
  if (suite.hidden.generated == suite.hidden.encoded) return;

  const KeyPairs selected = engine.keygen(2 * count);
  for (const Keys& keys : {engine.pubkey(selected.secrets), engine.decode(random_strings(32, 2 * count))}) {
    CHECK(failures(audited(suite, engine.encode(keys))) == Ids{"favoured-keys"});
  }
  if (suite.name == "curve25519")
    hidden_again("derive", engine.derive(SecretKey(made.secrets[0]), slice(selected.keys, 0, count)));
}

TEST_CASE("the point in a hidden signature passes as a hidden key") {
  const auto [curve, group] = GENERATE(table<std::string, std::string>({{"curve25519", "ed25519"},
                                                                        {"ed25519", "ed25519"},
                                                                        {"secp256k1", "secp256k1"},
                                                                        {"bn254-g1", "bn254-g2"},
                                                                        {"bn254-g2", "bn254-g1"}}));
  Engine engine = seeded_engine(suite_of(curve));
  HiddenKeys points(suite_of(group).hidden.encoded);
  Random random = Random::seeded_for_tests(5);
  const MessageList messages(random, strings_needed(suite_of(group), points.record_size()));
  const HiddenSignatures hidden = engine.hide(engine.sign(SecretKey(engine.keygen(1).secrets[0]), messages.all(), {}));
  for (size_t i = 0; i < hidden.count(); ++i) points.push_back(hidden[i].first(points.record_size()));
  check_every_test_passes(suite_of(group), points);
}

TEST_CASE("the tests keep their ids and their order") {
  const Ids generic{"plain-keys",         "constant-padding",       "biased-bits",
                    "no-low-order-point", "uneven-low-order-point", "shared-low-order-point"};
  const auto ids = [](const char* curve, size_t size) {
    Ids found;
    for (const Finding& each : audited(suite_of(curve), random_strings(size, 2)).findings) found.emplace_back(each.id);
    return found;
  };
  const auto around = [&](Ids before, const Ids& after) {
    for (const Ids& part : {generic, after}) before.insert(before.end(), part.begin(), part.end());
    return before;
  };
  CHECK(ids("curve25519", 32) ==
        around({"repeated-key"}, {"retried-low-order-point", "stepped-secret", "stepped-secret-redrawn",
                                  "root-as-computed", "fixed-sign-after", "fixed-sign-before"}));
  CHECK(ids("gls254", 64) == around({"repeated-key", "repeated-half"}, {"any-preimage"}));
  CHECK(ids("p256", 33) == Ids{"plain-keys", "biased-bits"});
}

TEST_CASE("counts over several blocks and threads equal those made one string at a time") {
  const Suite& suite = suite_of("gls254");
  const HiddenKeys sample = random_strings(32, audit_block_size + 700);
  const std::vector<Traits> traits = Engine(suite).inspect(sample).traits;
  uint64_t in_subgroup = 0;
  uint64_t like_previous = 0;
  uint64_t odd = 0;
  for (size_t i = 0; i < sample.count(); ++i) {
    in_subgroup += traits[i][Trait::coset] == 0 ? 1U : 0U;
    like_previous += i > 0 && traits[i][Trait::coset] == traits[i - 1][Trait::coset] ? 1U : 0U;
    odd += sample[i][0] % 2U;
  }
  const Statuses plain = Engine(suite).check_plain(sample.bytes());

  Audit audit(suite, {.threads = GENERATE(1U, 3U)});
  add_all(audit, sample);
  const AuditReport report = audit.report();
  CHECK(finding(report, "no-low-order-point").observed == in_subgroup);
  CHECK(finding(report, "shared-low-order-point").observed == like_previous);
  CHECK(finding(report, "shared-low-order-point").trials == sample.count() - 1);
  CHECK(finding(report, "plain-keys").observed == static_cast<uint64_t>(std::ranges::count(plain, Status::ok)));
  CHECK(report.bits[0].ones == odd);

  audit.add(sample[5]);
  CHECK(finding(audit.report(), "repeated-key").counted == "repeats, as in strings 6 and 17085");
}

TEST_CASE("a key is a repeat across the two sizes, and each test counts only the strings that it applies to") {
  const Suite& suite = suite_of("curve25519");
  Engine engine = seeded_engine(suite);
  const KeyPairs fresh = engine.keygen(5);
  Audit audit(suite);
  add_all(audit, fresh.hidden);
  add_all(audit, engine.encode(slice(fresh.keys, 3, 2)));
  const AuditReport report = audit.report();
  CHECK(report.strings_by_size == std::map<size_t, uint64_t>{{32, 5}, {64, 2}});
  CHECK(failures(report) == Ids{"repeated-key"});
  CHECK(finding(report, "repeated-key").counted == "repeats, as in strings 4 and 6");
  CHECK(finding(report, "repeated-key").observed == 2);
  CHECK(finding(report, "plain-keys").trials == 9);
  CHECK(finding(report, "no-low-order-point").strings == 7);
  CHECK(finding(report, "stepped-secret").strings == 5);
  CHECK(finding(report, "repeated-half").strings == 2);
  CHECK(finding(report, "favoured-keys").strings == 2);
  CHECK(report.bits.at(255).strings == 7);
  CHECK(report.bits.at(256).strings == 2);
}

TEST_CASE("the repeat tests stop at their limit, and the others go on") {
  const Suite& suite = suite_of("gls254");
  const uint32_t limit = GENERATE(9U, 10U);
  HiddenKeys sample = random_strings(64, 10);
  std::copy_n(sample[0].begin(), 64, sample[9].begin());
  const AuditReport report = searched(suite, sample, {.repeat_limit = limit});
  CHECK(report.strings_remembered == limit);
  CHECK(failures(report) == (limit == 10 ? Ids{"repeated-key", "repeated-half"} : Ids{}));
  CHECK(finding(report, "repeated-half").strings == limit);
  CHECK(finding(report, "any-preimage").strings == 10);
}

TEST_CASE("a test passes only with the strings that it needs") {
  const Suite& curve = suite_of("curve25519");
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
  HiddenKeys sample = random_strings(32, count);
  for (size_t i = 0; i < count; ++i) sample[i][31] |= 0x80;
  const Finding padding = finding(audited(suite_of("curve25519"), sample), "constant-padding");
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
