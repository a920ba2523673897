// The search of long strings: where it tests, its share of the false-alarm rate, and which cause it names first.
// faults_test.cpp plants each fault at several offsets.
#include <cmath>

#include "lib/audit/sample.hpp"

namespace ellig::test {
namespace {

const Suite& curve25519() { return suite_of("curve25519"); }

// Random strings of that size, of which only those in the prime-order subgroup are kept.
HiddenKeys without_low_order_points(size_t size, size_t count) {
  const HiddenKeys random = random_strings(size, 12 * count + 200);
  const std::vector<Traits> traits = Engine(curve25519()).inspect(random).traits;
  HiddenKeys sample(size);
  for (size_t i = 0; sample.count() < count; ++i) {
    if (traits.at(i)[Trait::coset] == 0) sample.push_back(random[i]);
  }
  return sample;
}

HiddenKeys with_bits_cleared(HiddenKeys strings, size_t byte, uint8_t mask) {
  for (size_t i = 0; i < strings.count(); ++i) strings[i][byte] &= static_cast<uint8_t>(~mask);
  return strings;
}

using OffsetsAndSizes = std::vector<std::pair<size_t, size_t>>;

OffsetsAndSizes places_of(const AuditReport& report) {
  OffsetsAndSizes places;
  for (const KeyPlace& place : report.places) places.emplace_back(place.offset, place.size);
  return places;
}

TEST_CASE("long random strings pass on every curve, and only their ends are tested in full") {
  const Suite& suite = suite_of(GENERATE(from_range(suite_names())));
  const AuditReport report = searched(suite, random_strings(150, 50));
  CAPTURE(suite.name, failures(report));
  CHECK(report.verdict() == Verdict::pass);
  CHECK(report.had_own_tests());
  CHECK(!report.tested_as_hidden_keys);
  CHECK(report.screening->last_offset == 118);
  CHECK(places_of(report) == (suite.name == "bn254-g2"
                                  ? OffsetsAndSizes{{0, 32}, {0, 64}, {0, 128}, {22, 128}, {86, 64}, {118, 32}}
                                  : OffsetsAndSizes{{0, 32}, {0, 64}, {86, 64}, {118, 32}}));
}

TEST_CASE("honest keys among random bytes pass every test") {
  const AuditReport report = searched(curve25519(), embedded(seeded_engine(curve25519()).keygen(3000).hidden, 9, 100));
  CHECK(report.places.size() == 4);
  CHECK(tests_with(Verdict::pass, report).size() == report.findings.size());
}

TEST_CASE("the screen seldom suspects random strings", "[.slow]") {
  size_t suspects = 0;
  for (uint64_t seed = 0; seed < 300; ++seed) {
    const AuditReport report = searched(curve25519(), random_strings(100, 128, seed), {.threads = 2});
    CHECK(report.verdict() == Verdict::pass);
    suspects += report.places.size() - 4;
  }
  CHECK(suspects <= 2);
}

TEST_CASE("the audit finds two flawed keys in strings of the greatest length") {
  HiddenKeys strings = embedded(without_low_order_points(32, 24), 1001, audit_longest_string);
  const Keys plain = seeded_engine(suite_of("ed25519")).keygen(24).keys;
  for (size_t i = 0; i < plain.count(); ++i) std::ranges::copy(plain[i], strings[i].subspan(333).begin());
  const AuditReport report = searched(curve25519(), strings, {.threads = 2});
  CHECK(places_of(report) == OffsetsAndSizes{{0, 32}, {0, 64}, {333, 32}, {1001, 32}, {1984, 64}, {2016, 32}});
  CHECK(fails_at(report, "plain-keys", 333));
  CHECK(fails_at(report, "no-low-order-point", 1001));
}

TEST_CASE("the audit finds a flawed point in hidden xwing keys and ciphertexts") {
  const Suite& xwing = suite_of("xwing");
  Engine engine = seeded_engine(xwing);
  const KeyPairs made = engine.keygen(12);
  HiddenKeys strings = GENERATE(true, false) ? made.hidden : HiddenKeys(engine.encapsulate(made.keys).ciphertexts);
  const size_t offset = strings.record_size() - 64;
  const HiddenKeys flawed = without_low_order_points(64, strings.count());
  for (size_t i = 0; i < flawed.count(); ++i) std::ranges::copy(flawed[i], strings[i].subspan(offset).begin());
  for (const AuditReport& report : {searched(xwing, strings), audited(curve25519(), strings)}) {
    const Finding first = report.failures().at(0);
    CHECK(first.id == "no-low-order-point");
    CHECK(first.place == KeyPlace{&curve25519(), offset, 64});
  }
}

TEST_CASE("a fault of whole 64-byte keys is not reported again for their halves") {
  HiddenKeys strings = random_strings(64, 10);
  std::copy_n(strings[2].begin(), 32, strings[7].begin());
  CHECK(failures(searched(curve25519(), strings)) == Ids{"repeated-half"});
}

TEST_CASE("the audit finds a flawed 32-byte key in a string that has the size of a 64-byte key") {
  const size_t offset = GENERATE(0U, 13U, 32U);
  CHECK(fails_at(searched(curve25519(), embedded(without_low_order_points(32, 30), offset, 64)), "no-low-order-point",
                 offset));
}

TEST_CASE("the thresholds of all tests that could run add up to the false-alarm rate") {
  const AuditReport report = searched(curve25519(), embedded(without_low_order_points(32, 30), 9, 100));
  double always_run = 0;
  double at_one_place = 0;
  for (const Finding& each : report.findings)
    (each.place && each.place->found_by_screen ? at_one_place : always_run) += each.threshold;
  REQUIRE(report.places.size() == 5);
  CHECK(report.screening->places == 69 + 37);
  CHECK(std::abs((always_run + 106 * at_one_place) / audit_false_alarm_rate - 1) < 1e-9);
}

TEST_CASE("a place that the screen chose needs more evidence than the ends, since it is the worst of many") {
  // 8⁻¹⁰ is 9.3·10⁻¹⁰. The ends have 0.9·10⁻⁶/45 for each test, and other places 10⁻⁷/106/12.
  const HiddenKeys flawed = without_low_order_points(32, 10);
  CHECK(fails_at(searched(curve25519(), embedded(flawed, 0, 100)), "no-low-order-point", 0));
  const AuditReport report = searched(curve25519(), embedded(flawed, 9, 100));
  CHECK(places_of(report).at(2) == std::pair<size_t, size_t>(9, 32));
  CHECK(failures(report).empty());
}

TEST_CASE("a place that the screen chose is tested in all strings, with its share of the memory for repeats") {
  const HiddenKeys strings = embedded(without_low_order_points(32, 1500), 3, 40);
  const AuditReport report = searched(curve25519(), strings, {.repeat_limit = 400});
  CHECK(places_of(report) == OffsetsAndSizes{{0, 32}, {3, 32}, {8, 32}});
  CHECK(report.failures().at(0).observed == 1500);
  CHECK(report.strings_remembered == 100);
  CHECK(finding(report, "repeated-key").strings == 100);
}

TEST_CASE("strings that were captured twice do not hide a flawed key from the screen") {
  HiddenKeys strings = embedded(without_low_order_points(32, 30), 21, 100);
  for (size_t i = 0; i < 30; ++i) strings.push_back(copy_of(strings[i]));
  const AuditReport report = searched(curve25519(), strings);
  CHECK(report.places.size() == 5);
  CHECK(fails_at(report, "no-low-order-point", 21));
}

TEST_CASE("strings of different lengths are cut to the shortest") {
  const HiddenKeys strings = embedded(without_low_order_points(32, 30), 18, 3000);
  Audit audit(curve25519());
  for (size_t i = 0; i < strings.count(); ++i) audit.add(strings[i].first(i == 20 ? 50 : 3000 - i));
  const AuditReport report = audit.report();
  CHECK(report.strings_by_size == std::map<size_t, uint64_t>{{50, 30}});
  CHECK(report.lengths.longest == 3000);
  CHECK(report.lengths.cut_to == 50);
  CHECK(fails_at(report, "no-low-order-point", 18));
  CHECK(searched(suite_of("mlkem768"), slice(strings, 0, 2)).lengths.cut_to == audit_longest_string);
}

TEST_CASE("a shorter random string after the first block is tested as far as it reaches") {
  Audit audit(suite_of("gls254"));
  add_all(audit, random_strings(40, audit_block_size));
  add_all(audit, random_strings(35, 10, 3));
  const AuditReport report = audit.report();
  CHECK(report.verdict() == Verdict::pass);
  for (const Finding& each : report.findings)
    CHECK(each.strings == audit_block_size + (each.place && each.place->offset == 8 ? 0 : 10));
}

TEST_CASE("fixed bits come before the plain keys that they make random strings resemble") {
  const Suite& suite = suite_of(GENERATE("curve25519", "mlkem768"));
  const size_t size = suite.kem ? 1252 : 100;
  const AuditReport report =
      searched(suite, with_bits_cleared(random_strings(size, suite.kem ? 2000 : 500), size - 1, 0xfc));
  const std::string cause = "bits 2 to 7 of byte " + std::to_string(size - 1) + " are always 0";
  const std::vector<Finding> failed = report.failures();
  CHECK(failed.at(0).id == "biased-bits");
  CHECK(std::ranges::count(failed, "plain-keys", &Finding::id) > 0);
  for (const Finding& each : failed) {
    CAPTURE(each.id, each.advice);
    CHECK(each.explained_by_fixed_bits == (each.id != "biased-bits"));
    CHECK(each.advice.find(cause) != std::string::npos);
  }
}

TEST_CASE("constant padding comes before plain keys, unless the strings really are plain keys") {
  const std::vector<Finding> failed =
      searched(curve25519(), with_bits_cleared(random_strings(32, 2000), 31, 0xc0)).failures();
  CHECK(failed.at(0).id == "constant-padding");
  CHECK(failed.back().id == "plain-keys");
  CHECK(failed.back().explained_by_fixed_bits);

  const Suite& suite = suite_of(GENERATE("curve25519", "curve1174", "gls254", "bn254-g1"));
  const Finding first = searched(curve25519(), seeded_engine(suite).keygen(100).keys).failures().at(0);
  CHECK(first.id == "plain-keys");
  CHECK(!first.explained_by_fixed_bits);
}

TEST_CASE("a fixed header is named as such, and does not hide the flawed key after it") {
  const size_t header = GENERATE(5U, 70U, 300U);
  HiddenKeys strings = embedded(without_low_order_points(32, 60), header, header + 100);
  for (size_t byte = 0; byte < header; ++byte) strings = with_bits_cleared(strings, byte, 0xff);
  const AuditReport report = searched(curve25519(), strings);
  CAPTURE(header);
  CHECK(fails_at(report, "no-low-order-point", header));
  for (const Finding& each : report.failures()) {
    CAPTURE(each.id, each.advice);
    if (each.place && each.place->offset == header) continue;
    CHECK(each.advice.find("bytes 0 to " +
                           std::to_string(each.place ? std::min(header, each.place->size) - 1 : header - 1) +
                           " are always the same") != std::string::npos);
  }
}

TEST_CASE("a bit counts as fixed despite a stray string") {
  HiddenKeys strings = with_bits_cleared(random_strings(40, 100), 17, 0x0d);
  strings[50][17] = 0xff;
  const std::string advice = searched(curve25519(), strings).failures().at(0).advice;
  CHECK(advice.starts_with("Some bits are fixed: bits 0, 2 and 3 of byte 17 are almost always 0. "));
}

}  // namespace
}  // namespace ellig::test
