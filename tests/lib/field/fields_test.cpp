// Each kernel's field arithmetic, and the scalars, against OpenSSL's BN and BN_GF2m.
#include <openssl/bn.h>

#include <algorithm>
#include <map>
#include <random>

#include "backend/portable/lanes.hpp"
#include "core/curves/bn254/curve.hpp"
#include "core/curves/curve25519/curve.hpp"
#include "core/curves/gls254/curve.hpp"
#include "core/curves/secp256k1/curve.hpp"
#include "core/integer/divide.hpp"
#include "core/integer/short_ratio.hpp"
#include "lib/field/probe.hpp"
#include "support/catch.hpp"

namespace ellig::test {
namespace {

BN_CTX* context() {
  static const std::unique_ptr<BN_CTX, decltype(&BN_CTX_free)> context(BN_CTX_new(), BN_CTX_free);
  return context.get();
}

class Number {
 public:
  explicit Number(const Uint256& words = {}) {
    std::array<uint8_t, 32> bytes{};
    store_natural(bytes.data(), words);
    BN_lebin2bn(bytes.data(), bytes.size(), get());
  }
  explicit Number(Limbs limbs) {
    for (const Limb& limb : limbs)
      BN_add(get(), get(), of(BN_lshift, Number(Uint256{limb.value}), static_cast<int>(limb.position)));
  }

  // The result of a function of OpenSSL's that writes to its first argument.
  template <class Function, class... Arguments>
  static Number of(Function function, const Arguments&... arguments) {
    Number result;
    function(result.get(), arguments...);
    return result;
  }

  operator const BIGNUM*() const { return value_.get(); }
  bool operator==(const Number& other) const { return BN_cmp(*this, other) == 0; }

 private:
  BIGNUM* get() { return value_.get(); }
  std::shared_ptr<BIGNUM> value_{BN_new(), BN_free};
};

Number small(uint64_t value) { return Number(Uint256{value}); }

uint64_t next_random() {
  static std::mt19937_64 generator(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp): tests are repeatable
  return generator();
}

Number prime_answer(std::string_view operation, const Number& a, const Number& b, const Number& p) {
  if (operation == "add") return Number::of(BN_mod_add, a, b, p, context());
  if (operation == "subtract") return Number::of(BN_mod_sub, a, b, p, context());
  if (operation == "multiply") return Number::of(BN_mod_mul, a, b, p, context());
  if (operation == "square") return Number::of(BN_mod_sqr, b, p, context());
  if (operation == "scale") return Number::of(BN_mod_mul, a, small(largest_factor), p, context());
  const auto combination = [&](const Number& x, const Number& y, auto function) {
    return Number::of(function, Number::of(BN_mul, a, x, context()), Number::of(BN_mul, b, y, context()), p, context());
  };
  if (operation == "128a") return combination(small(128), small(0), BN_mod_add);
  if (operation == "a − 127b") return combination(small(1), small(127), BN_mod_sub);
  if (operation == "ab + b²") return combination(b, b, BN_mod_add);
  if (operation == "a + 2^256·b") return combination(small(1), Number::of(BN_lshift, small(1), 256), BN_mod_add);
  if (operation == "is_zero") return small(BN_is_zero(a) != 0 ? 1 : 0);
  if (operation == "is_square") return small(BN_kronecker(a, p, context()) >= 0 ? 1 : 0);
  if (operation == "invert") return Number::of(BN_mod_exp, a, Number::of(BN_sub, p, small(2)), p, context());
  return Number::of(BN_nnmod, a, p, context());
}

void judge_prime(const Uint256& modulus, size_t shift, std::string_view operation, Limbs a, Limbs b,
                 const Uint256& result) {
  const Number p(modulus);
  static std::map<std::pair<Uint256, size_t>, Number> inverses;
  const auto [scale, is_new] = inverses.try_emplace({modulus, shift});
  if (is_new)
    scale->second = Number::of(BN_mod_inverse, Number::of(BN_lshift, small(1), static_cast<int>(shift)), p, context());
  const auto element = [&, &factor = scale->second](Limbs limbs) {
    return Number::of(BN_mod_mul, Number(limbs), factor, p, context());
  };
  if (!(Number(result) == prime_answer(operation, element(a), element(b), p)))
    FAIL(operation << " is wrong modulo " << std::hex << modulus[3]);
}

// f0 + u·f1 over GF(2^127), by the schoolbook.
struct Binary {
  Number f0, f1;

  static Number times(const Number& a, const Number& b) {
    return Number::of(BN_GF2m_mod_mul, a, b, Number(hex("80000000000000008000000000000001")), context());
  }
  static Number plus(const Number& a, const Number& b) { return Number::of(BN_GF2m_add, a, b); }
  static Binary of(const Uint256& words) { return {Number({words[0], words[1]}), Number({words[2], words[3]})}; }

