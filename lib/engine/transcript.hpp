// Schnorr signatures: R = kG, c = H(R ‖ key ‖ message), s = k + c·secret. Ed25519 (RFC 8032) and XEdDSA write R ‖ s.
// The short signatures of GLS254 and Curve1174 (C2SP's jq255) write c ‖ s, with c cut to 16 bytes.
// This is what signing and verifying hash.
#pragma once

#include "engine/hashing.hpp"

namespace ellig {

// A batch of messages, as the two hashes of a signature take them.
class Transcript {
 public:
  Transcript(const Workshop& shop, Messages messages, Prehash prehash)
      : shop_(shop), hash_(signature_hash(shop.curve)), count_(messages.items.size()), message_(messages.items) {
    using namespace std::string_view_literals;
    const bool prehashed = prehash == Prehash::yes;
    if (is_25519(shop.curve)) {
      if (prehashed) domain_ = bytes_of("SigEd25519 no Ed25519 collisions\x01\x00"sv);
    } else {
      tag_ = bytes_of(prehashed ? "Hblake2s\0"sv : "R"sv);  // hashed, and by what; or raw
    }

    if (messages.digested) {
      require(prehashed, "only a prehashed signature takes a digest");
      require_digests(messages, digest_size(hash_));
    } else if (prehashed) {
      prehashes_ = hash({message_});
      message_ = digests(prehashes_);
    }
  }

  // XEdDSA adds 64 random bytes as `noise`; the others are deterministic.
  [[nodiscard]] SecretVector<Bytes64> nonces(const KeyPair& signer, const Part& noise) const {
    static constexpr std::array<uint8_t, 8> no_seed{};
    const ByteView prefix(signer.nonce_prefix.data(), shop_.curve == Curve::ed25519 ? 32 : 64);
    return hash({domain_, prefix, is_25519(shop_.curve) ? ByteView{} : no_seed, tag_, message_, noise});
  }

  [[nodiscard]] SecretVector<Bytes64> challenges(const Input& commitments, const Input& keys) const {
    return hash({domain_, commitments, keys, tag_, message_});
  }

  [[nodiscard]] Input digests(const SecretVector<Bytes64>& hashes) const {
    return column(hashes).field(0, digest_size(hash_));
  }

 private:
  [[nodiscard]] SecretVector<Bytes64> hash(std::initializer_list<Part> parts) const {
    SecretVector<Bytes64> hashes(count_);
    hash_each(shop_, hash_, parts, column(hashes));
    return hashes;
  }

  const Workshop& shop_;
  Hash hash_;
  size_t count_;
  ByteView domain_, tag_;  // before everything, and before the message
  Part message_;
  SecretVector<Bytes64> prehashes_;
};

// The reduced scalar that a hash, or a short signature's first 16 bytes, stands for.
inline Uint256 challenge_scalar(const Workshop& shop, ByteView challenge) {
  const Order& order = shop.order();
  if (is_25519(shop.curve)) return order.reduce_bytes(challenge);
  const Uint256 c = load_uint256(challenge.first(16));
  return shop.curve == Curve::gls254 ? order.add({c[0]}, order.multiply(gls254_mu, {c[1]})) : c;
}

}  // namespace ellig
