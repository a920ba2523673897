// Boneh, Lynn and Shacham's signatures, in the basic scheme of draft-irtf-cfrg-bls-signature. Keys are in one of the
// pairing's two groups, and signatures in the other. A signature is the secret times the hash of the message to that
// other group.
#pragma once

#include "core/group/endomorphism.hpp"
#include "core/group/weierstrass.hpp"
#include "core/scheme/keys.hpp"
#include "core/scheme/weighted_sum.hpp"

namespace ellig {

// Hiding and Hasher are those of the signatures' group.
template <class KeyCodec, class Hiding, class Hasher, class Pairing>
class Bls {
  using Codec = typename Hiding::Codec;
  using C = typename Codec::C;
  using L = typename C::F::L;
  using Key = typename KeyCodec::C::Point;
  static_assert(C::batch == KeyCodec::C::batch);

 public:
  static void sign(Context& context, const Bytes32& secret, const Signing& signing, Part messages,
                   ColumnOut signatures) {
    auto points = hashes(context, signing, messages, signatures.count);
    const Bytes32 scalar = scalar_of<ScalarSecrets<C, std::endian::big>>(context, secret);
    multiply_each<C>(points, repeated(scalar, signatures.count));
    Codec::write(signatures, points);
  }

  // Checks e(key, hash) = e(G, signature).
  static void verify(Context& context, ColumnIn keys, const Signing& signing, Part messages, ColumnIn signatures,
                     ColumnOut statuses) {
    const auto signers = to_affine(KeyCodec::read_keys(keys, statuses));
    const Verdicts<C::batch> as_points(statuses.count);
    const auto points = to_affine(Codec::read_keys(signatures, as_points));
    const auto hashed = to_affine(hashes(context, signing, messages, statuses.count));
    for (size_t i = 0; i < points.size(); ++i) {
      const std::array pairs{Pairing::pair(signers[i], hashed[i]), with_minus_base(points[i])};
      const auto holds = Pairing::is_one(Pairing::miller_loop(pairs));
      refuse(statuses, i, ~(holds & Mask<L>::is_zero(load_byte<L>(as_points, i))), Status::bad_signature);
    }
  }

  // With a weight z for each signature, checks Π e(key, z·hash) = e(G, Σ z·signature): see weighted_sum.hpp. That takes
  // one Miller function for each key, and one final exponentiation for all.
  class Sum {
   public:
    static constexpr size_t least_count = 64;

    Sum(Context& context, size_t count) : context_(context), signatures_(context, group_count<L>(count), 0) {}

    void add(const ColumnIn& keys, const Signing& signing, const Part& messages, const ColumnIn& signatures,
             const ColumnOut& statuses) {
      const ColumnIn distinct = signers_of(keys);
      const auto signers = to_affine(KeyCodec::read_keys(distinct, statuses.rows(0, distinct.count)));
      const auto points = to_affine(Codec::read_keys(signatures, statuses));
      const auto hashed = hashes(context_, signing, messages, statuses.count);
      auto for_key = tabulate<L>(signers.size(), [](size_t) { return C::Point::identity(); });
      for (size_t i = 0; i < points.size(); ++i) {
        const Words<L> weights = draw_weights<L>(context_);
        signatures_.add_short({points[i], weights});
        for_key[std::min(i, signers.size() - 1)] +=
            multiply_vartime(hashed[i], std::array{SignedScalar<L>{weights}}, weight_bits);
      }
      const auto weighted = to_affine(for_key);
      const auto pairs = tabulate<L>(signers.size(), [&](size_t i) { return Pairing::pair(signers[i], weighted[i]); });
      product_ = product_ * Pairing::miller_loop({&pairs[0], pairs.size()});
    }

    bool holds() {
      const auto sum = signatures_.sum([](const auto& /*bit_sums*/) {});
      auto miller = Pairing::miller_loop(std::array{with_minus_base(sum.affine_addend(invert(sum.z)))});
      for (size_t lane = 0; lane < lane_count<L>; ++lane) miller = miller * from_lane<L>(product_, lane);
      return holds_everywhere_vartime(Pairing::is_one(miller));
    }

   private:
    Context& context_;
    TermList<typename C::Point> signatures_;
    typename Pairing::Value product_ = Pairing::Value::one();  // of the Miller functions in each lane
  };

  static void hide(Context& context, ColumnIn signatures, ColumnOut hidden, ColumnOut statuses) {
    Hiding::encode(context, signatures, hidden, statuses);
  }

  static void reveal(ColumnIn hidden, ColumnOut signatures) { Hiding::decode(hidden, signatures); }

 private:
  static auto with_minus_base(const Affine<typename C::F>& point) {
    return Pairing::pair((-Key::base()).affine_addend(Key::F::one()), point);
  }

  static auto hashes(Context& context, const Signing& signing, const Part& messages, size_t count) {
    const Framing framing = Hasher::framing_between(context, signing.hashing, "BLS_SIG_", "NUL_");
    const Scratch<32, C::batch> digests(count);
    framing.digest(context, messages, digests);
    return Hasher::points(context, framing, digests);
  }
};

}  // namespace ellig
