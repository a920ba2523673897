// All that the core asks of its surroundings, and all that it remembers between calls.
#pragma once

#include <initializer_list>

#include "core/ct/poison.hpp"
#include "core/hash/parts.hpp"

namespace ellig {

// A secret key made ready for signing. Its scheme says what the members hold.
struct ExpandedKey {
  Bytes32 scalar;  // reduced, and little-endian
  Bytes32 key;
  Bytes32 nonce_key;
};

struct Operations;

class Context {
 public:
  virtual void random(std::span<uint8_t> bytes) = 0;

  // Hashes one concatenation of the parts for each digest.
  virtual void hash(Hash hash, std::initializer_list<Part> parts, const ColumnOut& digests) = 0;

  // Room for the comb of a signer, if there are enough signatures to repay one.
  virtual uint64_t* comb_memory(size_t /*words*/) { return nullptr; }

  // The operations of a hybrid KEM's curve that suit this many records. Only a hybrid calls this; it saves compiling
  // the curve a second time.
  virtual const Operations& hybrid_curve(size_t /*records*/) { __builtin_trap(); }

  // So that a stream of small batches pays for one base multiplication.
  const ExpandedKey& expanded(const Bytes32& secret, ExpandedKey (*expand)(Context&, const Bytes32&)) {
    unsigned difference = expansion_ == expand ? 0 : 1;
    for (size_t i = 0; i < secret.size(); ++i) difference |= secret[i] ^ secret_[i];
    bool is_new = difference != 0;
    ct::unpoison(&is_new, sizeof is_new);  // that a caller uses the same key again is no secret
    if (is_new) {
      expanded_ = expand(*this, secret);
      ct::unpoison(&expanded_.key, sizeof expanded_.key);  // it is the public key
      secret_ = secret;
      expansion_ = expand;
    }
    return expanded_;
  }

  struct SignerComb {
    std::array<uint8_t, 33> key;
    Status status;
    const uint64_t* words;  // null until there is one
  };
  SignerComb signer_comb{};

 protected:
  ~Context() = default;

  // For the surroundings to wipe.
  Bytes32 secret_{};
  ExpandedKey expanded_{};

 private:
  ExpandedKey (*expansion_)(Context&, const Bytes32&) = nullptr;
};

// Fresh random bytes for each record.
template <size_t Size, size_t Capacity>
struct Draws : Scratch<Size, Capacity> {
  Draws(Context& context, size_t records) : Scratch<Size, Capacity>(records) {
    context.random({this->data, Size * records});
  }
};

// What is hashed around a message on its way to a curve. Its digest is hash(prefix ‖ message ‖ suffix) for each prefix
// in turn, so a message may be held whole or stream past.
struct Framing {
  using Prefix = std::array<ByteView, 3>;

  Hash hash;
  std::array<Prefix, 2> prefixes;
  size_t prefix_count = 1;
  std::array<uint8_t, 260> suffix_bytes = {};
  size_t suffix_size = 0;

  [[nodiscard]] ByteView suffix() const { return {suffix_bytes.data(), suffix_size}; }
  [[nodiscard]] size_t size() const { return prefix_count * digest_size(hash); }

  void digest(Context& context, const Part& messages, const ColumnOut& digests) const {
    for (size_t k = 0; k < prefix_count; ++k) {
      context.hash(hash, {prefixes[k][0], prefixes[k][1], prefixes[k][2], messages, suffix()},
                   digests.field(k * digest_size(hash), digest_size(hash)));
    }
  }
};

}  // namespace ellig
