// Key exchange. The column of secrets has one secret for each peer, or, with a stride of zero, one secret for them all.
#pragma once

#include "core/group/endomorphism.hpp"
#include "core/group/montgomery_codec.hpp"
#include "core/scheme/short_schnorr.hpp"

namespace ellig {

// The scalars of a column of secrets. If one secret is repeated, its scalar is computed only once.
template <class Secrets, class C>
struct ExchangeScalars : Scratch<32, C::batch> {
  ExchangeScalars(Context& context, const ColumnIn& secrets) : Scratch<32, C::batch>(secrets.count) {
    if (secrets.stride == 0) this->stride = 0;
    const size_t distinct = secrets.stride == 0 ? 1 : secrets.count;
    Secrets::scalars(context, secrets.rows(0, distinct), this->rows(0, distinct));
  }
};

// Multiplies each peer's point by its scalar, and refuses a peer that is not a valid public key.
template <class Codec>
auto shared_points(const ColumnIn& scalars, const PointsIn& peers, const ColumnOut& statuses) {
  auto points = Codec::read_keys(peers, statuses);
  multiply_each<typename Codec::C>(points, scalars);
  return points;
}

// The shared point's x: section 3.3.1 of SEC 1.
template <class Secrets, class Codec>
struct PlainExchange {
  static void derive(Context& context, ColumnIn secrets, ColumnIn peers, ColumnOut shared, ColumnOut statuses) {
    Codec::write_x(
        shared, shared_points<Codec>(ExchangeScalars<Secrets, typename Codec::C>(context, secrets), peers, statuses));
  }
};

// H(the two public keys, the lower first ‖ 0x53 ‖ the shared point), as in C2SP's jq255.
template <class Codec>
struct HashedExchange {
  static void derive(Context& context, ColumnIn secrets, ColumnIn peers, ColumnOut shared, ColumnOut statuses) {
    const Scratch<32, Codec::C::batch> room(statuses.count);
    const ColumnIn own = own_keys(context, secrets, room);
    const Scratch<64, Codec::C::batch> parties(statuses.count);
    for (size_t i = 0; i < parties.count; ++i) {
      const size_t place = std::ranges::lexicographical_compare(own[i], peers[i]) ? 0 : 1;
      std::ranges::copy(own[i], half(parties, place)[i].begin());
      std::ranges::copy(peers[i], half(parties, 1 - place)[i].begin());
    }
    const Scratch<32, Codec::C::batch> points(statuses.count);
    Codec::write(points, shared_points<Codec>(secrets, peers, statuses));
    context.hash(Hash::blake2s, {parties, bytes_of("\x53"), points}, shared);
  }

 private:
  static ColumnIn own_keys(Context& context, const ColumnIn& secrets, const ColumnOut& room) {
    if (secrets.stride == 0) {
      Bytes32 secret;
      copy_records(secrets, one_record(secret));
      return repeated(context.expanded(secret, expand_scalar_secret<Codec>).key, secrets.count);
    }
    Codec::write(room, base_multiples<typename Codec::C>(secrets));
    ct::unpoison(room.data, room.count * room.size);  // they are the public keys
    return room;
  }
};

// RFC 7748's function, which takes any u. A result of zeros is refused.
template <class C>
void exchange_by_ladder(const ColumnIn& scalars, const ColumnIn& peers, const ColumnOut& shared,
                        const ColumnOut& statuses) {
  using F = typename C::F;
  using L = typename F::L;
  write_fractions<F>(shared,
                     [&](size_t i) { return ladder<C>(load<L>(scalars, i), F::from_words(load<L>(peers, i))); });
  for (size_t i = 0; i < group_count<L>(statuses.count); ++i) {
    refuse(statuses, i, is_zero<L>(load<L>(shared, i)), Status::low_order);
  }
}

// X25519 for keys in the Montgomery form. `derive` checks the peer's key first, and `derive_bare` does not.
template <class C>
struct LadderExchange {
  static void derive(Context& context, ColumnIn secrets, ColumnIn peers, ColumnOut shared, ColumnOut statuses) {
    MontgomeryCodec<C>::read_keys(peers, statuses);
    derive_bare(context, secrets, peers, shared, statuses);
  }

  static void derive_bare(Context& context, ColumnIn secrets, PointsIn peers, ColumnOut shared, ColumnOut statuses) {
    exchange_by_ladder<C>(ExchangeScalars<ClampedSecrets, C>(context, secrets), peers, shared, statuses);
  }
};

// X25519 for keys in the Edwards form, which are first converted to the Montgomery form.
template <class C>
struct ConvertedLadderExchange {
  static void derive(Context& context, ColumnIn seeds, ColumnIn peers, ColumnOut shared, ColumnOut statuses) {
    const Scratch<32, C::batch> converted(statuses.count);
    MontgomeryCodec<C>::write(converted, EdwardsCodec<C>::read_keys(peers, statuses));
    exchange_by_ladder<C>(ExchangeScalars<SeedSecrets<C>, C>(context, seeds), converted, shared, statuses);
  }
};

}  // namespace ellig
