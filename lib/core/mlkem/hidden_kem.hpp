// ML-KEM together with its hiding, in the form that a table of operations takes. It checks what it is asked to hide.
#pragma once

#include "core/mlkem/kem.hpp"
#include "core/mlkem/kemeleon.hpp"
#include "core/operations.hpp"

namespace ellig::mlkem {

template <RingLanes L, class P>
struct HiddenKem : MlKem<L, P> {
  static void check_keys(Context& /*context*/, ColumnIn keys, ColumnOut statuses) {
    MlKem<L, P>::check_keys(keys, statuses);
  }

  static void hide_keys(Context& context, PointsIn keys, ColumnOut hidden, ColumnOut statuses) {
    check_keys(context, keys, statuses);
    Kemeleon<L, P>::hide_keys(context, keys, hidden);
  }

  static void reveal_keys(Context& /*context*/, ColumnIn hidden, ColumnOut keys) {
    Kemeleon<L, P>::reveal_keys(hidden, keys);
  }

  // The ciphertexts are plain or hidden, whichever has the size of their column's records.
  //
  // Hiding needs a uniform preimage of each compressed coefficient. Before compression, u and v are such preimages
  // already, as far as anyone can tell without breaking Module-LWE. So they are hidden as they are, with no draws among
  // preimages, which the draft of Kemeleon allows.
  static void encapsulate(Context& context, ColumnIn keys, ColumnIn messages, ColumnOut ciphertexts, ColumnOut shared,
                          ColumnOut statuses) {
    if (ciphertexts.size == P::ciphertext_size)
      return MlKem<L, P>::encapsulate_by(Pke<L, P>::put_compressed, keys, messages, ciphertexts, shared, statuses);

    RandomPool random(context, ciphertexts.count * (P::k + 1) * excess_cost);
    Hider<L> hider(random);
    const auto put_hidden = [&](std::span<uint8_t> hidden, size_t i, const Elements<L>& f) {
      hider.add(&hidden[i * polynomial_size], [&] { return canonical_polynomial<L>(f); });
    };
    MlKem<L, P>::encapsulate_by(put_hidden, keys, messages, ciphertexts, shared, statuses);
    hider.finish();
  }

  static void hide_ciphertexts(Context& context, ColumnIn ciphertexts, ColumnOut hidden, ColumnOut statuses) {
    MlKem<L, P>::refuse_as_ciphertext(ciphertexts, statuses);
    Kemeleon<L, P>::hide_ciphertexts(context, ciphertexts, hidden);
  }

  static void reveal_ciphertexts(Context& /*context*/, ColumnIn hidden, ColumnOut ciphertexts) {
    Kemeleon<L, P>::reveal_ciphertexts(hidden, ciphertexts);
  }
};

}  // namespace ellig::mlkem
