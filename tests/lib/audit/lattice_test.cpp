// An encoder of ML-KEM's polynomials, in OpenSSL's integers, that makes each known mistake.
#include <openssl/bn.h>

#include <functional>
#include <random>

#include "lib/audit/sample.hpp"

namespace ellig::test {
namespace {

constexpr unsigned q = 3329;
constexpr size_t enough = 2000;  // as the manual says

using Number = std::unique_ptr<BIGNUM, decltype(&BN_free)>;
using Preimages = std::vector<unsigned>;

struct Encoder {
  std::endian order = std::endian::little;
  int multiple_bits = -1;  // of m, which is otherwise as large as fits
  std::function<unsigned(const Preimages&, uint64_t random)> draw = [](const Preimages& all, uint64_t random) {
    return all[random % all.size()];
  };
  std::mt19937_64 generator{7};  // NOLINT(cert-msc32-c, cert-msc51-cpp, bugprone-random-generator-seed): repeatable

  // m is drawn again until the number fits.
  void hide(const std::vector<unsigned>& coefficients, std::span<uint8_t> out) {
    for (;;) {
      const Bytes random = random_multiple();
      const Number number(BN_lebin2bn(random.data(), static_cast<int>(random.size()), nullptr), BN_free);
      if (multiple_bits >= 0) BN_mask_bits(number.get(), multiple_bits);
      for (const unsigned coefficient : coefficients) {
        BN_mul_word(number.get(), q);
        BN_add_word(number.get(), coefficient);
      }
      if ((order == std::endian::big ? BN_bn2binpad : BN_bn2lebinpad)(number.get(), out.data(), 384) == 384) return;
    }
  }

  Bytes random_multiple() {
    Bytes bytes(10);
    for (uint8_t& byte : bytes) byte = static_cast<uint8_t>(generator());
    bytes.back() &= 0x1fU;  // 77 bits, which is more than fits
    return bytes;
  }

