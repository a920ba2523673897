#include "ellig/seal.hpp"

#include <algorithm>
#include <vector>

#include "ellig/kernels.hpp"
#include "lib/audit/sample.hpp"
#include "support/catch.hpp"
#include "support/records.hpp"

namespace ellig::test {
namespace {

struct Recipient {
  explicit Recipient(Curve own_curve, uint64_t seed = 1) : curve(own_curve) {
    Bytes hidden(fresh_hidden_key_size(curve));
    Engine(curve, "", Random::seeded_for_tests(seed)).keygen({&secret, 1}, {&key, 1}, hidden);
  }

  [[nodiscard]] Sealer sealer(uint64_t seed = 7, std::string_view kernel = {}) const {
    return {curve, key, kernel, Random::seeded_for_tests(seed)};
  }

  [[nodiscard]] Bytes seal(const Bytes& data, Padding padding, std::string_view kernel = {}) const {
    const Sealer fresh = sealer(7, kernel);
    Bytes file(fresh.header().begin(), fresh.header().end());
    file.resize(file.size() + sealed_body_size(curve, data.size(), padding));
    fresh.seal({}, data, std::span(file).subspan(fresh.header().size()));
    return file;
  }

  [[nodiscard]] std::optional<Bytes> open(ByteView file) const {
    const ByteView header = file.first(std::min(file.size(), sealed_header_size(curve)));
    const auto opener = Opener::from_header(curve, secret, header);
    if (!opener) return std::nullopt;
    Bytes data(file.size());
    const Opened opened = opener->open({}, file.subspan(header.size()), data);
    data.resize(opened.data_size);
    return opened.complete ? std::optional(data) : std::nullopt;
  }

