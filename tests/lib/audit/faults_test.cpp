// A faulty generator for each of the audit's tests. The audit must find each fault in the keys alone, with about twice
// the strings that its test needs, and again with the keys inside longer strings.
#include <algorithm>
#include <cmath>
#include <optional>

#include "lib/audit/affine.hpp"
#include "lib/audit/sample.hpp"
#include "support/catch.hpp"

namespace ellig::test {
namespace {

// The parts from which a generator of 32-byte strings is made.
template <class Edwards>
class Forge {
 public:
  using Point = Affine<Edwards>;
  static constexpr unsigned h = Edwards::cofactor;

  Forge() {
    // A bare point differs from its projection by a low-order point, which half the time generates them all.
    for (uint64_t seed = 0; low_order_.size() < h; ++seed) {
      const HiddenKeys string = random_strings(32, 1, seed);
      const Point generator = Point::from(engine_.decode_bare(string, Encoding::coordinates)[0]) +
                              -Point::from(engine_.decode(string, Encoding::coordinates)[0]);
      low_order_ = {Point{}};
      for (Point next = generator; next != Point{}; next = next + generator) low_order_.push_back(next);
    }
  }

  // Not from keygen, whose keys have already been selected for having encodings: that would cancel the faults' bias.
  Point fresh_key() {
    SecretKeys secret(engine_.suite().secret_size, 1);
    random_.fill(secret[0].first(31));  // in range on both curves
    return Point::from(engine_.pubkey(secret, Encoding::coordinates)[0]);
  }

  // x is even on both curves.
  Point base() { return Point::from(engine_.convert(one<Keys>(Edwards::base_y.bytes()), Encoding::coordinates)[0]); }

  const Point& low_order(unsigned k) { return low_order_.at(k % h); }
  const Point& any_low_order() { return low_order(random_byte()); }

  uint8_t random_byte() {
    uint8_t byte = 0;
    random_.fill({&byte, 1});
    return byte;
  }

  std::optional<Bytes32> hide(const Point& point) {
    const HiddenKeys hidden = engine_.encode_bare(one<Points>(point.coordinates(), Encoding::coordinates));
    return all_ok(hidden.statuses()) ? std::optional(first32(hidden[0])) : std::nullopt;
  }

  // The first `count` strings that `attempt` makes of fresh keys.
  template <class Attempt>
  HiddenKeys make(size_t count, Attempt attempt) {
    HiddenKeys sample(32);
    while (sample.count() < count) {
      if (const std::optional<Bytes32> hidden = attempt(fresh_key())) sample.push_back(*hidden);
    }
    return sample;
  }

  // Audits `count` such strings. The test `id` must also find their fault inside longer strings, given twice as many.
  template <class Attempt>
  AuditReport audit(size_t count, Attempt attempt, std::string_view id) {
    const HiddenKeys sample = make(2 * count, attempt);
    check_found_anywhere(suite(), sample, id);
    return audited(suite(), slice(sample, 0, count));
  }

  template <class Attempt>
  void check_fails(size_t count, Attempt attempt, const std::string& id) {
    CHECK(finding(audit(count, attempt, id), id).verdict == Verdict::fail);
  }

  template <class Attempt>
  void check_fails_only(size_t count, Attempt attempt, const std::string& id) {
    CHECK(failures(audit(count, attempt, id)) == Ids{id});
  }

  [[nodiscard]] const Suite& suite() const { return engine_.suite(); }

  // Fills the bits of `t` from `first_bit` up at random.
  Bytes32 padded(Bytes32 t, unsigned first_bit) {
    t[31] |= static_cast<uint8_t>(random_byte() << first_bit % 8);
    return t;
  }

