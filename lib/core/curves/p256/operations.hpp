// The operations of P-256, assembled from its codec, map and schemes.
#pragma once

#include "core/curves/p256/curve.hpp"
#include "core/map/swu.hpp"
#include "core/scheme/assemble.hpp"
#include "core/scheme/ecdh.hpp"
#include "core/scheme/ecdsa.hpp"
#include "core/scheme/hash_to_curve.hpp"

namespace ellig::p256 {

inline constexpr XmdName name{"P256", Hash::sha256, "SSWU"};

template <Lanes L>
constexpr std::array<Operations, 1> operations() {
  using C = Curve<L>;
  using Map = Swu<C>;
  using Codec = WeierstrassCodec<C, Sec1Form<C>>;
  using Secrets = ScalarSecrets<C, std::endian::big>;
  return {assemble<Secrets, WeierstrassHiding<Codec, Map>, XmdHashToCurve<Codec, ToProjective<C, Map>, name>,
                   Ecdsa<Codec, Map>, PlainExchange<Secrets, Codec>>()};
}

}  // namespace ellig::p256
