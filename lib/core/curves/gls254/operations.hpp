// The operations of GLS254, assembled from its codec, maps and schemes.
#pragma once

#include "core/curves/gls254/hashing.hpp"
#include "core/curves/gls254/hiding.hpp"
#include "core/scheme/assemble.hpp"
#include "core/scheme/ecdh.hpp"

namespace ellig::gls254 {

// derive_bare is the paper's raw ECDH (section 3.3), which returns the shared point without hashing it.
template <BinaryLanes L>
struct RawAndHashedExchange : HashedExchange<Codec<L>> {
  static void derive_bare(Context& /*context*/, ColumnIn secrets, PointsIn peers, ColumnOut shared,
                          ColumnOut statuses) {
    Codec<L>::write({shared, Encoding::uncompressed}, shared_points<Codec<L>>(secrets, peers, statuses));
  }
};

template <BinaryLanes L>
constexpr std::array<Operations, 1> operations() {
  return {assemble<ScalarSecrets<Curve<L>, std::endian::little>, Hiding<L>, Blake2sHashToCurve<L>,
                   ShortSchnorr<Codec<L>>, RawAndHashedExchange<L>>()};
}

}  // namespace ellig::gls254