  Binary operator+(const Binary& b) const { return {plus(f0, b.f0), plus(f1, b.f1)}; }
  Binary operator*(const Binary& b) const {
    const Number high = times(f1, b.f1);
    return {plus(times(f0, b.f0), high), plus(plus(times(f0, b.f1), times(f1, b.f0)), high)};
  }
  bool operator==(const Binary&) const = default;
};

bool is_right(std::string_view operation, const Binary& a, const Binary& b, const Binary& result) {
  const Binary zero = Binary::of({});
  const Binary one = Binary::of({1});
  if (operation == "multiply") return result == a * b;
  if (operation == "square") return result == a * a;
  if (operation == "ab + b²") return result == a * b + b * b;
  if (operation == "shift") return result == a * Binary::of({uint64_t{1} << 54});
  if (operation == "sqrt") return result * result == a;
  if (operation == "invert") return a == zero ? result == zero : result * a == one;
  const Binary trace_times_u{small(0), small(BN_is_odd(a.f1) != 0 ? 1 : 0)};
  return result * result + result == a + trace_times_u && BN_is_odd(result.f0) != 0;
}

void judge_binary(std::string_view operation, const Uint256& a, const Uint256& b, const Uint256& result) {
  const Binary reduced = Binary::of(a) * Binary::of({1});
  if (!is_right(operation, reduced, Binary::of(b), Binary::of(result))) FAIL(operation << " is wrong in GF(2^254)");
}

void judge_bound(uint64_t limb, uint64_t bound) {
  if (limb > bound) FAIL("a limb exceeds the bound of its type");
}

TEST_CASE("every back end's field arithmetic equals OpenSSL's, at the ends of its ranges") {
  size_t probed = 0;
  for (const auto& [backend, probe] : probe_kernels()) {
    CAPTURE(backend.name);
    if (!backend.runs_here()) continue;
    probe({next_random, judge_prime, judge_binary, judge_bound});
    ++probed;
  }
  CHECK(probed >= 2);
}

Uint256 extreme_integer() {
  Uint256 value{};
  for (uint64_t& word : value)
    word = std::array{uint64_t{0}, ~uint64_t{0}, next_random(), next_random()}[next_random() % 4];
  return value;
}

template <class Order>
Uint256 reduced(const Uint256& number) {
  return divide<Order::modulus>(slice<8>(number)).remainder;
}

TEMPLATE_TEST_CASE("division by a constant is exact", "", secp256k1::Prime, bn254::Prime) {
  constexpr Uint256 p = TestType::modulus;
  for (size_t round = 0; round < 2000; ++round) {
    const Uint256 quotient = extreme_integer();
    const Uint256 rest =
        std::array{Uint256{}, subtract(p, {1}).value, shifted_right(extreme_integer(), 3)}.at(round % 3);
    const auto division = divide<p>(add_multiple(product(quotient, p), slice<8>(rest), 1).value);
    CHECK((division.quotient == slice<8>(quotient) && division.remainder == rest));
  }
}

TEST_CASE("a short ratio is congruent modulo 8ℓ, has an odd denominator, and is nearly always short") {
  const Uint256 modulus = add_multiple({}, curve25519::Order::modulus, 8).value;
  size_t long_ones = 0;
  for (size_t round = 0; round < 3000; ++round) {
    const Uint256 uniform{next_random(), next_random(), next_random(), next_random()};
    Uint256 h = reduced<curve25519::Order>(round < 2000 ? uniform : extreme_integer());
    if (round >= 2750) {
      h = {};
      h[(round - 2750) / 64] = uint64_t{1} << (round - 2750) % 64;
    }
    const auto [numerator, denominator, negative] = short_ratio_vartime(h, modulus);
    const Number product = Number::of(BN_mul, Number(denominator), Number(h), context());
    const Number residue =
        Number::of(negative ? BN_mod_add : BN_mod_sub, Number(numerator), product, Number(modulus), context());
    CHECK(BN_is_zero(residue) == 1);
    CHECK((denominator[0] % 2 == 1 && bit_length_vartime(denominator) <= 129 && bit_length_vartime(numerator) <= 255));
    if (round < 2000 && bit_length_vartime(numerator) > 136) ++long_ones;
  }
  CHECK(long_ones < 20);
}

TEMPLATE_TEST_CASE("a scalar splits into halves that the windows can hold", "", gls254::Curve<portable::BinaryLanes>,
                   secp256k1::Curve<portable::PrimeLanes>, bn254::G1<portable::PrimeLanes>) {
  using Order = typename TestType::Order;
  const Number order(Order::modulus);
  const Number over_b1 = Number::of(BN_mod_inverse, Number(TestType::lattice.b1), order, context());
  const Number lambda = Number::of(BN_mod_mul, Number(TestType::lattice.a1), over_b1, order, context());
  const auto value = [&](const auto& half) {
    CHECK(bit_length_vartime(half.magnitude) <= window_scalar_bits<TestType>());
    return Number::of(half.negative.bit() == 1 ? BN_mod_sub : BN_mod_add, small(0), Number(half.magnitude), order,
                      context());
  };
  for (uint64_t round = 0; round < 3000; ++round) {
    const Uint256 k = round < 100 ? subtract(Order::modulus, {round + 1}).value : reduced<Order>(extreme_integer());
    Bytes32 bytes{};
    store_natural(bytes.data(), k);
    const auto [k0, k1] = window_scalars<TestType>(one_record(bytes), 0);
    CHECK((Number::of(BN_mod_add, value(k0), Number::of(BN_mul, lambda, value(k1), context()), order, context()) ==
           Number(k)));
  }
}

}  // namespace
}  // namespace ellig::test
