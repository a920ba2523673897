// BIP 340's Schnorr signatures. A signature is r ‖ s, where r is the x of a point R with an even y.
#pragma once

#include "core/group/endomorphism.hpp"
#include "core/group/weierstrass_codec.hpp"
#include "core/scheme/keys.hpp"
#include "core/scheme/schnorr_sum.hpp"
#include "core/scheme/signer_comb.hpp"

namespace ellig {

template <class Hiding>
class Bip340 {
  using Codec = typename Hiding::Codec;
  using C = typename Codec::C;
  using L = typename C::F::L;
  using S = Scalars<C>;
  using Digests = Scratch<32, C::batch>;
  using Compressed = Scratch<33, C::batch>;  // 2 or 3 for the sign of y, then x
  static constexpr std::endian big = std::endian::big;

 public:
  // The BIP's "Default Signing", with fresh auxiliary bytes a.
  static void sign(Context& context, const Bytes32& secret, const Signing& /*signing*/, Part messages,
                   ColumnOut signatures) {
    const size_t count = signatures.count;
    const ExpandedKey& signer = context.expanded(secret, expand);

    const Digests t(count);
    tagged_hash(context, "BIP0340/aux", t, Draws<32, C::batch>(context, count));
    for (size_t i = 0; i < count; ++i) {
      for (size_t at = 0; at < 32; ++at) t[i][at] ^= signer.nonce_key[at];
    }
    const Digests k(count);
    tagged_hash(context, "BIP0340/nonce", k, t, ByteView(signer.key), messages);
    S::template reduce<big>(k, k);

    const Compressed r(count);
    Codec::write(r, base_multiples<C>(k));
    S::negate_where(r, 0, k);
    copy_records(r.field(1, 32), half(signatures, 0));

    const Digests e(count);
    tagged_hash(context, "BIP0340/challenge", e, half(signatures, 0), ByteView(signer.key), messages);
    S::template respond<big>(k, e, signer.scalar, half(signatures, 1));
  }

  // The BIP's "Verification": R = sG − eP, where P has the key's x and an even y.
  static void verify(Context& context, ColumnIn keys, const Signing& /*signing*/, Part messages, ColumnIn signatures,
                     ColumnOut statuses) {
    const size_t count = statuses.count;
    const Digests e(count);
    challenges(context, keys, messages, signatures, e);

    auto sums = key_multiples_vartime<C>(context, keys, e, statuses, Codec::read_keys,
                                         [&](auto& points) { multiply_each_vartime<C>(points, e); });
    for (size_t i = 0; i < sums.size(); ++i) sums[i].negate_if(~Mask<L>::from_low_bit(load_byte<L>(keys, i)));
    const Digests s(count);
    S::template reduce<big>(half(signatures, 1), s);
    Comb<C>::add_multiples(Comb<C>::of_base(), s, sums);

    const Compressed r(count);
    Codec::write(r, sums);
    refuse_vartime(statuses, Status::bad_signature, [&](size_t i) {
      return r[i][0] != 2 || !std::ranges::equal(r[i].subspan(1), half(signatures, 0)[i]);
    });
    S::template require_range<big>(half(signatures, 1), 0, statuses, Status::bad_signature);
  }

  // The BIP's "Batch Verification".
  struct Sum : SchnorrSum<C> {
    using SchnorrSum<C>::SchnorrSum;

    void add(const ColumnIn& keys, const Signing& /*signing*/, const Part& messages, const ColumnIn& signatures,
             const ColumnOut& statuses) {
      const Digests e(statuses.count);
      challenges(this->context_, keys, messages, signatures, e);
      const ColumnIn signers = signers_of(keys);
      auto p = Sec1Form<C>::read_affine(signers, statuses.rows(0, signers.count));
      for (size_t i = 0; i < p.size(); ++i) p[i].negate_if(Mask<L>::from_low_bit(load_byte<L>(signers, i)));
      S::template require_range<big>(half(signatures, 1), 0, statuses, Status::bad_signature);
      this->add_equations(
          Sec1Form<C>::read_affine({half(signatures, 0), Encoding::x_only}, statuses), p,
          [&](size_t i) { return S::read(e, i); },
          [&](size_t i) { return S::template read<big>(half(signatures, 1), i); });
    }

    bool holds() {
      return this->is_zero([](const auto& /*bit_sums*/) {});
    }
  };

  // R is hidden like a key, with a random sign. s is copied unchanged: the order is so close to 2^256 that s is within
  // 2^−127 of a uniform string.
  static void hide(Context& context, ColumnIn signatures, ColumnOut hidden, ColumnOut statuses) {
    static_assert(S::order[3] == ~uint64_t{0} && S::order[2] >= ~uint64_t{1});
    S::template require_range<big>(half(signatures, 1), 0, statuses, Status::bad_signature);
    Hiding::encode(context, {half(signatures, 0), Encoding::x_only}, hidden.field(0, 64), statuses);
    copy_records(half(signatures, 1), hidden.field(64, 32));
  }

  static void reveal(ColumnIn hidden, ColumnOut signatures) {
    Hiding::decode_x(hidden.field(0, 64), half(signatures, 0));
    copy_records(hidden.field(64, 32), half(signatures, 1));
  }

 private:
  static void challenges(Context& context, const ColumnIn& keys, const Part& messages, const ColumnIn& signatures,
                         const ColumnOut& e) {
    tagged_hash(context, "BIP0340/challenge", e, half(signatures, 0), keys.field(1, 32), messages);
    S::template reduce<big>(e, e);
  }

  // SHA-256(SHA-256(tag) ‖ SHA-256(tag) ‖ parts…)
  template <class... Parts>
  static void tagged_hash(Context& context, std::string_view tag, const ColumnOut& digests, const Parts&... parts) {
    Bytes32 prefix;
    context.hash(Hash::sha256, {bytes_of(tag)}, one_record(prefix));
    context.hash(Hash::sha256, {ByteView(prefix), ByteView(prefix), parts...}, digests);
  }

  // The scalar d is the secret or its negative, whichever gives dG an even y. `nonce_key` is d in big-endian bytes.
  static ExpandedKey expand(Context& /*context*/, const Bytes32& secret) {
    ExpandedKey signer{};
    S::template reduce<big>(repeated(secret, 1), one_record(signer.scalar));
    std::array<uint8_t, 33> key;
    Codec::write(one_record(key), base_multiples<C>(one_record(signer.scalar)));
    S::negate_where(one_record(key), 0, one_record(signer.scalar));
    std::copy_n(&key[1], 32, signer.key.begin());
    std::ranges::reverse_copy(signer.scalar, signer.nonce_key.begin());
    return signer;
  }
};

}  // namespace ellig
