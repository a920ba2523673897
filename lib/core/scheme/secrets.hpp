// The kinds of secret key. Each supplies `draw`, which generates secrets, `check`, which validates them, and `scalars`,
// which gives the integers by which points are multiplied.
#pragma once

#include "core/context.hpp"
#include "core/scheme/scalars.hpp"

namespace ellig {

// An integer in [1, ℓ).
template <class C, std::endian Order>
struct ScalarSecrets {
  using S = Scalars<C>;

  // Reduces 512 random bits modulo ℓ, and replaces 0 with 1. The result is within 2^−248 of uniform.
  static void draw(Context& context, ColumnOut secrets) {
    const Draws<64, C::batch> wide(context, secrets.count);
    for (size_t i = 0; i < S::groups(secrets); ++i) {
      const auto scalar = S::read(wide, i);
      S::template write<Order>(secrets, i, select(is_zero(scalar), S::Scalar::one(), scalar));
    }
  }

  static void check(ColumnIn secrets, ColumnOut statuses) {
    S::template require_range<Order>(secrets, 1, statuses, Status::bad_secret);
  }

  static void scalars(Context& /*context*/, ColumnIn secrets, ColumnOut scalars) {
    for (size_t i = 0; i < scalars.count; ++i)
      store_natural(scalars[i].data(), load_natural<4, Order>(secrets[i].data()));
  }
};

// Any 32 bytes, clamped as in section 5 of RFC 7748. The scalar is not reduced.
struct ClampedSecrets {
  static void draw(Context& context, ColumnOut secrets) {
    context.random({secrets.data, 32 * secrets.count});
    scalars(context, secrets, secrets);
  }

  static void check(ColumnIn /*secrets*/, ColumnOut /*statuses*/) {}

  static void scalars(Context& /*context*/, ColumnIn secrets, ColumnOut scalars) {
    for (size_t i = 0; i < scalars.count; ++i) {
      Uint256 scalar = load_natural(secrets[i].data());
      scalar[0] &= ~uint64_t{7};
      scalar[3] = (scalar[3] << 1 >> 1) | uint64_t{1} << 62;
      store_natural(scalars[i].data(), scalar);
    }
  }
};

// Any 32 bytes. The scalar is the first half of their SHA-512, clamped: section 5.1.5 of RFC 8032.
template <class C>
struct SeedSecrets : ClampedSecrets {
  static void draw(Context& context, ColumnOut secrets) { context.random({secrets.data, 32 * secrets.count}); }

  static void scalars(Context& context, ColumnIn secrets, ColumnOut scalars) {
    const Scratch<64, C::batch> digests(scalars.count);
    context.hash(Hash::sha512, {secrets}, digests);
    ClampedSecrets::scalars(context, digests, scalars);
  }
};

template <class Secrets>
Bytes32 scalar_of(Context& context, const Bytes32& secret) {
  Bytes32 scalar;
  Secrets::scalars(context, repeated(secret, 1), one_record(scalar));
  return scalar;
}

}  // namespace ellig
