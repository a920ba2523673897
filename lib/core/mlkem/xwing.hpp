// X-Wing (draft-connolly-cfrg-xwing-kem). A key or a ciphertext is ML-KEM-768's and then a public key of X25519, and
// its hidden form is theirs.
#pragma once

#include "core/mlkem/hidden_kem.hpp"

namespace ellig::mlkem {

template <RingLanes L>
class XWing {
  using P = MlKem768;
  using Lattice = HiddenKem<L, P>;
  static constexpr size_t batch = 128;  // the curve's batches share an inversion

 public:
  static constexpr size_t randomness_size = 32 + 32;                    // m, and the ephemeral scalar
  static constexpr size_t expanded_size = Lattice::expanded_size + 64;  // and then the scalar, and its public key

  static void public_keys(Context& context, ColumnIn secrets, ColumnOut keys) {
    in_batches<batch>(public_batch, context, secrets, keys);
  }

  static void expand(Context& context, ColumnIn secrets, ColumnOut expanded) {
    in_batches<batch>(expand_batch, context, secrets, expanded);
  }

  static void encapsulate(Context& context, ColumnIn keys, ColumnIn randomness, ColumnOut ciphertexts, ColumnOut shared,
                          ColumnOut statuses) {
    in_batches<batch>(encapsulate_batch, context, keys, randomness, ciphertexts, shared, statuses);
  }

  static void decapsulate(Context& context, ColumnIn expanded, ColumnIn ciphertexts, ColumnOut shared) {
    in_batches<batch>(decapsulate_batch, context, expanded, ciphertexts, shared);
  }

  // A secret is the seed of ML-KEM's seed and of the scalar.
  static void split(ColumnIn secrets, ColumnOut both) { hash<L>(shake256, {secrets}, both); }

  // Only the point of each key counts.
  static void combine(ColumnIn lattice, ColumnIn curve, ColumnIn ephemerals, ColumnIn keys, ColumnOut shared) {
    const ColumnIn label = repeated(bytes_of(R"(\.//^\)"), shared.count);
    hash<L>(sha3_256, {lattice, curve, ephemerals, tail(keys), label}, shared);
  }

  static void check_keys(ColumnIn keys, ColumnOut statuses) {
    Lattice::check_keys(head(keys), statuses);
    x25519(keys).check_keys(tail(keys), statuses);
  }

  static void hide_keys(Context& context, PointsIn keys, ColumnOut hidden, ColumnOut statuses) {
    Lattice::hide_keys(context, head(keys), head(hidden, 64), statuses);
    x25519(keys).encode(context, tail(keys), tail(hidden, 64), statuses);
  }

  static void reveal_keys(ColumnIn hidden, ColumnOut keys) {
    Lattice::reveal_keys(head(hidden, 64), head(keys));
    x25519(keys).decode(tail(hidden, 64), tail(keys));
  }

  static void hide_ciphertexts(Context& context, ColumnIn ciphertexts, ColumnOut hidden, ColumnOut statuses) {
    Lattice::hide_ciphertexts(context, head(ciphertexts), head(hidden, 64), statuses);
    x25519(hidden).encode(context, tail(ciphertexts), tail(hidden, 64), statuses);
  }

  static void reveal_ciphertexts(ColumnIn hidden, ColumnOut ciphertexts) {
    Lattice::reveal_ciphertexts(head(hidden, 64), head(ciphertexts));
    x25519(hidden).decode(tail(hidden, 64), tail(ciphertexts));
  }

 private:
  static const Operations& x25519(const ColumnIn& records) {
    return operations_of("curve25519", L::family, records.count);
  }

  // The curve's part of each record, and all before it.
  template <class Byte>
  static Column<Byte> tail(const Column<Byte>& records, size_t curve_size = 32) {
    return records.field(records.size - curve_size, curve_size);
  }
  template <class Byte>
  static Column<Byte> head(const Column<Byte>& records, size_t curve_size = 32) {
    return records.field(0, records.size - curve_size);
  }

  // X-Wing takes any point, and goes on if the result is zeros.
  static void exchange(Context& context, const ColumnIn& scalars, const ColumnIn& points, const ColumnOut& shared) {
    x25519(shared).exchange->derive_bare(context, scalars, points, shared, Verdicts<batch>(shared.count));
  }

  static void public_batch(Context& context, ColumnIn secrets, ColumnOut keys) {
    const Scratch<P::secret_size + 32, batch> both(keys.count);
    split(secrets, both);
    Lattice::public_keys(context, head(both), head(keys));
    x25519(keys).pubkey(context, tail(both), tail(keys));
  }

  static void expand_batch(Context& context, ColumnIn secrets, ColumnOut expanded) {
    const Scratch<P::secret_size + 32, batch> both(expanded.count);
    split(secrets, both);
    Lattice::expand(context, head(both), head(expanded, 64));
    copy_records(tail(both), half(tail(expanded, 64), 0));
    x25519(expanded).pubkey(context, tail(both), tail(expanded));
  }

  static void encapsulate_batch(Context& context, ColumnIn keys, ColumnIn randomness, ColumnOut ciphertexts,
                                ColumnOut shared, ColumnOut statuses) {
    const Scratch<64, batch> both(shared.count);
    Lattice::encapsulate(context, head(keys), head(randomness), head(ciphertexts), head(both), statuses);
    x25519(shared).pubkey(context, tail(randomness), tail(ciphertexts));
    exchange(context, tail(randomness), tail(keys), tail(both));
    combine(head(both), tail(both), tail(ciphertexts), keys, shared);
  }

  static void decapsulate_batch(Context& context, ColumnIn expanded, ColumnIn ciphertexts, ColumnOut shared) {
    const Scratch<64, batch> both(shared.count);
    Lattice::decapsulate(context, head(expanded, 64), head(ciphertexts), head(both));
    exchange(context, half(tail(expanded, 64), 0), tail(ciphertexts), tail(both));
    combine(head(both), tail(both), tail(ciphertexts), expanded, shared);
  }
};

}  // namespace ellig::mlkem
