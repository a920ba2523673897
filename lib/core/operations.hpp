// The table of functions that a kernel exports for each of its suites. The rest of the library reaches the core through
// it.
#pragma once

#include "core/context.hpp"
#include "core/lanes/records.hpp"

namespace ellig {

// Each function takes any number of records. All of its columns must have the same count, and the record sizes that the
// Suite gives. A status that is no longer `ok` is left alone, so it tells a record's first error. Keys are in the
// standard encoding, unless they are passed as PointsIn.
struct Operations {
  size_t stack_bytes;   // an upper bound on the stack that a call on secrets uses, which must be wiped
  size_t lanes, batch;  // how many records share one instruction, and how many share one inversion

  void (*keygen)(Context&, ColumnOut secrets, ColumnOut keys, ColumnOut hidden, ColumnOut statuses);
  void (*check_secrets)(ColumnIn secrets, ColumnOut statuses);
  void (*pubkey)(Context&, ColumnIn secrets, ColumnOut keys);
  void (*check_keys)(Context&, ColumnIn keys, ColumnOut statuses);
  void (*convert)(PointsIn points, PointsOut out, ColumnOut statuses);

  void (*encode)(Context&, PointsIn keys, ColumnOut hidden, ColumnOut statuses);
  void (*decode)(Context&, ColumnIn hidden, ColumnOut keys);
  void (*inspect)(Context&, ColumnIn hidden, ColumnOut keys, ColumnOut traits);
  void (*check_plain)(ColumnIn parts, ColumnOut statuses);
  void (*refuse_points)(ColumnIn hidden, ColumnOut statuses);

  struct Signatures {
    // Under Prehash::yes, the messages are their digests already.
    void (*sign)(Context&, const Bytes32& secret, const Signing&, Part messages, ColumnOut signatures);
    void (*verify)(Context&, ColumnIn keys, const Signing&, Part messages, ColumnIn signatures, ColumnOut statuses);
    void (*hide)(Context&, ColumnIn signatures, ColumnOut hidden, ColumnOut statuses);
    void (*reveal)(ColumnIn hidden, ColumnOut signatures);

    // Says whether `verify` would accept them all, but for a chance of 2^−127. It is faster from `least_count` on.
    struct Together {
      size_t least_count;
      bool (*verify)(Context&, ColumnIn keys, const Signing&, Part messages, ColumnIn signatures);
    };
    std::optional<Together> together = {};
  };
  std::optional<Signatures> signature = {};

  struct HashToCurve {
    Framing (*framing)(Context&, const Hashing&);
    void (*hash_to_curve)(Context&, const Framing&, ColumnIn digests, PointsOut points);
  };
  std::optional<HashToCurve> hashing = {};

  // There is one secret for each peer. Repeating one secret, with a stride of zero, is faster.
  struct Exchange {
    void (*derive)(Context&, ColumnIn secrets, ColumnIn peers, ColumnOut shared, ColumnOut statuses);

    // Null if the suite has no bare exchange.
    void (*derive_bare)(Context&, ColumnIn secrets, PointsIn peers, ColumnOut shared, ColumnOut statuses);
  };
  std::optional<Exchange> exchange = {};

  struct BareMap {
    void (*encode)(Context&, PointsIn points, ColumnOut hidden, ColumnOut statuses);
    void (*decode)(ColumnIn hidden, PointsOut points);
  };
  std::optional<BareMap> bare_map = {};

  struct Conversion {
    void (*keys)(PointsIn keys, PointsOut converted, ColumnOut statuses);
    void (*secrets)(Context&, ColumnIn secrets, ColumnOut converted);
  };
  std::optional<Conversion> conversion = {};

  struct Kem {
    size_t randomness_size, expanded_size;

    void (*encapsulate)(Context&, ColumnIn keys, ColumnIn randomness, ColumnOut ciphertexts, ColumnOut shared,
                        ColumnOut statuses);
    void (*expand)(Context&, ColumnIn secrets, ColumnOut expanded);

    // Repeating one expanded secret, with a stride of zero, is faster.
    void (*decapsulate)(Context&, ColumnIn expanded, ColumnIn ciphertexts, ColumnOut shared);

    void (*hide)(Context&, ColumnIn ciphertexts, ColumnOut hidden, ColumnOut statuses);
    void (*reveal)(Context&, ColumnIn hidden, ColumnOut ciphertexts);
    void (*refuse_keys)(ColumnIn ciphertexts, ColumnOut statuses);
    void (*refuse_zeros)(ColumnIn keys, ColumnOut statuses);

    // A hybrid's capsule in a sealed file. Any other KEM's capsule is its hidden ciphertext.
    struct Capsules {
      void (*make)(Context&, ColumnIn keys, ColumnOut capsules, ColumnOut shared, ColumnOut statuses);
      void (*open)(Context&, ColumnIn expanded, ColumnIn capsules, ColumnOut shared, ColumnOut statuses);
    };
    std::optional<Capsules> capsules = {};
  };
  std::optional<Kem> kem = {};
};

// Adapts a function that needs no context to an entry of the table that passes one.
template <auto Function, class... Parameters>
void ignoring_context(Context& /*context*/, Parameters... arguments) {
  Function(arguments...);
}

}  // namespace ellig
