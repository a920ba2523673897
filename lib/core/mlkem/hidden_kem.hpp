// ML-KEM with its hiding, which checks what it is given.
#pragma once

#include "core/mlkem/kem.hpp"
#include "core/mlkem/kemeleon.hpp"
#include "core/operations.hpp"

namespace ellig::mlkem {

template <RingLanes L, class P>
struct HiddenKem : MlKem<L, P>, Kemeleon<L, P> {
  static void hide_keys(Context& context, PointsIn keys, ColumnOut hidden, ColumnOut statuses) {
    MlKem<L, P>::check_keys(keys, statuses);
    Kemeleon<L, P>::hide_keys(context, keys, hidden);
  }

  static void hide_ciphertexts(Context& context, ColumnIn ciphertexts, ColumnOut hidden, ColumnOut statuses) {
    MlKem<L, P>::refuse_as_ciphertext(ciphertexts, statuses);
    Kemeleon<L, P>::hide_ciphertexts(context, ciphertexts, hidden);
  }
};

}  // namespace ellig::mlkem
