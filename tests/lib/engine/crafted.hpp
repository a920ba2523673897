// Ed25519 signatures that no honest signer makes.
#pragma once

#include <sodium.h>

#include <bit>

#include "lib/answers/known_answers.hpp"
#include "lib/engine/orders.hpp"
#include "support/catch.hpp"

namespace ellig::test {

inline Bytes32 hash_to_scalar(std::initializer_list<ByteView> parts) {
  Bytes whole;
  for (const ByteView part : parts) whole.insert(whole.end(), part.begin(), part.end());
  Bytes64 digest{};
  crypto_hash_sha512(digest.data(), whole.data(), whole.size());
  Bytes32 scalar{};
  crypto_core_ed25519_scalar_reduce(scalar.data(), digest.data());
  return scalar;
}

inline Bytes32 times_base(const Bytes32& scalar) {
  Bytes32 point{};
  REQUIRE(crypto_scalarmult_ed25519_base_noclamp(point.data(), scalar.data()) == 0);
  return point;
}

// Keys and commitments of every order and spelling, each with the s that would be right were its torsion ignored.
struct CraftedCases {
  Keys keys{32};
  Signatures signatures{64};
  std::vector<Bytes> messages;

  void add(const Bytes32& key, const Bytes32& secret, const Bytes32& commitment, const Bytes32& nonce) {
    messages.push_back({static_cast<uint8_t>(messages.size()), static_cast<uint8_t>(messages.size() >> 8)});
    keys.push_back(key);
    std::array<Bytes32, 2> halves{commitment};
    crypto_core_ed25519_scalar_mul(halves[1].data(), hash_to_scalar({commitment, key, messages.back()}).data(),
                                   secret.data());
    crypto_core_ed25519_scalar_add(halves[1].data(), halves[1].data(), nonce.data());
    signatures.push_back(std::bit_cast<Bytes64>(halves));
  }

  [[nodiscard]] bool libsodium_accepts(size_t i) const {
    return crypto_sign_verify_detached(signatures[i].data(), messages[i].data(), messages[i].size(), keys[i].data()) ==
           0;
  }

  CraftedCases() {
    const Bytes32 secret = hash_to_scalar({bytes_of("secret")});
    const Bytes32 nonce = hash_to_scalar({bytes_of("nonce")});
    std::vector<Bytes32> mixed_keys;
    std::vector<Bytes32> mixed_commitments;
    std::vector<Bytes32> refused;
    for (const auto& [input, status] : known_answers("check", suite_of("ed25519"))) {
      const Bytes32 point = first32(input);
      if (status != "ok" && status != "mixed_order") refused.push_back(point);
      if (status != "identity" && status != "low_order") continue;
      REQUIRE(crypto_core_ed25519_add(mixed_keys.emplace_back().data(), times_base(secret).data(), point.data()) == 0);
      REQUIRE(crypto_core_ed25519_add(mixed_commitments.emplace_back().data(), times_base(nonce).data(),
                                      point.data()) == 0);
    }
    for (const Bytes32& key : mixed_keys) {
      for (const Bytes32& commitment : mixed_commitments) add(key, secret, commitment, nonce);
      for (const Bytes32& commitment : refused) add(key, secret, commitment, {});
    }
    for (const Bytes32& key : refused) {
      for (int repeat = 0; repeat < 8; ++repeat) add(key, {}, times_base(nonce), nonce);
    }
    add(times_base(secret), secret, times_base(nonce), nonce);
    sodium_add(&signatures[signatures.count() - 1][32], order_of(suite_of("ed25519")).data(), 32);
  }
};

}  // namespace ellig::test
