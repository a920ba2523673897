// The Schnorr signatures of C2SP's jq255, with BLAKE2s. A signature is c ‖ s, where the challenge c has 16 bytes.
#pragma once

#include "core/group/endomorphism.hpp"
#include "core/scheme/keys.hpp"
#include "core/scheme/lifted_scalar.hpp"
#include "core/scheme/signer_comb.hpp"

namespace ellig {

template <class Codec>
ExpandedKey expand_scalar_secret(Context& /*context*/, const Bytes32& secret) {
  ExpandedKey expanded{.scalar = secret, .key = {}, .nonce_key = {}};
  Codec::write(one_record(expanded.key), base_multiples<typename Codec::C>(repeated(secret, 1)));
  return expanded;
}

template <class Codec>
class ShortSchnorr {
  using C = typename Codec::C;
  using L = typename C::F::L;
  using S = Scalars<C>;
  using Digests = Scratch<32, C::batch>;

 public:
  // k = H(x ‖ Q ‖ an empty seed ‖ M), c = H(kG ‖ Q ‖ M) and s = k + cx.
  static void sign(Context& context, const Bytes32& secret, const Signing& signing, Part messages,
                   ColumnOut signatures) {
    static constexpr std::array<uint8_t, 8> seed_size{};
    const ExpandedKey& signer = context.expanded(secret, expand_scalar_secret<Codec>);
    const Digests k(signatures.count);
    context.hash(Hash::blake2s, {ByteView(secret), ByteView(signer.key), ByteView(seed_size), tag(signing), messages},
                 k);
    S::reduce(k, k);

    const Digests c(signatures.count);
    challenges(context, base_multiples<C>(k), ByteView(signer.key), signing, messages, c);
    copy_records(c, signatures.field(0, 16));
    as_scalars(c, c);
    S::respond(k, c, secret, signatures.field(16, 32));
  }

  // Computes R = sG − cQ, and checks that hashing R gives c again.
  static void verify(Context& context, ColumnIn keys, const Signing& signing, Part messages, ColumnIn signatures,
                     ColumnOut statuses) {
    const ColumnIn c = signatures.field(0, 32);  // lanes load 32 bytes, of which c is the first 16
    const ColumnIn s = signatures.field(16, 32);
    const typename S::Column scalars(statuses.count);
    if (keys.stride == 0 && keys.count > 1) as_scalars(c, scalars);  // only a signer's comb needs c as a full scalar
    auto sums = key_multiples_vartime<C>(context, keys, scalars, statuses, Codec::read_keys, [&](auto& points) {
      for (size_t i = 0; i < points.size(); ++i) points[i] = times_challenge_vartime(points[i], c, i);
    });
    for (size_t i = 0; i < sums.size(); ++i) sums[i] = -sums[i];
    Comb<C>::add_multiples_vartime(Comb<C>::of_base(), s, sums);

    const Digests again(statuses.count);
    challenges(context, sums, keys, signing, messages, again);
    refuse_vartime(statuses, Status::bad_signature,
                   [&](size_t i) { return !std::ranges::equal(again[i].first(16), c[i].first(16)); });
    S::require_range(s, 0, statuses, Status::bad_signature);
  }

  // c is a hash, so it already looks random. Only s needs hiding.
  static void hide(Context& context, ColumnIn signatures, ColumnOut hidden, ColumnOut statuses) {
    copy_records(signatures, hidden.field(0, 16));
    lift_scalars<C>(context, signatures.field(16, 32), hidden.field(16, 32), statuses);
  }

  static void reveal(ColumnIn hidden, ColumnOut signatures) {
    copy_records(hidden, signatures.field(0, 16));
    S::reduce(hidden.field(16, 32), signatures.field(16, 32));
  }

 private:
  // The bytes that tell jq255's two modes apart: "H" and the name of the hash for a prehashed message, or "R" for a raw
  // one.
  static ByteView tag(const Signing& signing) {
    return bytes_of(signing.prehash == Prehash::yes ? std::string_view("Hblake2s\0", 9) : "R");
  }

  static void challenges(Context& context, const Batch<typename C::Point, L>& commitments, const Part& keys,
                         const Signing& signing, const Part& messages, const ColumnOut& digests) {
    const Scratch<32, C::batch> encoded(digests.count);
    Codec::write(encoded, commitments);
    context.hash(Hash::blake2s, {encoded, keys, tag(signing), messages}, digests);
  }

  // Converts the first 16 bytes of each challenge to a scalar. They are one integer, except on a curve with an
  // endomorphism, where their two halves give c₀ + λc₁.
  static void as_scalars(const ColumnIn& challenges, const ColumnOut& scalars) {
    using Scalar = typename S::Scalar;
    for (size_t i = 0; i < S::groups(scalars); ++i) {
      const auto c = load<typename S::L>(challenges, i);
      if constexpr (HasEndomorphism<C>) {
        static constexpr Scalar lambda = Scalar::constant(C::lambda);
        S::write(scalars, i, Scalar::from_words({c[0]}) + Scalar::from_words({c[1]}) * lambda);
      } else {
        store<typename S::L>(scalars, i, {c[0], c[1]});
      }
    }
  }

  static typename C::Point times_challenge_vartime(const typename C::Point& point, const ColumnIn& challenges,
                                                   size_t group) {
    const Words<L> c = load<L>(challenges, group);
    if constexpr (HasEndomorphism<C>) {
      return multiply_vartime(point, std::array{SignedScalar<L>{{c[0]}}, SignedScalar<L>{{c[1]}}}, 64);
    } else {
      return multiply_vartime(point, std::array{SignedScalar<L>{{c[0], c[1]}}}, 128);
    }
  }
};

}  // namespace ellig
