// Perrin, "The XEdDSA and VXEdDSA Signature Schemes", section 3: EdDSA under a key that is only a Montgomery u.
#pragma once

#include "core/scheme/eddsa.hpp"

namespace ellig {

// Hiding is the class for Edwards keys, because a signature's R is an Edwards point.
template <class Hiding>
class Xeddsa : public Eddsa<Hiding> {
  using Base = Eddsa<Hiding>;
  using C = typename Base::C;
  using F = typename C::F;
  using L = typename F::L;

 public:
  // r = hash₁(a ‖ M ‖ Z), with 64 fresh bytes Z.
  static void sign(Context& context, const Bytes32& secret, const Signing& signing, Part messages,
                   ColumnOut signatures) {
    const ExpandedKey& signer = context.expanded(secret, calculate_key_pair);
    const Draws<64, C::batch> z(context, signatures.count);
    const typename Base::Digests nonces(signatures.count);
    context.hash(Hash::sha512, {Base::dom2(signing), ByteView(signer.nonce_key), ByteView(signer.scalar), messages, z},
                 nonces);
    Base::sign_with(context, signer, signing, messages, nonces, signatures);
  }

  static void verify(Context& context, ColumnIn keys, const Signing& signing, Part messages, ColumnIn signatures,
                     ColumnOut statuses) {
    const AsEddsa plain(keys, signatures, statuses);
    Base::verify_under(context, plain.keys, keys.stride == 0, signing, messages, plain.signatures, statuses);
  }

  struct Sum : Base::Sum {
    using Base::Sum::Sum;

    void add(const ColumnIn& keys, const Signing& signing, const Part& messages, const ColumnIn& signatures,
             const ColumnOut& statuses) {
      const AsEddsa plain(keys, signatures, statuses);
      Base::Sum::add(plain.keys, signing, messages, plain.signatures, statuses);
    }
  };

 private:
  // In the specification, the Edwards key always has the sign 0. libsignal allows either sign, and stores it in the top
  // bit of S. This accepts both.
  struct AsEddsa {
    Scratch<32, C::batch> keys;
    Scratch<64, C::batch> signatures;

    AsEddsa(const ColumnIn& montgomery_keys, const ColumnIn& with_signs, const ColumnOut& statuses)
        : keys(statuses.count), signatures(statuses.count) {
      convert_mont(montgomery_keys, keys, statuses);
      copy_records(with_signs, signatures);
      for (size_t i = 0; i < statuses.count; ++i) {
        keys[i][31] = static_cast<uint8_t>(keys[i][31] | (signatures[i][63] & 0x80));
        signatures[i][63] &= 0x7f;
      }
    }
  };

  // A point and its negative have the same u, so the signer negates the scalar if necessary to give the key the sign 0.
  static ExpandedKey calculate_key_pair(Context& context, const Bytes32& secret) {
    ExpandedKey signer = Base::with_scalar(scalar_of<ClampedSecrets>(context, secret));
    Base::S::negate_where(one_record(signer.key).field(31, 1), 7, one_record(signer.scalar));
    signer.key[31] &= 0x7f;
    signer.nonce_key.fill(0xff);  // the prefix of hash₁
    signer.nonce_key[0] = 0xfe;
    return signer;
  }

  // y = (u − 1)/(u + 1)
  static void convert_mont(const ColumnIn& keys, const ColumnOut& converted, const ColumnOut& statuses) {
    write_fractions<F>(converted, [&](size_t i) {
      const F u = read_canonical<F>(load<L>(keys, i), i, statuses);
      refuse(statuses, i, is_zero(u + F::one()), Status::not_on_curve);
      return Fraction<F>{u - F::one(), u + F::one()};
    });
  }
};

}  // namespace ellig
