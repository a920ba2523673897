// The operations of BN254's two suites, assembled from their codecs, maps and schemes.
#pragma once

#include "core/curves/bn254/pairing.hpp"
#include "core/map/svdw.hpp"
#include "core/scheme/assemble.hpp"
#include "core/scheme/bls.hpp"
#include "core/scheme/ecdh.hpp"
#include "core/scheme/hash_to_curve.hpp"
#include "core/scheme/weierstrass_hiding.hpp"

namespace ellig::bn254 {

inline constexpr XmdName g1_name{"BN254G1", Hash::sha256, "SVDW"};
inline constexpr XmdName g2_name{"BN254G2", Hash::sha256, "SVDW"};

template <class C, const XmdName& Name>
struct Side {
  using Codec = WeierstrassCodec<C, PairForm<C>>;
  using Secrets = ScalarSecrets<C, std::endian::big>;
  using Hiding = WeierstrassHiding<Codec, Svdw<C>>;
  using Hashing = XmdHashToCurve<Codec, ToProjective<C, Svdw<C>>, Name>;

  // The operations of the suite whose keys are in this group, and whose signatures are in the group of `Other`.
  template <class Other>
  static constexpr Operations operations() {
    using Signatures = Bls<Codec, typename Other::Hiding, typename Other::Hashing, Pairing<typename C::F::L>>;
    Operations all = assemble<Secrets, Hiding, Hashing, Signatures, PlainExchange<Secrets, Codec>>();
    all.stack_bytes = stack_bound<typename G2<typename C::F::L>::F>;
    return all;
  }
};

template <Lanes L>
constexpr std::array<Operations, 2> operations() {
  using First = Side<G1<L>, g1_name>;
  using Second = Side<G2<L>, g2_name>;
  return {First::template operations<Second>(), Second::template operations<First>()};
}

}  // namespace ellig::bn254
