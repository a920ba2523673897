// Boneh, Lynn and Shacham's signatures, in the basic scheme of draft-irtf-cfrg-bls-signature. Keys are in one of the
// pairing's two groups, and signatures in the other. A signature is the secret times the hash of the message to that
// other group.
#pragma once

#include "core/group/endomorphism.hpp"
#include "core/group/weierstrass.hpp"
#include "core/scheme/keys.hpp"

namespace ellig {

// Hiding and Hasher are those of the signatures' group. Pairing::is_one(pairs) says whether the product of the
// pairings of its pairs is 1.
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

  // Checks e(key, hash) = e(G, signature). Each record gets its own pairings. In a combined check, the errors of two
  // bad signatures could cancel.
  static void verify(Context& context, ColumnIn keys, const Signing& signing, Part messages, ColumnIn signatures,
                     ColumnOut statuses) {
    const auto signers = to_affine(KeyCodec::read_keys(keys, statuses));
    const Verdicts<C::batch> as_points(statuses.count);
    const auto points = to_affine(Codec::read_keys(signatures, as_points));
    const auto hashed = to_affine(hashes(context, signing, messages, statuses.count));
    const auto minus_base = (-Key::base()).affine_addend(Key::F::one());
    for (size_t i = 0; i < points.size(); ++i) {
      const auto holds =
          Pairing::is_one(std::array{Pairing::pair(signers[i], hashed[i]), Pairing::pair(minus_base, points[i])});
      refuse(statuses, i, ~(holds & Mask<L>::is_zero(load_byte<L>(as_points, i))), Status::bad_signature);
    }
  }

  static void hide(Context& context, ColumnIn signatures, ColumnOut hidden, ColumnOut statuses) {
    Hiding::encode(context, signatures, hidden, statuses);
  }

  static void reveal(ColumnIn hidden, ColumnOut signatures) { Hiding::decode(hidden, signatures); }

 private:
  static auto hashes(Context& context, const Signing& signing, const Part& messages, size_t count) {
    const Framing framing = Hasher::framing_between(context, signing.hashing, "BLS_SIG_", "NUL_");
    const Scratch<32, C::batch> digests(count);
    framing.digest(context, messages, digests);
    return Hasher::points(context, framing, digests);
  }
};

}  // namespace ellig
