// The operations of Curve1174, assembled from its codec, map and schemes.
#pragma once

#include "core/curves/curve1174/curve.hpp"
#include "core/map/elligator1.hpp"
#include "core/scheme/assemble.hpp"
#include "core/scheme/ecdh.hpp"
#include "core/scheme/edwards_hiding.hpp"
#include "core/scheme/hash_to_curve.hpp"

namespace ellig::curve1174 {

inline constexpr XmdName name{"curve1174", Hash::sha512, "ELL1"};

template <Lanes L>
constexpr std::array<Operations, 1> operations() {
  using C = Curve<L>;
  using Map = Elligator1<C>;
  using Codec = EdwardsCodec<C>;
  return {assemble<ScalarSecrets<C, std::endian::little>, EdwardsHiding<Codec, Map>, XmdHashToCurve<Codec, Map, name>,
                   ShortSchnorr<Codec>, HashedExchange<Codec>>()};
}

}  // namespace ellig::curve1174
