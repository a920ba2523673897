// What the core offers on one curve, compiled for one back end.
#pragma once

#include "core/context.hpp"
#include "core/lanes/records.hpp"

namespace ellig {

// Each function takes any number of records, the same in every column, in the sizes that the curve's Suite gives. A
// record keeps the first fault in its status. Keys have the standard encoding unless they are PointsIn.
struct Operations {
  size_t stack_bytes;   // at least as much as a call on secrets uses
  size_t lanes, batch;  // the records that share an instruction, and an inversion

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
  };
  std::optional<Signatures> signature = {};

  struct HashToCurve {
    Framing (*framing)(Context&, const Hashing&);
    void (*hash_to_curve)(Context&, const Framing&, ColumnIn digests, PointsOut points);
  };
  std::optional<HashToCurve> hashing = {};

  // There is a secret for each peer. One that is repeated, with a stride of zero, costs less.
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

    // An expanded secret that is repeated, with a stride of zero, costs less.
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
