// ML-KEM's internal algorithms: section 6 of FIPS 203. G is SHA3-512, H is SHA3-256 and J is SHAKE256.
#pragma once

#include "core/context.hpp"
#include "core/mlkem/pke.hpp"

namespace ellig::mlkem {

// The modulus check of section 7.2. Each record is a whole number of polynomials.
template <RingLanes L>
void check_modulus(ColumnIn vectors, ColumnOut statuses) {
  for (size_t i = 0; i < statuses.count; ++i) {
    refuse(statuses, i, ~is_reduced<L>(vectors[i].data(), vectors.size), Status::bad_modulus);
  }
}

template <RingLanes L, class P>
class MlKem {
  using Encryption = Pke<L, P>;
  using Kept = KeptTransposes<L, P::k>;
  static constexpr size_t batch = Encryption::batch;

  // The parts of expanded secret keys: FIPS 203's dk, followed by the transposed matrix. Storing that is cheaper than
  // sampling it again for each decapsulation.
  template <class Byte>
  struct Expanded {
    explicit Expanded(const Column<Byte>& all)
        : s(all.field(0, P::vector_size)),
          keys(all.field(P::vector_size, P::key_size)),
          key_hashes(all.field(P::dk_size - 64, 32)),
          z(all.field(P::dk_size - 32, 32)),
          transposes(all.field(P::dk_size, Kept::size)) {}

    Column<Byte> s, keys, key_hashes, z, transposes;
  };

 public:
  static constexpr size_t randomness_size = 32;  // m
  static constexpr size_t expanded_size = P::dk_size + Kept::size;

  static void public_keys(Context& /*context*/, ColumnIn secrets, ColumnOut keys) {
    const ColumnOut unwanted = keys.field(0, 0);
    in_batches<batch>(Encryption::generate, half(secrets, 0), keys, unwanted, unwanted);
  }

  // Algorithm 16.
  static void expand(Context& /*context*/, ColumnIn secrets, ColumnOut expanded) {
    const Expanded<uint8_t> parts(expanded);
    in_batches<batch>(Encryption::generate, half(secrets, 0), parts.keys, parts.s, parts.transposes);
    hash<L>(sha3_256, {parts.keys}, parts.key_hashes);
    copy_records(half(secrets, 1), parts.z);
  }

  static void check_keys(ColumnIn keys, ColumnOut statuses) {
    check_modulus<L>(keys.field(0, P::vector_size), statuses);
  }

  // These two refuse a public key that was given as a hidden key or as a ciphertext. A string that passes the modulus
  // check is taken to be a key, since a random one does so with a chance below 2^−229.
  static void refuse_as_hidden(ColumnIn strings, ColumnOut statuses) {
    refuse_keys(strings, statuses, Status::not_hidden);
  }

  static void refuse_as_ciphertext(ColumnIn strings, ColumnOut statuses) {
    if (P::ciphertext_size == P::key_size) refuse_keys(strings, statuses, Status::not_ciphertext);
  }

  // The modulus check accepts a key of all zeros, whose ciphertexts anyone can decrypt. So this refuses a key with more
  // than 16 zeros in a polynomial, which happens to an honest polynomial with a chance of 2^−110.
  static void refuse_zeros(ColumnIn keys, ColumnOut statuses) {
    constexpr uint64_t most_zeros = 16;
    for (size_t i = 0; i < statuses.count; ++i) {
      for (size_t at = 0; at < P::vector_size; at += polynomial_size) {
        const auto too_many = Mask<ScalarLanes>::from_top_bit(most_zeros - count_zeros<L>(&keys[i][at]));
        refuse(statuses, i, too_many, Status::too_many_zeros);
      }
    }
  }

  // Algorithm 17, preceded by the modulus check. `put` writes the ciphertext's polynomials, as in Pke::encrypt.
  template <class Put>
  static void encapsulate_by(const Put& put, ColumnIn all_keys, ColumnIn all_messages, ColumnOut all_ciphertexts,
                             ColumnOut all_shared, ColumnOut statuses) {
    check_keys(all_keys, statuses);
    Matrices<L, P::k> transposes(all_keys.field(P::vector_size, 32), Transposed::yes);
    const auto step = [&](ColumnIn keys, ColumnIn messages, ColumnOut ciphertexts, ColumnOut shared) {
      const Scratch<32, batch> key_hashes(shared.count);
      hash<L>(sha3_256, {keys}, key_hashes);
      const Scratch<64, batch> derived(shared.count);  // K ‖ r
      hash<L>(sha3_512, {messages, key_hashes}, derived);
      Encryption::encrypt(transposes, keys, messages, half(derived, 1), ciphertexts, put);
      copy_records(derived, shared);
    };
    in_batches<batch>(step, all_keys, all_messages, all_ciphertexts, all_shared);
  }

  // Algorithm 18.
  static void decapsulate(Context& /*context*/, ColumnIn all_expanded, ColumnIn all_ciphertexts, ColumnOut all_shared) {
    Kept transposes(Expanded<const uint8_t>(all_expanded).transposes);
    const auto step = [&](ColumnIn expanded, ColumnIn ciphertexts, ColumnOut shared) {
      const Expanded<const uint8_t> own(expanded);
      const Scratch<32, batch> messages(shared.count);
      for (size_t i = 0; i < shared.count; ++i) Encryption::decrypt(own.s[i], ciphertexts[i], messages[i]);
      const Scratch<64, batch> derived(shared.count);  // K′ ‖ r′
      hash<L>(sha3_512, {messages, own.key_hashes}, derived);
      hash<L>(shake256, {own.z, ciphertexts}, shared);  // K̄, the result if re-encryption gives another ciphertext

      const Scratch<P::ciphertext_size, batch> again(shared.count);
      Encryption::encrypt(transposes, own.keys, messages, half(derived, 1), again, Encryption::put_compressed);
      for (size_t i = 0; i < shared.count; ++i) {
        const auto match = are_equal(ciphertexts[i].data(), again[i].data());
        store_natural(shared[i].data(), select(match, load_natural(derived[i].data()), load_natural(shared[i].data())));
      }
    };
    in_batches<batch>(step, all_expanded, all_ciphertexts, all_shared);
  }

 private:
  static void refuse_keys(const ColumnIn& strings, const ColumnOut& statuses, Status status) {
    for (size_t i = 0; i < statuses.count; ++i) {
      refuse(statuses, i, is_reduced<L>(strings[i].data(), P::vector_size), status);
    }
  }

  static Mask<ScalarLanes> are_equal(const uint8_t* ciphertext, const uint8_t* other) {
    uint64_t difference = 0;
    for (size_t at = 0; at < P::ciphertext_size; at += 8) {
      difference |= load_integer(ciphertext + at) ^ load_integer(other + at);
    }
    return Mask<ScalarLanes>::is_zero(difference);
  }
};

}  // namespace ellig::mlkem
