// X-Wing (draft-connolly-cfrg-xwing-kem). A key or a ciphertext is ML-KEM-768's followed by a public key of X25519,
// and its hidden form is their two hidden forms, back to back.
//
// That form stops looking random if either half is broken. A sealed file therefore uses a masked capsule:
//
//     h ‖ (the hidden ML-KEM ciphertext ⊕ SHAKE256(label ‖ the X25519 secret ‖ h ‖ the recipient's X25519 key))
//
// where h is the short hidden form of the ephemeral X25519 key. It looks random for as long as either half holds.
#pragma once

#include "core/mlkem/hidden_kem.hpp"

namespace ellig::mlkem {

template <RingLanes L>
class XWing {
  using P = MlKem768;
  using Lattice = HiddenKem<L, P>;
  static constexpr size_t batch = 128;                 // large, because the curve's batches share an inversion
  static constexpr size_t mask_batch = lane_count<L>;  // small, because masks take much stack
  static constexpr size_t point_size = 32;             // also that of a scalar, and of a short hidden key
  static constexpr size_t hidden_point_size = 64;

 public:
  static constexpr size_t randomness_size = 32 + 32;                    // m, then the ephemeral scalar
  static constexpr size_t expanded_size = Lattice::expanded_size + 64;  // ends with the scalar and its public key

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

  static void make_capsules(Context& context, ColumnIn keys, ColumnOut capsules, ColumnOut shared, ColumnOut statuses) {
    in_batches<batch>(make_batch, context, keys, capsules, shared, statuses);
  }

  static void open_capsules(Context& context, ColumnIn expanded, ColumnIn capsules, ColumnOut shared,
                            ColumnOut statuses) {
    in_batches<batch>(open_batch, context, expanded, capsules, shared, statuses);
  }

  static void check_keys(Context& context, ColumnIn keys, ColumnOut statuses) {
    Lattice::check_keys(context, head(keys), statuses);
    context.hybrid_curve(keys.count).check_keys(context, tail(keys), statuses);
  }

  static void hide_keys(Context& context, PointsIn keys, ColumnOut hidden, ColumnOut statuses) {
    Lattice::hide_keys(context, head(keys), head(hidden, hidden_point_size), statuses);
    context.hybrid_curve(keys.count).encode(context, tail(keys), tail(hidden, hidden_point_size), statuses);
  }

  static void reveal_keys(Context& context, ColumnIn hidden, ColumnOut keys) {
    Lattice::reveal_keys(context, head(hidden, hidden_point_size), head(keys));
    context.hybrid_curve(keys.count).decode(context, tail(hidden, hidden_point_size), tail(keys));
  }

  static void hide_ciphertexts(Context& context, ColumnIn ciphertexts, ColumnOut hidden, ColumnOut statuses) {
    Lattice::hide_ciphertexts(context, head(ciphertexts), head(hidden, hidden_point_size), statuses);
    context.hybrid_curve(hidden.count).encode(context, tail(ciphertexts), tail(hidden, hidden_point_size), statuses);
  }

  static void reveal_ciphertexts(Context& context, ColumnIn hidden, ColumnOut ciphertexts) {
    Lattice::reveal_ciphertexts(context, head(hidden, hidden_point_size), head(ciphertexts));
    context.hybrid_curve(hidden.count).decode(context, tail(hidden, hidden_point_size), tail(ciphertexts));
  }

 private:
  // `tail` is the curve's part of each record, and `head` is ML-KEM's part, which comes before it.
  template <class Byte>
  static Column<Byte> tail(const Column<Byte>& records, size_t curve_size = point_size) {
    return records.field(records.size - curve_size, curve_size);
  }
  template <class Byte>
  static Column<Byte> head(const Column<Byte>& records, size_t curve_size = point_size) {
    return records.field(0, records.size - curve_size);
  }

  template <class Byte>
  static Column<Byte> scalars_of(const Column<Byte>& expanded) {
    return half(tail(expanded, 64), 0);
  }

  // A secret key is a seed, from which both ML-KEM's seed and the scalar are drawn.
  static void split(const ColumnIn& secrets, const ColumnOut& both) { hash<L>(shake256, {secrets}, both); }

  // `both` holds the secrets of ML-KEM and of X25519. `keys` may be any records that end with the recipient's point.
  static void combine(const ColumnIn& both, const ColumnIn& ephemerals, const ColumnIn& keys, const ColumnOut& shared) {
    const ColumnIn label = repeated(bytes_of(R"(\.//^\)"), shared.count);
    hash<L>(sha3_256, {both, ephemerals, tail(keys), label}, shared);
  }

  // Refuses a result of zeros. X-Wing itself ignores that status and goes on, but a capsule would have a public mask.
  static void exchange(Context& context, const ColumnIn& scalars, const ColumnIn& points, const ColumnOut& shared,
                       const ColumnOut& statuses) {
    context.hybrid_curve(shared.count).exchange->derive_bare(context, scalars, points, shared, statuses);
  }

