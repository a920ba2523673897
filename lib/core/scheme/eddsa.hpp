// EdDSA as in section 5.1 of RFC 8032, plain and prehashed. A signature is R ‖ S.
#pragma once

#include "core/scheme/eddsa_equation.hpp"
#include "core/scheme/eddsa_sum.hpp"
#include "core/scheme/keys.hpp"
#include "core/scheme/lifted_scalar.hpp"
#include "core/scheme/signer_comb.hpp"

namespace ellig {

template <class Hiding>
class Eddsa {
 protected:
  using Codec = typename Hiding::Codec;
  using C = typename Codec::C;
  using L = typename C::F::L;
  using S = Scalars<C>;
  using Digests = Scratch<64, C::batch>;

 public:
  // Section 5.1.6.
  static void sign(Context& context, const Bytes32& seed, const Signing& signing, Part messages, ColumnOut signatures) {
    const ExpandedKey& signer = context.expanded(seed, expand);
    const Digests nonces(signatures.count);
    context.hash(Hash::sha512, {dom2(signing), ByteView(signer.nonce_key), messages}, nonces);
    sign_with(context, signer, signing, messages, nonces, signatures);
  }

  // Section 5.1.7. It accepts the same signatures as libsodium: the equation is not multiplied by the cofactor, and
  // neither A nor R may have low order.
  static void verify(Context& context, ColumnIn keys, const Signing& signing, Part messages, ColumnIn signatures,
                     ColumnOut statuses) {
    verify_under(context, keys, keys.stride == 0, signing, messages, signatures, statuses);
  }

  struct Sum : EddsaSum<Codec> {
    using EddsaSum<Codec>::EddsaSum;

    void add(const ColumnIn& keys, const Signing& signing, const Part& messages, const ColumnIn& signatures,
             const ColumnOut& statuses) {
      const typename S::Column k(statuses.count);
      challenges(this->context_, keys, signing, messages, signatures, k);
      this->add_checked(half(signatures, 0), half(signatures, 1), k, keys, statuses);
    }
  };

  // R is hidden like a key, and S by adding a random multiple of ℓ.
  static void hide(Context& context, ColumnIn signatures, ColumnOut hidden, ColumnOut statuses) {
    lift_scalars<C>(context, half(signatures, 1), hidden.field(64, 32), statuses);
    Hiding::encode(context, half(signatures, 0), hidden.field(0, 64), statuses);
  }

  static void reveal(ColumnIn hidden, ColumnOut signatures) {
    Hiding::decode(hidden.field(0, 64), half(signatures, 0));
    S::reduce(hidden.field(64, 32), half(signatures, 1));
  }

 protected:
  static ByteView dom2(const Signing& signing) {
    constexpr std::string_view prehashed{"SigEd25519 no Ed25519 collisions\x01\x00", 34};
    return signing.prehash == Prehash::yes ? bytes_of(prehashed) : ByteView{};
  }

  // The reduced scalar a, and A = aB.
  static ExpandedKey with_scalar(const Bytes32& clamped) {
    ExpandedKey signer{};
    S::reduce(repeated(clamped, 1), one_record(signer.scalar));
    Codec::write(one_record(signer.key), base_multiples<C>(one_record(signer.scalar)));
    return signer;
  }

  // R = rB and S = r + ka, where r is the nonce's digest.
  static void sign_with(Context& context, const ExpandedKey& signer, const Signing& signing, const Part& messages,
                        const ColumnIn& nonces, const ColumnOut& signatures) {
    const typename S::Column r(signatures.count);
    S::reduce(nonces, r);
    Codec::write(half(signatures, 0), base_multiples<C>(r));
    const Digests k(signatures.count);
    context.hash(Hash::sha512, {dom2(signing), half(signatures, 0), ByteView(signer.key), messages}, k);
    S::respond(r, k, signer.scalar, half(signatures, 1));
  }

  // `one_signer` promises that the keys are all the same up to their signs, so that one comb serves them all.
  static void verify_under(Context& context, const ColumnIn& keys, bool one_signer, const Signing& signing,
                           const Part& messages, const ColumnIn& signatures, const ColumnOut& statuses) {
    const ColumnIn r = half(signatures, 0);
    const ColumnIn s = half(signatures, 1);
    const typename S::Column k(statuses.count);
    challenges(context, keys, signing, messages, signatures, k);

    const ColumnIn signers = one_signer ? repeated(keys[0], keys.count) : keys;
    if (const uint64_t* const comb = signer_comb<C>(context, signers, statuses, Codec::read_unless_low_order)) {
      check_by_comb(comb, keys, r, s, k, statuses);
    } else {
      EddsaEquation<Codec>::check(r, s, k, keys, statuses);
    }
    S::require_range(s, 0, statuses, Status::bad_signature);
  }

 private:
  static void challenges(Context& context, const ColumnIn& keys, const Signing& signing, const Part& messages,
                         const ColumnIn& signatures, const ColumnOut& k) {
    const Digests digests(k.count);
    context.hash(Hash::sha512, {dom2(signing), half(signatures, 0), keys, messages}, digests);
    S::reduce(digests, k);
  }

  // Section 5.1.5.
  static ExpandedKey expand(Context& context, const Bytes32& seed) {
    ExpandedKey signer = with_scalar(scalar_of<SeedSecrets<C>>(context, seed));
    Bytes64 digest;
    context.hash(Hash::sha512, {ByteView(seed)}, one_record(digest));
    std::copy_n(&digest[32], 32, signer.nonce_key.begin());
    return signer;
  }

  // Checks that SB − kA encodes to R. The comb is that of the first key, so the product is negated where a key has the
  // other sign.
  static void check_by_comb(const uint64_t* comb, const ColumnIn& keys, const ColumnIn& r, const ColumnIn& s,
                            const ColumnIn& k, const ColumnOut& statuses) {
    auto sums = comb_multiples<C>(comb, k);
    for (size_t i = 0; i < sums.size(); ++i) {
      const auto other_sign = Mask<L>::from_low_bit((load_byte<L>(keys.field(31, 1), i) ^ keys[0][31]) >> 7);
      sums[i] = select(other_sign, sums[i], -sums[i]);
    }
    Comb<C>::add_multiples(Comb<C>::of_base(), s, sums);
    for (size_t i = 0; i < sums.size(); ++i) refuse(statuses, i, has_low_order(sums[i]), Status::bad_signature);
    const Scratch<32, C::batch> encoded(statuses.count);
    Codec::write(encoded, sums);
    refuse_vartime(statuses, Status::bad_signature, [&](size_t i) { return !std::ranges::equal(encoded[i], r[i]); });
  }
};

}  // namespace ellig
