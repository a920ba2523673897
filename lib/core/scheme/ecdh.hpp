// Key exchange.
#pragma once

#include "core/group/endomorphism.hpp"
#include "core/group/montgomery_codec.hpp"
#include "core/scheme/short_schnorr.hpp"

namespace ellig {

// The secret times each peer, which must be a public key.
template <class Codec>
auto shared_points(const Bytes32& scalar, const PointsIn& peers, const ColumnOut& statuses) {
  auto points = Codec::read_keys(peers, statuses);
  multiply_each<typename Codec::C>(points, repeated(scalar, statuses.count));
  return points;
}

// The shared point's x: section 3.3.1 of SEC 1.
template <class Secrets, class Codec>
struct PlainExchange {
  static void derive(Context& context, const Bytes32& secret, ColumnIn peers, ColumnOut shared, ColumnOut statuses) {
    Codec::write_x(shared, shared_points<Codec>(scalar_of<Secrets>(context, secret), peers, statuses));
  }
};

// H(the two public keys, the lower first ‖ 0x53 ‖ the shared point), as in C2SP's jq255.
template <class Codec>
struct HashedExchange {
  static void derive(Context& context, const Bytes32& secret, ColumnIn peers, ColumnOut shared, ColumnOut statuses) {
    const ByteView own = context.expanded(secret, expand_scalar_secret<Codec>).key;
    const Scratch<64, Codec::C::batch> parties(statuses.count);
    for (size_t i = 0; i < parties.count; ++i) {
      const size_t place = std::ranges::lexicographical_compare(own, peers[i]) ? 0 : 1;
      std::ranges::copy(own, half(parties, place)[i].begin());
      std::ranges::copy(peers[i], half(parties, 1 - place)[i].begin());
    }
    const Scratch<32, Codec::C::batch> points(statuses.count);
    Codec::write(points, shared_points<Codec>(secret, peers, statuses));
    context.hash(Hash::blake2s, {parties, bytes_of("\x53"), points}, shared);
  }
};

// RFC 7748's function, which takes any u. A result of zeros is refused.
template <class C>
void exchange_by_ladder(const Bytes32& scalar, const ColumnIn& peers, const ColumnOut& shared,
                        const ColumnOut& statuses) {
  using F = typename C::F;
  using L = typename F::L;
  const Uint256 k = load_natural(scalar.data());
  write_fractions<F>(shared, [&](size_t i) { return ladder<C>(k, F::from_words(load<L>(peers, i))); });
  for (size_t i = 0; i < group_count<L>(statuses.count); ++i) {
    refuse(statuses, i, is_zero<L>(load<L>(shared, i)), Status::low_order);
  }
}

// That function between keys in the Montgomery form.
template <class C>
struct LadderExchange {
  static void derive(Context& context, const Bytes32& secret, ColumnIn peers, ColumnOut shared, ColumnOut statuses) {
    MontgomeryCodec<C>::read_keys(peers, statuses);
    derive_bare(context, secret, peers, shared, statuses);
  }

  static void derive_bare(Context& context, const Bytes32& secret, PointsIn peers, ColumnOut shared,
                          ColumnOut statuses) {
    exchange_by_ladder<C>(scalar_of<ClampedSecrets>(context, secret), peers, shared, statuses);
  }
};

// And between keys in the Edwards form, which are converted.
template <class C>
struct ConvertedLadderExchange {
  static void derive(Context& context, const Bytes32& seed, ColumnIn peers, ColumnOut shared, ColumnOut statuses) {
    const Scratch<32, C::batch> converted(statuses.count);
    MontgomeryCodec<C>::write(converted, EdwardsCodec<C>::read_keys(peers, statuses));
    exchange_by_ladder<C>(scalar_of<SeedSecrets<C>>(context, seed), converted, shared, statuses);
  }
};

}  // namespace ellig