  // Writes `from` ⊕ the mask to `to`, which puts the mask on or takes it off.
  static void apply_masks(const ColumnIn& curve_secrets, const ColumnIn& capsules, const ColumnIn& keys,
                          const ColumnIn& from, const ColumnOut& to) {
    const ColumnIn label = repeated(bytes_of("ellig seal v2 xwing mask"), to.count);
    hash<L>(shake256, {label, curve_secrets, capsules.field(0, point_size), tail(keys)}, to);
    for (size_t i = 0; i < to.count; ++i) {
      std::ranges::transform(to[i], from[i], to[i].begin(), [](uint8_t a, uint8_t b) -> uint8_t { return a ^ b; });
    }
  }

  static void public_batch(Context& context, ColumnIn secrets, ColumnOut keys) {
    const Scratch<P::secret_size + point_size, batch> both(keys.count);
    split(secrets, both);
    Lattice::public_keys(context, head(both), head(keys));
    context.hybrid_curve(keys.count).pubkey(context, tail(both), tail(keys));
  }

  static void expand_batch(Context& context, ColumnIn secrets, ColumnOut expanded) {
    const Scratch<P::secret_size + point_size, batch> both(expanded.count);
    split(secrets, both);
    Lattice::expand(context, head(both), head(expanded, 64));
    copy_records(tail(both), scalars_of(expanded));
    context.hybrid_curve(expanded.count).pubkey(context, tail(both), tail(expanded));
  }

  static void encapsulate_batch(Context& context, ColumnIn keys, ColumnIn randomness, ColumnOut ciphertexts,
                                ColumnOut shared, ColumnOut statuses) {
    const bool is_hidden = ciphertexts.size == P::hidden_ciphertext_size + hidden_point_size;
    const size_t curve_size = is_hidden ? hidden_point_size : point_size;
    const Operations& curve = context.hybrid_curve(shared.count);
    const Scratch<point_size, batch> ephemerals(shared.count);
    const Scratch<64, batch> both(shared.count);
    Lattice::encapsulate(context, head(keys), head(randomness), head(ciphertexts, curve_size), head(both), statuses);
    curve.pubkey(context, tail(randomness), ephemerals);
    exchange(context, tail(randomness), tail(keys), tail(both), Verdicts<batch>(shared.count));
    combine(both, ephemerals, keys, shared);
    if (is_hidden) {
      curve.encode(context, ephemerals, tail(ciphertexts, curve_size), statuses);
    } else {
      copy_records(ephemerals, tail(ciphertexts));
    }
  }

  static void decapsulate_batch(Context& context, ColumnIn expanded, ColumnIn ciphertexts, ColumnOut shared) {
    const Scratch<64, batch> both(shared.count);
    Lattice::decapsulate(context, head(expanded, 64), head(ciphertexts), head(both));
    exchange(context, scalars_of(expanded), tail(ciphertexts), tail(both), Verdicts<batch>(shared.count));
    combine(both, tail(ciphertexts), expanded, shared);
  }

  static void make_batch(Context& context, ColumnIn keys, ColumnOut capsules, ColumnOut shared, ColumnOut statuses) {
    const Scratch<point_size, batch> scalars(shared.count);
    const Scratch<point_size, batch> ephemerals(shared.count);
    const Scratch<64, batch> both(shared.count);
    context.hybrid_curve(shared.count).keygen(context, scalars, ephemerals, capsules.field(0, point_size), statuses);
    exchange(context, scalars, tail(keys), tail(both), statuses);
    in_batches<mask_batch>(make_masked_half, context, keys, capsules, both, statuses);
    combine(both, ephemerals, keys, shared);
  }

  static void make_masked_half(Context& context, ColumnIn keys, ColumnOut capsules, ColumnOut both,
                               ColumnOut statuses) {
    const Draws<Lattice::randomness_size, mask_batch> randomness(context, both.count);
    const Scratch<P::hidden_ciphertext_size, mask_batch> hidden(both.count);
    Lattice::encapsulate(context, head(keys), randomness, hidden, head(both), statuses);
    apply_masks(tail(both), capsules, keys, hidden, capsules.field(point_size, hidden.size));
  }

  static void open_batch(Context& context, ColumnIn expanded, ColumnIn capsules, ColumnOut shared, ColumnOut statuses) {
    const Scratch<point_size, batch> ephemerals(shared.count);
    const Scratch<64, batch> both(shared.count);
    context.hybrid_curve(shared.count).decode(context, capsules.field(0, point_size), ephemerals);
    exchange(context, scalars_of(expanded), ephemerals, tail(both), statuses);
    in_batches<mask_batch>(open_masked_half, context, expanded, capsules, both);
    combine(both, ephemerals, expanded, shared);
  }

  static void open_masked_half(Context& context, ColumnIn expanded, ColumnIn capsules, ColumnOut both) {
    const Scratch<P::hidden_ciphertext_size, mask_batch> hidden(both.count);
    const Scratch<P::ciphertext_size, mask_batch> ciphertexts(both.count);
    apply_masks(tail(both), capsules, expanded, capsules.field(point_size, hidden.size), hidden);
    Lattice::reveal_ciphertexts(context, hidden, ciphertexts);
    Lattice::decapsulate(context, head(expanded, 64), ciphertexts, head(both));
  }
};

}  // namespace ellig::mlkem
