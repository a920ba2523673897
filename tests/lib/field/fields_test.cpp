// Each kernel's field arithmetic, and the scalars, against OpenSSL's BN and BN_GF2m.
#include <openssl/bn.h>

#include <algorithm>
#include <random>

#include "curve/orders.hpp"
#include "ellig/kernels.hpp"
#include "core/integer/short_ratio.hpp"
#include "lib/field/probe.hpp"
#include "support/catch.hpp"

extern "C" const ellig::test::Probe ellig_portable_probe, ellig_avx2_probe, ellig_pclmul_probe, ellig_avx512_probe,
    ellig_emulated_probe, ellig_pmull_probe;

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
    store_uint256(bytes, words);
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
  if (operation.ends_with("scaled b")) {
    return Number::of(operation == "a² + scaled b" ? BN_mod_add : BN_mod_sub, Number::of(BN_sqr, a, context()),
                      Number::of(BN_mul, b, small(largest_factor), context()), p, context());
  }
  if (operation == "is_square") return small(BN_kronecker(a, p, context()) >= 0 ? 1 : 0);
  if (operation == "invert") return Number::of(BN_mod_exp, a, Number::of(BN_sub, p, small(2)), p, context());
  return Number::of(BN_nnmod, a, p, context());
}

void judge_prime(size_t bits, std::string_view operation, Limbs a, Limbs b, const Uint256& result) {
  const Number p =
      Number::of(BN_sub, Number::of(BN_lshift, small(1), static_cast<int>(bits)), small(bits == 255 ? 19 : 9));
  if (!(Number(result) == prime_answer(operation, Number(a), Number(b), p)))
    FAIL(operation << " is wrong in " << bits << " bits");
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

[[maybe_unused]] bool cpu_has(std::initializer_list<std::string_view> wanted) {
  const auto features = cpu_features();
  return std::ranges::all_of(wanted,
                             [&](std::string_view feature) { return std::ranges::count(features, feature) == 1; });
}

TEST_CASE("field arithmetic equals OpenSSL's, with limbs at their extremes") {
  const auto run = [](std::string_view kernel, Probe probe) {
    CAPTURE(kernel);
    CHECK_NOTHROW(probe({next_random, judge_prime, judge_binary, judge_bound}));
  };
  run("portable", ellig_portable_probe);
#if defined(ELLIG_X86_64_KERNELS)
  run("emulated", ellig_emulated_probe);
  if (cpu_has({"avx2", "pclmulqdq"})) run("pclmul", ellig_pclmul_probe);
  if (cpu_has({"avx2", "vpclmulqdq"})) run("avx2", ellig_avx2_probe);
  if (cpu_has({"avx512ifma", "vpclmulqdq", "gfni"})) run("avx512", ellig_avx512_probe);
#elif defined(ELLIG_AARCH64_KERNELS)
  if (cpu_has({"pmull"})) run("pmull", ellig_pmull_probe);
#endif
}

Uint256 extreme_integer() {
  Uint256 value{};
  for (uint64_t& word : value)
    word = std::array{uint64_t{0}, ~uint64_t{0}, next_random(), next_random()}[next_random() % 4];
  return value;
}

TEST_CASE("scalar arithmetic equals OpenSSL's") {
  for (const Order* order : {&order_25519, &order_1174, &order_gls254}) {
    const Number modulus(order->value());
    for (uint64_t round = 0; round < 500; ++round) {
      const Uint256 raw =
          round < 3 ? subtract(add_multiple(order->value(), {1}, round).value, {1}).value : extreme_integer();
      const Uint256 high = extreme_integer();
      const Uint256 a = order->reduce(raw);
      const Uint256 b = order->reduce(high);
      std::array<uint8_t, 64> wide{};
      store_uint256(wide, raw);
      store_uint256(std::span(wide).subspan(32), high);
      const auto equals = [](const Uint256& result, const Number& expected) { return Number(result) == expected; };
      CHECK((order->is_reduced(raw).bit() == 1) == (BN_cmp(Number(raw), modulus) < 0));
      CHECK(equals(a, Number::of(BN_nnmod, Number(raw), modulus, context())));
      CHECK(equals(order->add(a, b), Number::of(BN_mod_add, Number(a), Number(b), modulus, context())));
      CHECK(equals(order->negate(a), Number::of(BN_mod_sub, small(0), Number(a), modulus, context())));
      CHECK(equals(order->multiply(a, high), Number::of(BN_mod_mul, Number(a), Number(b), modulus, context())));
      CHECK(equals(order->reduce_bytes(wide),
                   Number::of(BN_mod_add, Number(raw), Number::of(BN_lshift, Number(high), 256), modulus, context())));
    }
  }
}

TEST_CASE("a short ratio is congruent modulo 8ℓ, has an odd bottom, and is nearly always short") {
  const Uint256 modulus = add_multiple({}, order_25519.value(), 8).value;
  size_t long_ones = 0;
  for (size_t round = 0; round < 3000; ++round) {
    const Uint256 uniform{next_random(), next_random(), next_random(), next_random()};
    Uint256 h = order_25519.reduce(round < 2000 ? uniform : extreme_integer());
    if (round >= 2750) {
      h = {};
      h[(round - 2750) / 64] = uint64_t{1} << (round - 2750) % 64;
    }
    const auto [top, bottom, negative] = short_ratio_vartime(h, modulus);
    const Number product = Number::of(BN_mul, Number(bottom), Number(h), context());
    const Number residue =
        Number::of(negative ? BN_mod_add : BN_mod_sub, Number(top), product, Number(modulus), context());
    CHECK(BN_is_zero(residue) == 1);
    CHECK((bottom[0] % 2 == 1 && bit_length_vartime(bottom) <= 129 && bit_length_vartime(top) <= 255));
    if (round < 2000 && bit_length_vartime(top) > 136) ++long_ones;
  }
  CHECK(long_ones < 20);
}

TEST_CASE("a GLS254 scalar splits into halves below 2^127") {
  const auto value = [](const HalfScalar& half) {
    return half.negative == 1 ? order_gls254.negate(half.magnitude) : half.magnitude;
  };
  for (uint64_t round = 0; round < 5000; ++round) {
    const Uint256 k = round < 100 ? order_gls254.negate({round}) : order_gls254.reduce(extreme_integer());
    const auto [k0, k1] = split_gls254(k);
    CHECK((k0.magnitude[1] | k1.magnitude[1]) >> 63 == 0);
    CHECK(order_gls254.add(value(k0), order_gls254.multiply(gls254_mu, value(k1))) == k);
  }
}

}  // namespace
}  // namespace ellig::test
