// The hashes in lanes against OpenSSL's, at every length around the block boundaries.
#include <openssl/evp.h>

#include "support/catch.hpp"
#include "support/kernels.hpp"
#include "support/records.hpp"

namespace ellig::test {
namespace {

TEST_CASE("SHA-512 and BLAKE2s in lanes equal OpenSSL's") {
  const bool blake = GENERATE(false, true);
  const size_t prefix_size = GENERATE(0U, 67U);
  constexpr size_t count = 301;
  Random random = Random::seeded_for_tests(1);
  const Bytes prefix = random_records(random, prefix_size);
  std::vector<Bytes> texts(count);
  for (size_t i = 0; i < count; ++i) texts[i] = random_records(random, i * 100 % count);
  const MessageList messages(texts);

  std::vector<Bytes64> expected(count);
  for (size_t i = 0; i < count; ++i) {
    texts[i].insert(texts[i].begin(), prefix.begin(), prefix.end());
    REQUIRE(EVP_Digest(texts[i].data(), texts[i].size(), expected[i].data(), nullptr,
                       blake ? EVP_blake2s256() : EVP_sha512(), nullptr) == 1);
  }
  for (const TestKernel& kernel : test_kernels(Curve::ed25519)) {
    std::vector<Bytes64> digests(count);
    const std::array<Part, 2> parts{ByteView(prefix), messages.all().items};
    (blake ? kernel.tables.prime->blake2s : kernel.tables.prime->sha512)(parts, {digests[0].data(), count, 64, 64});
    CAPTURE(kernel.name);
    CHECK(hex_of(flatten(digests)) == hex_of(flatten(expected)));
  }
}

}  // namespace
}  // namespace ellig::test
