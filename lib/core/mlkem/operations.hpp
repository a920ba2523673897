// What the KEMs put together.
#pragma once

#include "core/mlkem/xwing.hpp"

namespace ellig::mlkem {

// `Scheme` begins its keys and ciphertexts with those of `Lattice`, or is that.
template <RingLanes L, class Lattice, class Scheme = Lattice>
constexpr Operations assemble() {
  return {
      .stack_bytes = 49152,  // more than any operation uses, as a test checks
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
      .inspect = [](ColumnIn hidden, ColumnOut keys, ColumnOut /*no_traits*/) { Scheme::reveal_keys(hidden, keys); },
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
  Operations xwing = assemble<L, HiddenKem<L, MlKem768>, XWing<L>>();
  xwing.stack_bytes += 16384;  // and the surroundings add the curve's
  xwing.kem->hybrid = std::optional(Operations::Kem::Hybrid{
      .split = XWing<L>::split, .combine = XWing<L>::combine, .shake256 = [](ColumnIn messages, ColumnOut digests) {
        hash<L>(shake256, {messages}, digests);
      }});
  return {assemble<L, HiddenKem<L, MlKem768>>(), assemble<L, HiddenKem<L, MlKem1024>>(), xwing};
}

}  // namespace ellig::mlkem
