// How Kemeleon's strings fall. They are taken apart with OpenSSL's integers, and with none of the library's arithmetic.
#include <openssl/bn.h>

#include <cmath>
#include <memory>
#include <numeric>
#include <set>

#include "engine/columns.hpp"
#include "support/catch.hpp"
#include "support/kernels.hpp"
#include "support/records.hpp"

namespace ellig::test {
namespace {

constexpr unsigned q = 3329;
constexpr size_t field = 384;
constexpr double sigmas = 6.5;  // a chance of 10^−10

using Number = std::unique_ptr<BIGNUM, decltype(&BN_free)>;

Number number_of(ByteView bytes) {
  return {BN_lebin2bn(bytes.data(), static_cast<int>(bytes.size()), nullptr), BN_free};
}

struct Opened {
  std::array<unsigned, 256> digits;
  Bytes m = Bytes(10);
};

Opened opened(ByteView hidden) {
  const Number number = number_of(hidden);
  Opened parts;
  for (size_t i = 0; i < parts.digits.size(); i += 2) {
    const auto two = static_cast<unsigned>(BN_div_word(number.get(), q * q));
    parts.digits[i] = two % q;
    parts.digits[i + 1] = two / q;
  }
  BN_bn2lebinpad(number.get(), parts.m.data(), static_cast<int>(parts.m.size()));
  return parts;
}

// ⌊2^3072 / q^256⌋, since q does not divide that power.
Bytes excess_bound() { return opened(Bytes(field, 0xff)).m; }

double value_of(const Bytes& m) {
  return std::accumulate(m.rbegin(), m.rend(), 0.0, [](double sum, uint8_t byte) { return sum * 256 + byte; });
}

// A digit is preimage number `index` of the `count` that compress alike.
struct Choice {
  unsigned index, count;
};

std::vector<Choice> choices_of(unsigned bits) {
  const auto compress = [&](unsigned a) { return (((a % q) << (bits + 1)) + q) / (2 * q) % (1U << bits); };
  std::vector<Choice> choices(q);
  for (unsigned a = 0; a < q; ++a) {
    unsigned below = 0;
    unsigned above = 0;
    while (compress(a + q - below - 1) == compress(a)) ++below;
    while (compress(a + above + 1) == compress(a)) ++above;
    choices[a] = {below, below + above + 1};
  }
  return choices;
}

// Pearson's test, by Wilson and Hilferty's approximation.
void check_uniform(const std::vector<size_t>& counts) {
  if (counts.size() < 2) return;
  const auto degrees = static_cast<double>(counts.size() - 1);
  const double expected = std::accumulate(counts.begin(), counts.end(), 0.0) / (degrees + 1);
  double sum = 0;
  for (const size_t count : counts) sum += std::pow(static_cast<double>(count) - expected, 2) / expected;
  const double variance = 2 / (9 * degrees);
  CAPTURE(counts.size(), expected);
  CHECK((std::cbrt(sum / degrees) - 1 + variance) / std::sqrt(variance) < sigmas);
}

// The bytes that have a bit which is not a fair coin.
std::vector<size_t> biased_bytes(const RecordList& strings) {
  std::vector<size_t> biased;
  const auto count = static_cast<double>(strings.count());
  for (size_t at = 0; at < strings.record_size(); ++at) {
    std::array<unsigned, 8> ones{};
    for (size_t i = 0; i < strings.count(); ++i) {
      for (size_t bit = 0; bit < 8; ++bit) ones[bit] += strings[i][at] >> bit & 1U;
    }
    if (std::ranges::any_of(ones, [&](unsigned n) { return std::abs(2 * n - count) > sigmas * std::sqrt(count); }))
      biased.push_back(at);
  }
  return biased;
}

void check_excesses(const RecordList& strings, size_t polynomials) {
  const double bound = value_of(excess_bound());
  std::vector<size_t> shares(16);
  RecordList low_bytes(8);
  std::set<Bytes> different;
  for (size_t i = 0; i < strings.count() * polynomials; ++i) {
    const Bytes m = opened(strings[i / polynomials].subspan(i % polynomials * field, field)).m;
    ++shares.at(static_cast<size_t>(value_of(m) / bound * 16));
    low_bytes.push_back(ByteView(m).first(8));
    different.insert(m);
  }
  check_uniform(shares);
  CHECK(biased_bytes(low_bytes).empty());
  CHECK(different.size() == low_bytes.count());
}

// Of the polynomials from `first` to before `end`: each choice is uniform, and so is its difference from an earlier one
// among as many, at each of the distances by which a mistake might repeat a draw.
void check_preimages(const RecordList& hidden, size_t first, size_t end, unsigned bits) {
  const std::vector<Choice> choices = choices_of(bits);
  std::vector<Choice> made;
  for (size_t i = 0; i < hidden.count(); ++i) {
    for (size_t k = first; k < end; ++k) {
      for (const unsigned digit : opened(hidden[i].subspan(k * field, field)).digits) made.push_back(choices[digit]);
    }
  }
  for (const unsigned count : {q >> bits, (q >> bits) + 1}) {
    for (const size_t distance : {0U, 1U, 8U, 16U, 32U, 256U}) {
      CAPTURE(bits, count, distance);
      std::vector<size_t> tally(count);
      for (size_t i = distance; i < made.size(); ++i) {
        if (made[i].count != count || made[i - distance].count != count) continue;
        ++tally[(made[i].index + count - (distance == 0 ? 0 : made[i - distance].index)) % count];
      }
      if (distance == 0 || std::accumulate(tally.begin(), tally.end(), size_t{0}) > 5 * count) check_uniform(tally);
    }
  }
}

TEST_CASE("every bit of a hidden key is a fair coin, but those of one key's ρ, and m fills its range") {
  const Suite& suite = suite_of(GENERATE(from_range(suite_names(Among::kems))));
  for (const TestKernel& kernel : test_kernels(suite)) {
    CAPTURE(suite.name, kernel.name);
    Engine engine = kernel.engine();
    const KeyPairs pairs = engine.keygen(1000);
    CHECK(biased_bytes(pairs.hidden).empty());
    check_excesses(slice(pairs.hidden, 0, 200), suite.kem->k);

    const HiddenKeys of_one = engine.encode(repeated<Keys>(pairs.keys[0], 1000));
    std::vector<size_t> rho(32);
    std::iota(rho.begin(), rho.end(), suite.kem->k * field);
    CHECK(biased_bytes(of_one) == rho);
    check_excesses(of_one, suite.kem->k);
  }
}

TEST_CASE("every bit of a hidden ciphertext is a fair coin, and its preimages are uniform, drawn or not") {
  const Suite& suite = suite_of(GENERATE(from_range(suite_names(Among::kems))));
  const Kem& kem = *suite.kem;
  for (const TestKernel& kernel : test_kernels(suite)) {
    Engine engine = kernel.engine();
    const Keys keys = engine.keygen(600).keys;
    const HiddenCiphertexts to_many = engine.encapsulate(keys).ciphertexts;
    const HiddenCiphertexts to_one = engine.encapsulate(repeated<Keys>(keys[0], 600)).ciphertexts;
    const HiddenCiphertexts drawn = engine.hide(repeated<Ciphertexts>(engine.reveal(to_many)[0], 600));
    for (const HiddenCiphertexts* hidden : {&to_many, &to_one, &drawn}) {
      CAPTURE(suite.name, kernel.name, hidden == &to_one, hidden == &drawn);
      CHECK(biased_bytes(*hidden).empty());
      if (kem.hybrid) continue;
      check_excesses(*hidden, kem.k + 1);
      check_preimages(*hidden, 0, kem.k, kem.du);
      check_preimages(*hidden, kem.k, kem.k + 1, kem.dv);
    }
  }
}

// No sample of any size would show one draw too many being kept. These tests choose the draws.
struct Scripted : Host {
  Scripted(const TestKernel& kernel, Bytes its_cycle)
      : Host(*kernel.suite, kernel.kernel, {}), cycle(std::move(its_cycle)) {}
  void random(std::span<uint8_t> bytes) override {
    for (size_t i = 0; i < bytes.size(); ++i) bytes[i] = cycle[i % cycle.size()];
  }
  Bytes cycle;
};

TEST_CASE("m is kept up to its bound, and not at it") {
  Bytes cycle = excess_bound();
  Bytes largest = cycle;
  --largest[0];
  cycle.insert(cycle.end(), largest.begin(), largest.end());
  for (const TestKernel& kernel : test_kernels(suite_of("mlkem768"))) {
    Scripted host(kernel, cycle);
    Keys key(1184, 1);
    for (size_t i = 0; i < 3 * field; ++i) key[0][i] = std::array<uint8_t, 3>{0x00, 0x0d, 0xd0}[i % 3];  // all q − 1
    HiddenKeys hidden(1184, 1);
    kernel.operations->encode(host, in(key), out(hidden), out(hidden.statuses()));
    for (size_t at = 0; at < 3 * field; at += field) {
      const Opened parts = opened(hidden[0].subspan(at, field));
      CHECK(parts.m == largest);
      CHECK(std::ranges::count(parts.digits, q - 1) == 256);
    }
  }
}

TEST_CASE("a preimage's draw is kept up to a common multiple of the two counts, and not at it") {
  // Each cycle has the last draw that is kept, the next, the largest and 0. Half of the choices are then the first.
  const auto [name, polynomial, bits, cycle] = GENERATE(table<const char*, size_t, unsigned, const char*>(
      {{"mlkem768", 0, 10, "cb0f"}, {"mlkem768", 3, 4, "cfa9d0a9ffff0000"}, {"mlkem1024", 4, 5, "effff0ffffff0000"}}));
  const std::vector<Choice> choices = choices_of(bits);
  for (const TestKernel& kernel : test_kernels(suite_of(name))) {
    CAPTURE(name, kernel.name, bits);
    Engine engine = kernel.engine();
    const Ciphertexts plain = engine.encapsulate_plain(engine.keygen(1).keys).ciphertexts;
    HiddenCiphertexts hidden(kernel.suite->kem->hidden_ciphertext_size, 1);
    Scripted host(kernel, unhex(cycle));
    kernel.operations->kem->hide(host, in(plain), out(hidden), out(hidden.statuses()));
    const auto digits = opened(hidden[0].subspan(polynomial * field, field)).digits;
    CHECK(std::ranges::count_if(digits, [&](unsigned a) { return choices[a].index == 0; }) == 128);
    CHECK(std::ranges::count_if(digits, [&](unsigned a) { return choices[a].index == choices[a].count - 1; }) == 128);
  }
}

}  // namespace
}  // namespace ellig::test
