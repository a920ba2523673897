// Fills a kernel's table with the schemes, over that kernel's lanes.
#pragma once

#include "hash/blake2s.hpp"
#include "hash/sha512.hpp"
#include "kernel/table.hpp"
#include "map/elligator1.hpp"
#include "map/elligator2.hpp"
#include "scheme/ed25519_check.hpp"
#include "scheme/edwards_traits.hpp"
#include "scheme/gls254_hiding.hpp"

namespace ellig {

template <class Codec, class Hiding>
constexpr GroupKernel group_kernel(size_t batch) {
  using F = typename Codec::F;
  using Multiply = Multiplications<Codec>;
  GroupKernel kernel{};
  kernel.batch = batch;
  kernel.stack_bytes = 8192 + sizeof(F) * (256 + 16 * F::L::batch);
  kernel.check_keys = [](PointsIn keys, Output statuses) { Codec::read_keys(keys, statuses); };
  kernel.choose_targets = Hiding::choose_targets;
  kernel.try_halves = Hiding::try_halves;
  kernel.decode = Hiding::decode;
  kernel.hash_to_curve = Hiding::hash_to_curve;
  kernel.multiply_base = Multiply::multiply_base;
  kernel.multiply_peers = Multiply::multiply_peers;
  if constexpr (HasMontgomeryForm<typename Codec::C>) {
    kernel.check_commitments = Ed25519Check<typename F::L>::check;
  } else {
    kernel.commitments = Multiply::commitments;
  }
  kernel.comb_words = Comb<typename Codec::C>::words;
  kernel.build_comb = Multiply::build_comb;
  kernel.commitments_by_comb = Multiply::commitments_by_comb;
  return kernel;
}

template <class C, class Map>
constexpr GroupKernel edwards_kernel() {
  using L = typename C::F::L;
  using Codec = EdwardsPoints<C>;
  using Hiding = EdwardsHiding<C, Map>;
  GroupKernel kernel = group_kernel<Codec, Hiding>(L::batch * lane_count<L>);
  kernel.respell = [](PointsIn points, PointsOut out, Output statuses) {
    Codec::write(out, Codec::read(points, statuses));
  };
  kernel.try_keys = Hiding::try_keys;
  kernel.encode_bare = Hiding::encode_bare;
  kernel.decode_bare = Hiding::decode_bare;
  kernel.inspect = EdwardsTraits<C, Map>::inspect;
  return kernel;
}

template <Lanes L>
constexpr PrimeKernel prime_kernel(std::string_view name) {
  return {name, edwards_kernel<Curve25519<L>, Elligator2<Curve25519<L>>>(),
          edwards_kernel<Curve1174<L>, Elligator1<Curve1174<L>>>(), hash_in_lanes<Sha512, typename L::Word>,
          hash_in_lanes<Blake2s, typename L::HalfWords>};
}

template <BinaryLanes L>
constexpr BinaryKernel binary_kernel(std::string_view name) {
  GroupKernel kernel = group_kernel<Gls254Points<L>, Gls254Hiding<L>>(L::batch * lane_count<L> / 2);  // two halves each
  kernel.inspect = Gls254Hiding<L>::inspect;
  return {name, kernel};
}

}  // namespace ellig
