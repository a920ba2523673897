// The tables of operations of ML-KEM-768, ML-KEM-1024 and X-Wing.
#pragma once

#include "core/mlkem/xwing.hpp"

namespace ellig::mlkem {

// `Scheme` is the KEM. Its keys and ciphertexts begin with those of `Lattice`, a plain ML-KEM.
template <RingLanes L, class Lattice, class Scheme>
constexpr Operations assemble() {
  return {.stack_bytes = 65536,  // more than any operation uses, as a test checks
          .lanes = lane_count<L>,
          .batch = Pke<L, MlKem768>::batch,
          .keygen =
              [](Context& context, ColumnOut secrets, ColumnOut keys, ColumnOut hidden, ColumnOut statuses) {
                context.random({secrets.data, secrets.size * secrets.count});
                Scheme::public_keys(context, secrets, keys);
                Scheme::hide_keys(context, keys, hidden, statuses);
              },
          .check_secrets = [](ColumnIn /*any_bytes*/, ColumnOut /*statuses*/) {},
          .pubkey = Scheme::public_keys,
          .check_keys = Scheme::check_keys,
          .convert =
              [](PointsIn keys, PointsOut same, ColumnOut statuses) {
                Lattice::check_keys(keys, statuses);
                copy_records(keys, same);
              },
          .encode = Scheme::hide_keys,
          .decode = Scheme::reveal_keys,
          .inspect = [](Context& context, ColumnIn hidden, ColumnOut keys,
                        ColumnOut /*no_traits*/) { Scheme::reveal_keys(context, hidden, keys); },
          .check_plain = check_modulus<L>,
          .refuse_points = Lattice::refuse_as_hidden,
          .kem = Operations::Kem{.randomness_size = Scheme::randomness_size,
                                 .expanded_size = Scheme::expanded_size,
                                 .encapsulate = Scheme::encapsulate,
                                 .expand = Scheme::expand,
                                 .decapsulate = Scheme::decapsulate,
                                 .hide = Scheme::hide_ciphertexts,
                                 .reveal = Scheme::reveal_ciphertexts,
                                 .refuse_keys = Lattice::refuse_as_ciphertext,
                                 .refuse_zeros = Lattice::refuse_zeros}};
}

template <RingLanes L>
constexpr std::array<Operations, 3> operations() {
  Operations xwing = assemble<L, MlKem<L, MlKem768>, XWing<L>>();
  xwing.stack_bytes += 24576;  // the engine adds what the curve needs
  xwing.kem->capsules = std::optional(Operations::Kem::Capsules{XWing<L>::make_capsules, XWing<L>::open_capsules});
  return {assemble<L, MlKem<L, MlKem768>, HiddenKem<L, MlKem768>>(),
          assemble<L, MlKem<L, MlKem1024>, HiddenKem<L, MlKem1024>>(), xwing};
}

}  // namespace ellig::mlkem