  Curve curve;
  Bytes32 secret{};
  Bytes32 key{};
};

Bytes some_data(size_t size) { return random_strings(1, size).bytes; }

TEST_CASE("sealed files round-trip on every curve and kernel") {
  const Recipient recipient(GENERATE(from_range(all_curves)));
  const std::string_view kernel = GENERATE(from_range(available_kernels()));
  const Padding padding = GENERATE(Padding::none, Padding::padme);
  for (const size_t size : {size_t{0}, size_t{1}, chunk_capacity - 1, chunk_capacity, chunk_capacity + 1}) {
    const Bytes data = some_data(size);
    CHECK((recipient.open(recipient.seal(data, padding, kernel)) == data));
  }
}

TEST_CASE("sealed sizes agree with the model") {
  struct Case {
    uint64_t data, padded, unpadded;
  };
  const auto file_size = [](Curve curve, uint64_t data, Padding padding) {
    return sealed_header_size(curve) + sealed_body_size(curve, data, padding);
  };
  // In the last but one, the first Padmé length would leave 16 bytes for the last chunk.
  for (const Case one :
       {Case{0, 256, 50}, Case{206, 256, 256}, Case{207, 272, 257}, Case{1000, 1088, 1050}, Case{65534, 67584, 65584},
        Case{65535, 67584, 65603}, Case{805085190, 822083584, 805306352}, Case{5368709120, 5435817984, 5370183766}}) {
    CHECK(file_size(Curve::curve25519, one.data, Padding::padme) == one.padded);
    CHECK(file_size(Curve::curve25519, one.data, Padding::none) == one.unpadded);
  }
  CHECK(file_size(Curve::gls254, 174, Padding::padme) == 256);
  CHECK(file_size(Curve::gls254, 206, Padding::padme) == 288);
  CHECK(file_size(Curve::gls254, 1341808650, Padding::padme) == 1375731712);
}

TEST_CASE("no changed bit, truncation, extension or other key opens") {
  const Curve curve = GENERATE(from_range(all_curves));
  const Recipient recipient(curve);
  Bytes file = recipient.seal(some_data(3), Padding::none);
  REQUIRE(recipient.open(file));
  for (size_t bit = 0; bit < 8 * file.size(); ++bit) {
    Bytes changed = file;
    changed[bit / 8] ^= static_cast<uint8_t>(1 << bit % 8);
    CHECK_FALSE(recipient.open(changed));
  }
  for (size_t size = 0; size < file.size(); ++size) CHECK_FALSE(recipient.open(ByteView(file).first(size)));
  CHECK_FALSE(Recipient(curve, 2).open(file));
  file.push_back(0);
  CHECK_FALSE(recipient.open(file));
}

TEST_CASE("opening stops at the first chunk that is out of place, and leaves nothing of it") {
  const Recipient recipient(Curve::curve25519);
  const Sealer sealer = recipient.sealer();
  const Bytes data = some_data(3 * chunk_capacity);
  Bytes chunks(3 * sealed_chunk_size);
  sealer.seal({}, data, chunks);
  const auto chunk = [&](size_t index) { return std::span(chunks).subspan(index * sealed_chunk_size); };

  size_t authentic = 1;
  SECTION("a changed tag") { chunk(1)[sealed_chunk_size - 1] ^= 1; }
  SECTION("a repeated chunk") { std::copy_n(chunk(0).begin(), sealed_chunk_size, chunk(1).begin()); }
  SECTION("a missing last chunk") { chunks.resize(2 * sealed_chunk_size); }
  SECTION("a chunk after the last") {
    chunks.resize(4 * sealed_chunk_size);
    sealer.seal({.first_index = 3}, {}, chunk(3));
    authentic = 2;
  }

  Bytes out(chunks.size());
  const Opened opened = Opener::from_header(recipient.curve, recipient.secret, sealer.header())->open({}, chunks, out);
  CHECK_FALSE(opened.complete);
  CHECK(opened.authentic_chunks == authentic);
  CHECK(opened.data_size == authentic * chunk_capacity);
  Bytes expected(out.size());
  std::copy_n(data.begin(), opened.data_size, expected.begin());
  CHECK((out == expected));
}

TEST_CASE("chunks from the model open at a far index, unless they claim more than they hold") {
  Bytes32 secret{};
  secret.fill(8);
  const Opener opener = Opener::from_header(Curve::curve25519, secret, Bytes32{2}).value();
  const auto open = [&](bool last, const Bytes& chunk) {
    Bytes data(chunk.size());
    const Opened opened = opener.open({.first_index = 0x0102030405060708, .ends_file = last}, chunk, data);
    data.resize(opened.data_size);
    return opened.complete ? std::optional(data) : std::nullopt;
  };
  // Each has room for three bytes. Their counts are 2, 3 and 4.
  const Bytes middle = unhex("0867a2c7e742cf382a33f3d44a1d16858860c8e1ab");
  const Bytes last = unhex("b2b93832cab29532f443ca707e7668924dfd511abc");
  const Bytes overfull = unhex("b2b93835ca3e20a2e698887625a3e062a30552afa5");
  CHECK((open(false, middle) == Bytes{'h', 'i'}));
  CHECK((open(true, last) == Bytes{'h', 'i', 0}));
  CHECK_FALSE(open(true, middle));
  CHECK_FALSE(open(true, overfull));
}

TEST_CASE("unusable keys, headers and sizes are refused") {
  for (const Curve curve : all_curves) CHECK_THROWS_AS(Sealer(curve, Bytes32{}), InputError);

  const Recipient recipient(Curve::curve1174);
  CHECK_THROWS_AS(Opener::from_header(recipient.curve, Bytes32{}, recipient.sealer().header()), InputError);
  CHECK_FALSE(Opener::from_header(recipient.curve, recipient.secret, Bytes32{1}));  // f(1) is the identity

  Bytes chunks(chunk_overhead);
  CHECK_THROWS_AS(recipient.sealer().seal({}, some_data(1), chunks), std::invalid_argument);
  CHECK_THROWS_AS(recipient.sealer().seal({.ends_file = false}, {}, chunks), std::invalid_argument);
  CHECK_THROWS_AS(recipient.sealer().seal({}, {}, {}), std::invalid_argument);
}

TEST_CASE("the audit finds nothing in the headers of 10,000 sealed files") {
  const Recipient recipient(GENERATE(Curve::curve25519, Curve::curve1174, Curve::gls254));
  Sample headers{sealed_header_size(recipient.curve), {}};
  while (headers.count() < 10000) headers.append(recipient.sealer(headers.count()).header());
  check_every_test_passes(recipient.curve, headers);
}

}  // namespace
}  // namespace ellig::test
