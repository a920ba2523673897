// A faulty generator for each of the audit's tests, at about twice the sample size that the test needs on its own.
#include <algorithm>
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
  static constexpr unsigned h = cofactor(Edwards::curve);

  Forge() {
    // A bare point differs from its projection by a low-order point, which half the time generates them all.
    for (uint64_t seed = 0; low_order_.size() < h; ++seed) {
      const Sample string = random_strings(32, 1, seed);
      Bytes32 key{};
      engine_.decode(string.bytes, 32, {&key, 1});
      const Point generator = bare_point(string.bytes) + -point_of(key);
      low_order_ = {Point{}};
      for (Point next = generator; next != Point{}; next = next + generator) low_order_.push_back(next);
    }
  }

  // Not from keygen, whose keys have already been selected for having encodings: that would cancel the faults' bias.
  Point fresh_key() {
    Bytes32 secret{};
    random_.fill(std::span(secret).first(31));  // in range on both curves
    Bytes32 key{};
    Status status{};
    engine_.pubkey({&secret, 1}, {&key, 1}, {&status, 1});
    return point_of(key);
  }

  Point base() { return point_of(Edwards::base_y.bytes()); }  // x is even on both curves
  const Point& low_order(unsigned k) { return low_order_.at(k % h); }
  const Point& any_low_order() { return low_order(random_byte()); }

  uint8_t random_byte() {
    uint8_t byte = 0;
    random_.fill({&byte, 1});
    return byte;
  }

  std::optional<Bytes32> hide(const Point& point) {
    const Coordinates coordinates = point.coordinates();
    Bytes32 hidden{};
    Status status{};
    engine_.encode_bare({&coordinates, 1}, {&hidden, 1}, {&status, 1});
    return status == Status::ok ? std::optional(hidden) : std::nullopt;
  }

  Point bare_point(ByteView hidden) {
    Coordinates point{};
    engine_.decode_bare(hidden, 32, {&point, 1});
    return Point::from(point);
  }

  // Audits the first `count` strings that `attempt` makes of fresh keys.
  template <class Attempt>
  AuditReport audit(size_t count, Attempt attempt) {
    Sample sample{32, {}};
    while (sample.count() < count) {
      if (const std::optional<Bytes32> hidden = attempt(fresh_key())) sample.append(*hidden);
    }
    return audited(Edwards::curve, sample);
  }

  // Fills the bits of `t` from `first_bit` up at random.
  Bytes32 padded(Bytes32 t, unsigned first_bit) {
    t[31] |= static_cast<uint8_t>(random_byte() << first_bit % 8);
    return t;
  }

 private:
  Point point_of(const Bytes32& key) {
    Coordinates point{};
    Status status{};
    engine_.to_coordinates({&key, 1}, {&point, 1}, {&status, 1});
    return Point::from(point);
  }

  Engine engine_ = seeded_engine(Edwards::curve);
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

// The first `count` honest 64-byte strings that `keep` accepts, given each one's traits.
template <class Keep>
Sample filtered(Curve curve, size_t count, Keep keep) {
  Engine engine = seeded_engine(curve);
  Sample sample{64, {}};
  while (sample.count() < count) {
    Sample honest = encoded(engine, FreshKeys(engine, 64).keys);
    const std::vector<Specimen> specimens = examine(engine, honest.bytes, 64);
    for (size_t i = 0; i < honest.count() && sample.count() < count; ++i) {
      if (keep(specimens[i].traits)) sample.append(honest[i]);
    }
  }
  return sample;
}

bool fails(const AuditReport& report, std::string_view id) { return finding(report, id).verdict == Verdict::fail; }

TEST_CASE("the audit finds plain public keys") {
  const Curve curve = GENERATE(from_range(all_curves));
  const size_t size = GENERATE(32U, 64U);
  Engine engine = seeded_engine(curve);
  Sample sample{size, {}};
  sample.append(flatten(FreshKeys(engine, 12).keys));
  CHECK(fails(audited(curve, sample), "plain-keys"));
}

TEST_CASE("the audit finds any one constant bit, and says which") {
  const Curve curve = GENERATE(from_range(all_curves));
  const size_t bit = GENERATE(3U, 127U, 250U, 254U, 255U, 383U, 511U);
  const bool set = GENERATE(false, true);
  Sample sample = random_strings(bit < 256 ? fresh_hidden_key_size(curve) : 64, 42);
  const auto mask = static_cast<uint8_t>(1 << bit % 8);
  for (size_t i = 0; i < sample.count(); ++i) {
    uint8_t& byte = sample[i][bit / 8];
    byte = static_cast<uint8_t>(set ? byte | mask : byte & ~mask);
  }
  const AuditReport report = audited(curve, sample);
  const std::string id = (padding_bits(curve)[bit / 8 % 32] & mask) != 0 ? "constant-padding" : "biased-bits";
  CHECK(failures(report) == Ids{id});
  CHECK(finding(report, id).counted == "ones in bit " + std::to_string(bit));
  for (size_t i = 0; i < report.bits.size(); ++i) CHECK((report.bits[i].bias == Bias::certain) == (i == bit));
}

