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

  static void hide_ciphertexts(Context& context, ColumnIn ciphertexts, ColumnOut hidden, ColumnOut statuses) {
    MlKem<L, P>::refuse_as_ciphertext(ciphertexts, statuses);
    Kemeleon<L, P>::hide_ciphertexts(context, ciphertexts, hidden);
  }

  static void reveal_ciphertexts(Context& /*context*/, ColumnIn hidden, ColumnOut ciphertexts) {
    Kemeleon<L, P>::reveal_ciphertexts(hidden, ciphertexts);
  }
};

}  // namespace ellig::mlkem
