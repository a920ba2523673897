// The hashes in lanes against OpenSSL's, at every length around the block boundaries.
#include <openssl/evp.h>

#include <bit>

#include "support/catch.hpp"
#include "support/kernels.hpp"
#include "support/records.hpp"

namespace ellig::test {
namespace {

// FIPS 202, section 3, with its constants computed as it goes.
void permute(std::array<uint64_t, 25>& a) {
  for (unsigned round = 0, lfsr = 1; round < 24; ++round) {
    std::array<uint64_t, 5> parities{};
    for (size_t i = 0; i < 25; ++i) parities[i % 5] ^= a[i];
    for (size_t i = 0; i < 25; ++i) a[i] ^= parities[(i + 4) % 5] ^ std::rotl(parities[(i + 1) % 5], 1);
    std::array<uint64_t, 25> b{a[0]};
    for (size_t t = 0, x = 1, y = 0; t < 24; ++t) {
      const uint64_t lane = std::rotl(a[x + 5 * y], static_cast<int>((t + 1) * (t + 2) / 2 % 64));
      x = std::exchange(y, (2 * x + 3 * y) % 5);
      b[x + 5 * y] = lane;
    }
    for (size_t i = 0; i < 25; ++i) a[i] = b[i] ^ (~b[i / 5 * 5 + (i + 1) % 5] & b[i / 5 * 5 + (i + 2) % 5]);
    for (unsigned j = 0; j < 7; ++j, lfsr = lfsr << 1 ^ (lfsr >> 7) * 0x171)
      a[0] ^= uint64_t{lfsr & 1} << ((1U << j) - 1);
  }
}

// OpenSSL 3.0 lacks Keccak-256, but has SHA3-256, which differs only in the byte that ends the message.
Bytes sponge(Bytes text, uint8_t end) {
  text.push_back(end);
  text.resize((text.size() + 135) / 136 * 136);
  text.back() |= 0x80;
  std::array<uint64_t, 25> state{};
  for (size_t i = 0; i < text.size(); ++i) {
    state[i % 136 / 8] ^= uint64_t{text[i]} << i % 8 * 8;
    if (i % 136 == 135) permute(state);
  }
  return copy_of({reinterpret_cast<const uint8_t*>(state.data()), 32});
}

Bytes digest_of(const Bytes& text, const EVP_MD* algorithm) {
  Bytes digest(static_cast<size_t>(EVP_MD_get_size(algorithm)));
  REQUIRE(EVP_Digest(text.data(), text.size(), digest.data(), nullptr, algorithm, nullptr) == 1);
  return digest;
}

Bytes digest_of(const Bytes& text, Hash hash) {
  if (hash != Hash::keccak256) {
    return digest_of(text, hash == Hash::sha256   ? EVP_sha256()
                           : hash == Hash::sha512 ? EVP_sha512()
                                                  : EVP_blake2s256());
  }
  REQUIRE(sponge(text, 0x06) == digest_of(text, EVP_sha3_256()));
  return sponge(text, 0x01);
}

TEST_CASE("the hashes in lanes equal OpenSSL's") {
  const Hash hash = GENERATE(Hash::sha256, Hash::sha512, Hash::blake2s, Hash::keccak256);
  const size_t prefix_size = GENERATE(0U, 67U);
  constexpr size_t count = 301;
  Random random = Random::seeded_for_tests(1);
  const Bytes prefix = random_records(random, prefix_size);
  std::vector<Bytes> texts(count);
  for (size_t i = 0; i < count; ++i) texts[i] = random_records(random, i * 100 % count);
  const MessageList messages(texts);

  const size_t size = digest_size(hash);
  RecordList expected(size);
  for (Bytes& text : texts) {
    text.insert(text.begin(), prefix.begin(), prefix.end());
    expected.push_back(digest_of(text, hash));
  }
  for (const HashKernel& kernel : hash_kernels()) {
    if (!kernel.backend.runs_here()) continue;
    RecordList digests(size, count);
    const std::array<Part, 2> parts{ByteView(prefix), messages.all().items};
    kernel.hash(hash, parts, {digests.bytes().data(), count, size, size});
    CAPTURE(hash, kernel.backend.name);
    CHECK(same(digests, expected));
  }
}

}  // namespace
}  // namespace ellig::test