  // Of uniform polynomials, which is what those of a ciphertext look like before they are compressed.
  HiddenKeys ciphertexts(const Suite& suite, size_t count) {
    const Kem kem = suite.kem.value_or(Kem{});
    HiddenKeys strings = random_strings(kem.hidden_ciphertext_size, count);
    for (size_t place = 0; place <= kem.k; ++place) {
      const unsigned d = place < kem.k ? kem.du : kem.dv;
      const auto compress = [&](uint64_t x) { return (2 * (x << d) + q) / (uint64_t{2} * q) % (1U << d); };
      std::vector<Preimages> preimages(1U << d);
      for (unsigned x = 0; x < q; ++x) preimages[compress(x)].push_back(x);
      const auto first = std::ranges::find_if(preimages[0], [](unsigned x) { return x > q / 2; });
      std::rotate(preimages[0].begin(), first, preimages[0].end());
      for (size_t i = 0; i < count; ++i) {
        std::vector<unsigned> coefficients(256);
        for (unsigned& each : coefficients) each = draw(preimages[compress(generator() % q)], generator());
        hide(coefficients, strings[i].subspan(384 * place));
      }
    }
    return strings;
  }
};

const Suite& unnamed() { return all_suites()[0]; }

bool finds(const Suite& suite, const RecordList& strings, std::string_view id) {
  const Finding found = finding(audited(suite, strings), id);
  return found.verdict == Verdict::fail && !found.explained_by_fixed_bits;
}

TEST_CASE("hidden keys and ciphertexts of each KEM look random") {
  const Suite& suite = suite_of(GENERATE(from_range(suite_names(Among::kems))));
  Engine engine = seeded_engine(suite);
  const KeyPairs made = engine.keygen(suite.kem->hybrid ? 3000 : enough);
  check_every_test_passes(suite, made.hidden);
  const HiddenKeys ciphertexts(engine.encapsulate(made.keys).ciphertexts);
  check_every_test_passes(suite, ciphertexts);
  const auto one_key = repeated<Keys>(made.keys[0], made.keys.count());
  check_every_test_passes(suite, HiddenKeys(engine.encapsulate(one_key).ciphertexts));
  CHECK(audited(suite, slice(ciphertexts, 0, 2)).had_own_tests());
  CHECK(audited(suite, random_strings(1000, 2)).had_own_tests() == suite.kem->hybrid.has_value());
}

TEST_CASE("random strings of any size pass the tests for ML-KEM, and each count is as expected") {
  const size_t size = GENERATE(1U, 383U, 384U, 801U, 1536U, audit_longest_string);
  const AuditReport report = audited(suite_of("mlkem768"), random_strings(size, enough));
  CHECK(report.tested_for_mlkem == (size >= 384));
  CHECK(report.had_own_tests() == (size >= 1184));
  for (const Finding& each : report.findings) {
    CAPTURE(size, each.id, each.observed, each.expected);
    CHECK(each.verdict == Verdict::pass);
    CHECK(each.p_value > 1e-4);
    if (each.id == "missing-preimage") continue;  // it shows the lowest of 13,316 counts
    CHECK(std::abs(static_cast<double>(each.observed) - each.expected) <= 4 * std::sqrt(each.expected) + 1e-9);
  }
}

TEST_CASE("the audit finds plain keys and ciphertexts wherever they stand") {
  const Suite& suite = suite_of(GENERATE(from_range(suite_names(Among::kems))));
  Engine engine = seeded_engine(suite);
  const Keys keys = engine.keygen(50).keys;
  const Ciphertexts ciphertexts = engine.encapsulate_plain(keys).ciphertexts;
  CHECK(finds(suite, keys, "plain-keys"));
  CHECK(finds(suite, ciphertexts, "plain-ciphertexts"));
  for (const size_t at : {0U, 7U, 32U}) {
    const Suite& named = at == 7 ? unnamed() : suite_of("mlkem768");
    CHECK(audited(named, embedded(keys, at, 1700)).failures().at(0).counted == "ML-KEM keys as they stand");
    CHECK(finds(named, embedded(ciphertexts, at, 2048), "plain-ciphertexts"));
  }
}

TEST_CASE("the audit finds a repeated rho") {
  const Suite& suite = suite_of(GENERATE(from_range(suite_names(Among::kems))));
  Engine engine = seeded_engine(suite);
  Keys keys = engine.keygen(10).keys;
  std::ranges::copy(keys[2], keys[8].begin());
  const HiddenKeys hidden = engine.encode(keys);
  CHECK(finding(audited(unnamed(), hidden), "repeated-seed").counted == "repeats, as in strings 3 and 9");
  const AuditReport report = audited(suite, hidden);
  CHECK(finding(report, "repeated-key").verdict == Verdict::fail);
  CHECK(finding(report, "repeated-seed").verdict == Verdict::fail);
}

TEST_CASE("the audit finds each mistake in m, in either byte order") {
  const std::endian order = GENERATE(std::endian::little, std::endian::big);
  const auto with_bits = [&](int bits, size_t count) {
    return Encoder{.order = order, .multiple_bits = bits}.ciphertexts(suite_of("mlkem768"), count);
  };
  CHECK(finds(unnamed(), with_bits(0, 5), "no-multiple"));
  CHECK(finds(unnamed(), embedded(with_bits(0, 5), 5, 1600), "no-multiple"));
  CHECK(audited(unnamed(), with_bits(75, 50)).failures().at(0).id == "fixed-top-bits");  // the top bit is always clear
  CHECK(failures(audited(suite_of("mlkem768"), with_bits(76, 400))) == Ids{"fixed-top-bits"});  // and here usually
}

TEST_CASE("the audit finds each mistake in the preimages, in either byte order") {
  const Suite& suite = suite_of(GENERATE("mlkem768", "mlkem1024"));
  const std::endian order = GENERATE(std::endian::little, std::endian::big);
  CAPTURE(suite.name, order);
  const auto failures_of = [&](Encoder encoder) { return failures(audited(suite, encoder.ciphertexts(suite, 50))); };
  const auto drawing = [&](size_t (*place)(size_t, uint64_t)) {
    return failures_of({.order = order,
                        .draw = [=](const Preimages& all, uint64_t random) { return all[place(all.size(), random)]; }});
  };
  CHECK(failures_of({.order = order}).empty());
  CHECK(std::ranges::count(drawing([](size_t size, uint64_t) { return size / 2; }), "decompressed") == 1);
  CHECK(std::ranges::count(
            drawing([](size_t size, uint64_t random) -> size_t { return random % std::max<size_t>(1, size - 1); }),
            "last-preimage") == 1);
  // From the range of the values that have fewest.
  CHECK(std::ranges::count(drawing([](size_t size, uint64_t random) -> size_t {
                             return random % (size == 2 || size == 4 ? size - 1 : size);
                           }),
                           "last-preimage") == 1);
  CHECK(std::ranges::count(drawing([](size_t size, uint64_t random) -> size_t {
                             return size == 2 || size == 4 ? 1 + random % (size - 1) : random % size;
                           }),
                           "first-preimage") == 1);
}

TEST_CASE("the audit finds the first preimages that early drafts of Kemeleon never drew") {
  // Of four preimages, they drew the first only where Decompress gives the second, and not the third.
  const auto draw = [](const Preimages& all, uint64_t random) {
    const unsigned value = (2 * (all[1] << 10) + q) / (2 * q) % 1024;
    const bool misses_first = all.size() == 4 && (value * q + 512) / 1024 == all[2];
    return misses_first ? all[1 + random % 3] : all[random % all.size()];
  };
  const Suite& suite = suite_of(GENERATE("mlkem768", "xwing"));
  const HiddenKeys ciphertexts = Encoder{.draw = draw}.ciphertexts(suite, 20);
  CHECK(failures(audited(suite, ciphertexts)) == Ids{"first-preimage"});
  for (const size_t offset : {0U, 9U})
    CHECK(fails_at(audited(suite, embedded(ciphertexts, offset, ciphertexts.record_size() + 9)), "first-preimage",
                   offset));
}

TEST_CASE("the audit finds a single preimage that is never drawn, and names it") {
  constexpr unsigned missing = 1000;
  const auto draw = [](const Preimages& all, uint64_t random) {
    const unsigned drawn = all[random % all.size()];
    return all.size() > 4 && drawn == missing ? drawn + 1 : drawn;  // only in v
  };
  const Suite& suite = suite_of("mlkem768");
  const AuditReport report = audited(suite, Encoder{.draw = draw}.ciphertexts(suite, 400));
  CHECK(failures(report) == Ids{"missing-preimage"});
  CHECK(finding(report, "missing-preimage").counted == "1000 in v, little-endian");
}

}  // namespace
}  // namespace ellig::test
