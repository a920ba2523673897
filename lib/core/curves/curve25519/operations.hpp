// The operations of the suites curve25519 and ed25519, assembled from their codecs, map and schemes.
#pragma once

#include "core/curves/curve25519/curve.hpp"
#include "core/map/elligator2.hpp"
#include "core/scheme/assemble.hpp"
#include "core/scheme/ecdh.hpp"
#include "core/scheme/edwards_hiding.hpp"
#include "core/scheme/hash_to_curve.hpp"
#include "core/scheme/xeddsa.hpp"

namespace ellig::curve25519 {

inline constexpr XmdName montgomery_name{"curve25519", Hash::sha512, "ELL2"};
inline constexpr XmdName edwards_name{"edwards25519", Hash::sha512, "ELL2"};

template <Lanes L>
constexpr std::array<Operations, 2> operations() {
  using C = Curve<L>;
  using Map = Elligator2<C>;
  using Montgomery = MontgomeryCodec<C>;
  using Edwards = EdwardsCodec<C>;
  using Hiding = EdwardsHiding<Edwards, Map>;

  Operations ed25519 = assemble<SeedSecrets<C>, Hiding, XmdHashToCurve<Edwards, Map, edwards_name>, Eddsa<Hiding>,
                                ConvertedLadderExchange<C>>();
  ed25519.conversion = std::optional(Operations::Conversion{Batched<C::batch, convert_points<Edwards, Montgomery>>::run,
                                                            Batched<C::batch, SeedSecrets<C>::scalars>::run});
  return {assemble<ClampedSecrets, EdwardsHiding<Montgomery, Map>, XmdHashToCurve<Montgomery, Map, montgomery_name>,
                   Xeddsa<Hiding>, LadderExchange<C>>(),
          ed25519};
}

}  // namespace ellig::curve25519
