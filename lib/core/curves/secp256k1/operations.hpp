// The operations of secp256k1, assembled from its codec, maps and schemes.
#pragma once

#include "core/curves/secp256k1/hash_map.hpp"
#include "core/scheme/assemble.hpp"
#include "core/scheme/bip340.hpp"
#include "core/scheme/ecdh.hpp"
#include "core/scheme/hash_to_curve.hpp"
#include "core/scheme/swift_hiding.hpp"

namespace ellig::secp256k1 {

inline constexpr XmdName name{"secp256k1", Hash::sha256, "SSWU"};

template <Lanes L>
constexpr std::array<Operations, 1> operations() {
  using Hiding = SwiftHiding<Curve<L>>;
  using Codec = typename Hiding::Codec;
  using Secrets = ScalarSecrets<Curve<L>, std::endian::big>;
  return {assemble<Secrets, Hiding, XmdHashToCurve<Codec, HashMap<L>, name>, Bip340<Hiding>,
                   PlainExchange<Secrets, Codec>>()};
}

}  // namespace ellig::secp256k1
