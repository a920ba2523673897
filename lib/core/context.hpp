// The core has no heap, system calls or libraries. Its caller supplies randomness, hashes and memory through a Context,
// which also holds what the core caches between calls.
#pragma once

#include <initializer_list>

#include "core/ct/poison.hpp"
#include "core/hash/parts.hpp"

namespace ellig {

// A secret key with the values that signing derives from it. Each scheme defines what the members hold.
struct ExpandedKey {
  Bytes32 scalar;  // reduced, and little-endian
  Bytes32 key;
  Bytes32 nonce_key;
};

struct Operations;

class Context {
 public:
  virtual void random(std::span<uint8_t> bytes) = 0;

  // For each record of `digests`, hashes the concatenation of that record's parts.
  virtual void hash(Hash hash, std::initializer_list<Part> parts, const ColumnOut& digests) = 0;

  // Returns memory for the comb of a signer, or null if there are too few signatures to make building one worthwhile.
  virtual uint64_t* comb_memory(size_t /*words*/) { return nullptr; }

  // Returns memory for verifying signatures together, which lasts until the next such call.
  static constexpr size_t memory_alignment = 64;
  virtual void* sum_memory(size_t /*bytes*/) { __builtin_trap(); }

  // The operations of a hybrid KEM's curve that suit this many records. Only a hybrid calls this; it saves compiling
  // the curve a second time.
  virtual const Operations& hybrid_curve(size_t /*records*/) { __builtin_trap(); }

  // Returns expand(secret), and caches it. Expanding costs a multiplication of the base point, which a stream of small
  // batches under one key then pays only once.
  const ExpandedKey& expanded(const Bytes32& secret, ExpandedKey (*expand)(Context&, const Bytes32&)) {
    unsigned difference = expansion_ == expand ? 0 : 1;
    for (size_t i = 0; i < secret.size(); ++i) difference |= secret[i] ^ secret_[i];
    bool is_new = difference != 0;
    ct::unpoison(&is_new, sizeof is_new);  // whether the caller reuses a key is not secret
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

  // The derived class must wipe these.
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

// The bytes that hash-to-curve hashes before and after a message. The message's digest is
// hash(prefix ‖ message ‖ suffix), for each prefix in turn. Describing it this way lets the caller hash a long message
// as a stream.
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