 private:
  Engine engine_ = seeded_engine(suite_of(Edwards::name));
  Random random_ = Random::seeded_for_tests(3);
  std::vector<Point> low_order_;
};

bool has_odd_v(const Affine<Ed25519>& point) {
  static const Ed25519::Field scale = Ed25519::Field(-486664).sqrt();
  return (scale * (1 + point.y) / ((1 - point.y) * point.x)).is_odd();
}

// The inverse of Elligator 1 as its paper gives it, which may be t or −t.
Curve1174::Field textbook_inverse(const Affine<Curve1174>& point) {
  using Field = Curve1174::Field;
  const Field s = Field::from_decimal("1806494121122717992522804053500797229648438766985538871240722010849934886421");
  const Field c = 2 / (s * s);
  const Field b = 1 + (point.y - 1) / (2 * (point.y + 1)) * (c + 1 / c);
  const Field x = (b * b - 1).power(1, 4) - b;
  const Field u = x * ((c - 1) * s * x * (1 + x) * point.x * (x * x + 1 / (c * c))).power(-1, 2);
  return (1 - u) / (1 + u);
}

// The first `count` honest strings of two elements that `keep` accepts, given each one's traits and key.
template <class Keep>
HiddenKeys filtered(const Suite& suite, size_t count, Keep keep) {
  Engine engine = seeded_engine(suite);
  HiddenKeys sample(suite.hidden.encoded);
  while (sample.count() < count) {
    const HiddenKeys honest = uniform_keys(engine, 64).hidden;
    const Inspection seen = engine.inspect(honest);
    for (size_t i = 0; i < honest.count() && sample.count() < count; ++i) {
      if (keep(seen.traits[i], seen.keys[i])) sample.push_back(honest[i]);
    }
  }
  return sample;
}

bool fails(const AuditReport& report, std::string_view id) { return finding(report, id).verdict == Verdict::fail; }

TEST_CASE("the audit finds plain public keys, in every size that it takes") {
  const Suite& suite = suite_of(GENERATE(from_range(suite_names())));
  Engine engine = seeded_engine(suite);
  const Keys keys = engine.keygen(200).keys;
  for (const size_t size : audited_sizes(suite)) {
    CAPTURE(suite.name, size);
    HiddenKeys sample(size);
    if (keys.record_size() == 32) {
      sample = HiddenKeys(keys.bytes().first(12 * 32), size);
    } else if (size > keys.record_size()) {
      const Keys points = engine.convert(keys, Encoding::uncompressed);
      for (size_t i = 0; i < keys.count(); ++i) sample.push_back(points[i].last(size));
    } else {  // the whole key, or its x
      for (size_t i = 0; i < keys.count(); ++i)
        sample.push_back(keys[i].subspan((keys.record_size() - size) % 32, size));
    }
    const Finding found = finding(audited(suite, sample), "plain-keys");
    CHECK(found.verdict == Verdict::fail);
    CHECK(found.counted == "valid keys as they stand");
  }
}

TEST_CASE("the audit finds the plain keys of a curve that was not named") {
  const Suite& suite =
      suite_of(GENERATE("ed25519", "curve1174", "gls254", "secp256k1", "p256", "bn254-g1", "bn254-g2"));
  const Keys keys = seeded_engine(suite).keygen(60).keys;
  HiddenKeys sample(suite.audit.plain_size);
  for (size_t i = 0; i < keys.count(); ++i)
    sample.push_back(keys[i].subspan(keys.record_size() % 32, sample.record_size()));
  const Finding found = finding(audited(suite_of("curve25519"), sample), "plain-keys");
  CHECK(found.verdict == Verdict::fail);
  CHECK(found.counted == "valid " + std::string(suite.name) + " keys as they stand");
  check_found_anywhere(suite, sample, "plain-keys");
  check_found_anywhere(suite_of("curve25519"), sample, "plain-keys");
}

TEST_CASE("the audit finds constant padding anywhere") {
  const Suite& suite = suite_of(GENERATE("curve25519", "curve1174", "gls254"));
  HiddenKeys sample = random_strings(32, 60);
  for (size_t i = 0; i < sample.bytes().size(); ++i) sample.bytes()[i] |= suite.audit.padding_bits[i % 32];
  check_found_anywhere(suite, sample, "constant-padding");
}

TEST_CASE("the audit finds any one constant bit, and says which") {
  const Suite& suite = suite_of(GENERATE("curve25519", "ed25519", "curve1174", "gls254", "p256"));
  const size_t bit = GENERATE(3U, 127U, 250U, 254U, 255U, 383U, 511U);
  const bool set = GENERATE(false, true);
  HiddenKeys sample = random_strings(bit < 256 ? suite.hidden.generated : 64, 42);
  const auto mask = static_cast<uint8_t>(1 << bit % 8);
  for (size_t i = 0; i < sample.count(); ++i) {
    uint8_t& byte = sample[i][bit / 8];
    byte = static_cast<uint8_t>(set ? byte | mask : byte & ~mask);
  }
  const AuditReport report = audited(suite, sample);
  const std::string id = (suite.audit.padding_bits[bit / 8 % 32] & mask) != 0 ? "constant-padding" : "biased-bits";
  CHECK(failures(report) == Ids{id});
  CHECK(finding(report, id).counted == "ones in bit " + std::to_string(bit));
  for (size_t i = 0; i < report.bits.size(); ++i) CHECK((report.bits[i].bias == Bias::certain) == (i == bit));
}

TEMPLATE_TEST_CASE("the audit finds a missing, uneven or shared low-order point", "", Ed25519, Curve1174) {
  Forge<TestType> forge;
  constexpr unsigned h = Forge<TestType>::h;
  const size_t few = h == 8 ? 16 : 22;
  forge.check_fails(
      few, [&](const auto& key) { return forge.hide(key); }, "no-low-order-point");
  forge.check_fails(
      few, [&](const auto& key) { return forge.hide(key + forge.low_order(1)); }, "shared-low-order-point");

  const auto only_even = [&](const auto& key) { return forge.hide(key + forge.low_order(2U * forge.random_byte())); };
  forge.check_fails(130, only_even, "uneven-low-order-point");

  const auto never_identity = [&](const auto& key) {
    const unsigned k = forge.random_byte() % h;
    return k == 0 ? std::nullopt : forge.hide(key + forge.low_order(k));
  };
  CHECK(fails(audited(forge.suite(), forge.make(130 * (h - 1), never_identity)), "uneven-low-order-point"));

  unsigned counter = 0;
  const auto counted_up = [&](const auto& key) {
    const auto hidden = forge.hide(key + forge.low_order(counter));
    counter += hidden.has_value();
    return hidden;
  };
  forge.check_fails_only(200, counted_up, "shared-low-order-point");
}

TEST_CASE("the audit finds the same faults in 64-byte strings") {
  const Suite& curve = suite_of(GENERATE("curve25519", "ed25519", "curve1174", "gls254"));
  const auto in_coset = [](uint8_t coset) {
    return [=](const Traits& traits, ByteView /*key*/) { return traits[Trait::coset] == coset; };
  };
  CHECK(fails(audited(curve, filtered(curve, 40, in_coset(0))), "no-low-order-point"));
  CHECK(fails(audited(curve, filtered(curve, 42, in_coset(1))), "shared-low-order-point"));

  // Odd cosets are three times as likely as even ones.
  const auto uneven = [](const Traits& traits, ByteView key) { return traits[Trait::coset] % 2 == 1 || key[0] < 85; };
  CHECK(fails(audited(curve, filtered(curve, 500, uneven)), "uneven-low-order-point"));

  check_found_anywhere(curve, filtered(curve, 60, in_coset(0)), "no-low-order-point");
  check_found_anywhere(curve, filtered(curve, 60, in_coset(1)), "shared-low-order-point");
}

TEMPLATE_TEST_CASE("the audit finds a generator that retries the low-order point", "", Ed25519, Curve1174) {
  Forge<TestType> forge;
  const auto retrying = [&](const auto& key) {
    std::optional<Bytes32> hidden;
    for (int tries = 0; tries < 32 && !hidden; ++tries) hidden = forge.hide(key + forge.any_low_order());
    return hidden;
  };
  const HiddenKeys sample = forge.make(forge.h == 8 ? 1100 : 580, retrying);
  CHECK(failures(audited(forge.suite(), sample)) == Ids{"retried-low-order-point"});
  if (forge.h == 8) check_found_anywhere(forge.suite(), sample, "retried-low-order-point");
}

TEMPLATE_TEST_CASE("the audit finds a generator that steps its secret", "", Ed25519, Curve1174) {
  Forge<TestType> forge;
  const bool by_cofactor = GENERATE(false, true);
  auto step = forge.base();
  for (unsigned multiple = 1; by_cofactor && multiple < forge.h; multiple *= 2) step = step + step;

  const auto stepping = [&](bool redraw) {
    return [&, redraw](auto key) {
      for (auto low = forge.any_low_order();; key = key + step) {
        if (const auto hidden = forge.hide(key + low)) return hidden;
        if (redraw) low = forge.any_low_order();
      }
    };
  };
  const HiddenKeys stepped = forge.make(1000, stepping(false));
  if (by_cofactor && forge.h == 8) check_found_anywhere(forge.suite(), stepped, "stepped-secret");
  const Finding kept = finding(audited(forge.suite(), stepped), "stepped-secret");
  CHECK(kept.verdict == Verdict::fail);
  CHECK(kept.counted.ends_with(by_cofactor ? "D = hG" : "D = G"));

  // This one is too weak for the screen, but the ends of a string are tested in any case.
  const HiddenKeys redrawn = forge.make(400 * forge.h, stepping(true));
  CHECK(fails(audited(forge.suite(), redrawn), "stepped-secret-redrawn"));
  const size_t offset = by_cofactor ? 0 : 5;
  CHECK(fails_at(audited(forge.suite(), embedded(redrawn, offset, 37)), "stepped-secret-redrawn", offset));
}

TEST_CASE("the audit finds an Elligator 2 root left as computed") {
  using Field = Ed25519::Field;
  Forge<Ed25519> forge;
  const Field sqrt_minus_one = Field(2).power(-1, 4);
  const auto as_computed = [&](const auto& key) {
    auto hidden = forge.hide(key + forge.any_low_order());
    if (!hidden) return hidden;
    hidden->back() &= 0x3f;
    const Field square = Field(*hidden) * Field(*hidden);
    const Field root = square.power(3, 8);
    return std::optional(forge.padded((root * root == square ? root : root * sqrt_minus_one).bytes(), 255));
  };
  forge.check_fails_only(40, as_computed, "root-as-computed");
}

TEST_CASE("the audit finds an Elligator 1 root left as computed") {
  Forge<Curve1174> forge;
  const auto as_computed = [&](const auto& key) {
    const auto point = key + forge.any_low_order();
    return forge.hide(point) ? std::optional(forge.padded(textbook_inverse(point).bytes(), 251)) : std::nullopt;
  };
  forge.check_fails_only(42, as_computed, "root-as-computed");
}

TEST_CASE("the audit finds a root left as computed in the second half of 64-byte strings") {
  const Suite& suite = suite_of(GENERATE("curve25519", "curve1174"));
  const HiddenKeys halves = random_strings(32, 200);
  const std::vector<Traits> traits = Engine(suite).inspect(halves).traits;
  HiddenKeys sample(64);
  for (size_t i = 1; sample.count() < 42; i += 2) {
    if (traits.at(i)[Trait::root_as_computed] == 1) sample.push_back(halves.bytes().subspan(32 * (i - 1), 64));
  }
  CHECK(failures(audited(suite, sample)) == Ids{"root-as-computed"});
}

TEST_CASE("the audit finds a fixed sign") {
  Forge<Ed25519> forge;
  const bool odd = GENERATE(false, true);
  const auto fixed = [=](const auto& point) { return has_odd_v(point) == odd ? point : -point; };
  const auto after = [&](const auto& key) { return forge.hide(fixed(key + forge.any_low_order())); };
  const auto before = [&](const auto& key) { return forge.hide(fixed(key) + forge.any_low_order()); };
  forge.check_fails_only(42, after, "fixed-sign-after");
  forge.check_fails_only(42, before, "fixed-sign-before");
}

TEST_CASE("the audit finds keys that were made for the 32-byte form, as often as it promises") {
  const Suite& suite = suite_of(GENERATE("curve25519", "ed25519", "curve1174"));
  const unsigned h = suite.audit.cosets;
  const uint64_t needed = finding(audited(suite, random_strings(64, 2)), "favoured-keys").strings_needed;
  CHECK(needed < 600);

  Engine engine = seeded_engine(suite);
  constexpr size_t runs = 20;
  size_t found = 0;
  double rate = 0;
  for (size_t run = 0; run < runs; ++run) {
    const AuditReport report = audited(suite, engine.encode(engine.keygen(needed).keys));
    found += failures(report) == Ids{"favoured-keys"} ? 1U : 0U;
    const Finding& favoured = finding(report, "favoured-keys");
    REQUIRE(favoured.trials == h * needed);
    rate += static_cast<double>(favoured.observed) / static_cast<double>(favoured.trials * runs);
    CHECK(favoured.advice.find("keygen --size 64") != std::string_view::npos);
  }
  CHECK(found >= runs - 2);
  if (suite.name == "curve25519") check_found_anywhere(suite, engine.encode(engine.keygen(1200).keys), "favoured-keys");
  CHECK(std::abs(rate - (0.5 + 0.5 / h)) < 4 * 0.5 / std::sqrt(static_cast<double>(h * needed * runs)));
}

// test_slow_mistakes.py has encoders that really make the mistakes of the Weierstrass curves.
TEST_CASE("the audit finds an encoder that accepts any preimage") {
  // Such an encoder takes a point with twice the preimages no more readily than the other.
  const Suite& suite = suite_of(GENERATE("gls254", "secp256k1", "p256", "bn254-g1", "bn254-g2"));
  const auto any = [](const Traits& traits, ByteView key) { return traits[Trait::few_preimages] == 1 || key[9] < 128; };
  CAPTURE(suite.name);
  CHECK(failures(audited(suite, filtered(suite, suite.name == "gls254" ? 870 : 1500, any))) == Ids{"any-preimage"});
  if (suite.name == "gls254" || suite.name == "secp256k1")
    check_found_anywhere(suite, filtered(suite, 2000, any), "any-preimage");
}

TEST_CASE("the audit finds a t of one parity") {
  const Suite& suite = suite_of(GENERATE("secp256k1", "p256", "bn254-g1", "bn254-g2"));
  const int parity = GENERATE(0, 1);
  const auto fixed = [=](const Traits& traits, ByteView /*key*/) { return traits[Trait::odd_second] == parity; };
  CHECK(fails(audited(suite, filtered(suite, 50, fixed)), "fixed-parity"));
  if (parity == 1) check_found_anywhere(suite, filtered(suite, 60, fixed), "fixed-parity");
}

TEST_CASE("the audit finds a point of G2 to which nothing was added, in one string") {
  // The model hid the base point itself.
  const Suite& suite = suite_of("bn254-g2");
  const Bytes hidden = unhex(
      "cd447e35b8b6d8fe442e3d437204e52db2221a58008a05a6c4647159c324c9859b810e766ec9d28663ca82"
      "8dd5f4b3b2e4b06ce60741c7a87ce42c8218072e8c3075e467d6e67a4239df3a1957286629db3f8e721de7"
      "4db3a242399ae63d7ac014ff602b96f0c782fdfaf847dee2edf8626281ff6850b333903de1d531dda5a1");
  CHECK(failures(audited(suite, one<HiddenKeys>(hidden))) == Ids{"no-low-order-point"});
  check_found_anywhere(suite, one<HiddenKeys>(hidden), "no-low-order-point");
}

TEST_CASE("the audit finds a repeated half, under other padding too") {
  const Suite& suite = suite_of(GENERATE(from_range(suite_names())));
  Engine engine = seeded_engine(suite);
  HiddenKeys same_half = uniform_keys(engine, 4).hidden;
  if (suite.name == "p256" ||
      suite.name.starts_with("bn254")) {  // where the elements are digits, of which t₁ is higher
    std::copy_n(same_half[1].begin(), same_half.record_size() - 16, same_half[3].begin());
  } else {
    std::copy_n(same_half[1].begin(), 32, same_half[3].begin());
    same_half[3][31] ^= suite.audit.padding_bits[31];
  }
  const AuditReport report = audited(suite, same_half);
  CAPTURE(suite.name);
  CHECK(failures(report) == Ids{"repeated-half"});
  CHECK(finding(report, "repeated-half").counted == "repeats, as in strings 2 and 4");
  if (suite.name == "secp256k1") check_found_anywhere(suite, same_half, "repeated-half");
}

TEST_CASE("the audit finds a key encoded twice") {
  const Suite& suite = suite_of(GENERATE(from_range(suite_names())));
  Engine engine = seeded_engine(suite);
  Keys keys = uniform_keys(engine, 3).keys;
  keys.push_back(copy_of(keys[0]));
  const HiddenKeys hidden = engine.encode(keys);
  CHECK(failures(audited(suite, hidden)) == Ids{"repeated-key"});
  check_found_anywhere(suite, hidden, "repeated-key");
}

}  // namespace
}  // namespace ellig::test