TEMPLATE_TEST_CASE("the audit finds a missing, uneven or shared low-order point", "", Ed25519, Curve1174) {
  Forge<TestType> forge;
  constexpr unsigned h = Forge<TestType>::h;
  const size_t few = h == 8 ? 16 : 22;
  CHECK(fails(forge.audit(few, [&](const auto& key) { return forge.hide(key); }), "no-low-order-point"));
  CHECK(fails(forge.audit(few, [&](const auto& key) { return forge.hide(key + forge.low_order(1)); }),
              "shared-low-order-point"));

  const auto only_even = [&](const auto& key) { return forge.hide(key + forge.low_order(2U * forge.random_byte())); };
  CHECK(fails(forge.audit(130, only_even), "uneven-low-order-point"));

  const auto never_identity = [&](const auto& key) {
    const unsigned k = forge.random_byte() % h;
    return k == 0 ? std::nullopt : forge.hide(key + forge.low_order(k));
  };
  CHECK(fails(forge.audit(130 * (h - 1), never_identity), "uneven-low-order-point"));

  unsigned counter = 0;
  const auto counted_up = [&](const auto& key) {
    const auto hidden = forge.hide(key + forge.low_order(counter));
    counter += hidden.has_value();
    return hidden;
  };
  CHECK(failures(forge.audit(200, counted_up)) == Ids{"shared-low-order-point"});
}

TEST_CASE("the audit finds the same faults in 64-byte strings") {
  const Curve curve = GENERATE(from_range(all_curves));
  const auto in_coset = [](uint8_t coset) { return [=](const Traits& traits) { return traits.coset == coset; }; };
  CHECK(fails(audited(curve, filtered(curve, 40, in_coset(0))), "no-low-order-point"));
  CHECK(fails(audited(curve, filtered(curve, 42, in_coset(1))), "shared-low-order-point"));

  // Odd cosets are three times as likely as even ones.
  const auto uneven = [](const Traits& traits) { return traits.coset % 2 == 1 || traits.key[0] < 85; };
  CHECK(fails(audited(curve, filtered(curve, 500, uneven)), "uneven-low-order-point"));
}

TEMPLATE_TEST_CASE("the audit finds a generator that retries the low-order point", "", Ed25519, Curve1174) {
  Forge<TestType> forge;
  const auto retrying = [&](const auto& key) {
    std::optional<Bytes32> hidden;
    for (int tries = 0; tries < 32 && !hidden; ++tries) hidden = forge.hide(key + forge.any_low_order());
    return hidden;
  };
  CHECK(failures(forge.audit(forge.h == 8 ? 780 : 580, retrying)) == Ids{"retried-low-order-point"});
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
  const Finding kept = finding(forge.audit(800, stepping(false)), "stepped-secret");
  CHECK(kept.verdict == Verdict::fail);
  CHECK(kept.counted.ends_with(by_cofactor ? "D = hG" : "D = G"));
  CHECK(fails(forge.audit(400 * forge.h, stepping(true)), "stepped-secret-redrawn"));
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
  CHECK(failures(forge.audit(40, as_computed)) == Ids{"root-as-computed"});
}

TEST_CASE("the audit finds an Elligator 1 root left as computed") {
  Forge<Curve1174> forge;
  const auto as_computed = [&](const auto& key) {
    const auto point = key + forge.any_low_order();
    return forge.hide(point) ? std::optional(forge.padded(textbook_inverse(point).bytes(), 251)) : std::nullopt;
  };
  CHECK(failures(forge.audit(42, as_computed)) == Ids{"root-as-computed"});
}

TEST_CASE("the audit finds a root left as computed in the second half of 64-byte strings") {
  const Curve curve = GENERATE(Curve::curve25519, Curve::curve1174);
  Engine engine(curve);
  Sample halves = random_strings(32, 200);
  const std::vector<Specimen> specimens = examine(engine, halves.bytes, 32);
  Sample sample{64, {}};
  for (size_t i = 1; sample.count() < 42; i += 2) {
    if (!specimens.at(i).traits.root_as_computed) continue;
    sample.append(halves[i - 1]);
    sample.append(halves[i]);
  }
  CHECK(failures(audited(curve, sample)) == Ids{"root-as-computed"});
}

TEST_CASE("the audit finds a fixed sign") {
  Forge<Ed25519> forge;
  const bool odd = GENERATE(false, true);
  const auto fixed = [=](const auto& point) { return has_odd_v(point) == odd ? point : -point; };
  const auto after = [&](const auto& key) { return forge.hide(fixed(key + forge.any_low_order())); };
  const auto before = [&](const auto& key) { return forge.hide(fixed(key) + forge.any_low_order()); };
  CHECK(failures(forge.audit(42, after)) == Ids{"fixed-sign-after"});
  CHECK(failures(forge.audit(42, before)) == Ids{"fixed-sign-before"});
}

TEST_CASE("the audit finds a gls254 encoder that accepts any preimage") {
  // Such an encoder takes a point with two preimages no more readily than a point with one.
  const auto any = [](const Traits& traits) { return traits.second_preimages == 1 || traits.key[0] < 128; };
  CHECK(failures(audited(Curve::gls254, filtered(Curve::gls254, 870, any))) == Ids{"any-preimage"});
}

TEST_CASE("the audit finds a repeated half under other padding, and a key encoded twice") {
  const Curve curve = GENERATE(from_range(all_curves));
  Engine engine = seeded_engine(curve);
  std::vector<Bytes32> keys = FreshKeys(engine, 4).keys;

  Sample same_half = encoded(engine, keys);
  std::copy_n(same_half[1].begin(), 32, same_half[3].begin());
  same_half[3][31] ^= 0x80;
  const AuditReport report = audited(curve, same_half);
  CHECK(failures(report) == Ids{"repeated-half"});
  CHECK(finding(report, "repeated-half").counted == "repeats, as in strings 2 and 4");

  keys[2] = keys[0];
  CHECK(failures(audited(curve, encoded(engine, keys))) == Ids{"repeated-key"});
}

}  // namespace
}  // namespace ellig::test
