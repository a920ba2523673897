// ECDSA, as in section 4.1 of SEC 1. Messages arrive already hashed, as digests e of 256 bits, the length of the order.
// A signature is r ‖ s.
#pragma once

#include "core/group/endomorphism.hpp"
#include "core/scheme/keys.hpp"
#include "core/scheme/signer_comb.hpp"
#include "core/scheme/weierstrass_hiding.hpp"

namespace ellig {

template <class Codec, class Map>
class Ecdsa {
  using C = typename Codec::C;
  using S = Scalars<C>;
  using L = typename S::L;
  using Scalar = typename S::Scalar;
  using Column = typename S::Column;
  using Hiding = WeierstrassHiding<Codec, Map, S::order>;
  static constexpr std::endian big = std::endian::big;
  static_assert(bit_length_vartime(S::order) == 256 && std::same_as<L, typename C::F::L>);

 public:
  // r is the x of kG, and s = (e + rd)/k. As in OpenSSL, k is a hash of the secret, the digest and fresh random bytes,
  // so it stays safe even if the random bytes repeat. The chance that k, r or s is 0 is about 2^−254, and is ignored.
  static void sign(Context& context, const Bytes32& secret, const Signing& /*signing*/, Part digests,
                   ColumnOut signatures) {
    const size_t count = signatures.count;
    const Scratch<64, C::batch> wide(count);
    context.hash(Hash::sha512, {ByteView(secret), digests, Draws<32, C::batch>(context, count)}, wide);
    const Column k(count);
    S::reduce(wide, k);
    Codec::write_x(half(signatures, 0), base_multiples<C>(k));

    const Digests e(digests, count);
    const Scalar d = read(repeated(secret, 1), 0);
    const auto k_inverses = inverses<Scalar>(S::groups(k), [&](size_t i) { return S::read(k, i); });
    for (size_t i = 0; i < k_inverses.size(); ++i) {
      const Scalar r = read(half(signatures, 0), i);
      S::template write<big>(half(signatures, 0), i, r);
      S::template write<big>(half(signatures, 1), i, (read(e, i) + r * d) * k_inverses[i]);
    }
  }

  // r must be the x of (e/s)G + (r/s)Q. If that is the identity, its x is written as 0, which never matches a valid r.
  static void verify(Context& context, ColumnIn keys, const Signing& /*signing*/, Part digests, ColumnIn signatures,
                     ColumnOut statuses) {
    const size_t count = statuses.count;
    const Digests e(digests, count);
    const Column u1(count);
    const Column u2(count);
    const auto s_inverses = inverses<Scalar>(S::groups(e), [&](size_t i) { return read(half(signatures, 1), i); });
    for (size_t i = 0; i < s_inverses.size(); ++i) {
      S::write(u1, i, read(e, i) * s_inverses[i]);
      S::write(u2, i, read(half(signatures, 0), i) * s_inverses[i]);
    }

    auto sums = key_multiples_vartime<C>(context, keys, u2, statuses, Codec::read_keys,
                                         [&](auto& points) { multiply_each_vartime<C>(points, u2); });
    Comb<C>::add_multiples(Comb<C>::of_base(), u1, sums);
    const Column x(count);
    Codec::write_x(x, sums);
    for (size_t i = 0; i < sums.size(); ++i)
      refuse(statuses, i, ~is_zero(read(x, i) - read(half(signatures, 0), i)), Status::bad_signature);
    require_ranges(signatures, statuses);
  }

  // A hidden signature is one integer. Its lowest digit is s, and the next two are the Elligator Squared encoding of R.
  static void hide(Context& context, ColumnIn signatures, ColumnOut hidden, ColumnOut statuses) {
    encode_squared<HiddenSteps, 96>(context, signatures, hidden, statuses);
  }

  static void reveal(ColumnIn hidden, ColumnOut signatures) {
    const typename Hiding::Parts parts(hidden);
    Codec::write_x(half(signatures, 0), Hiding::bare_points(parts));
    for (size_t i = 0; i < S::groups(signatures); ++i) {
      S::template write<big>(half(signatures, 0), i, read(half(signatures, 0), i));
      store<L, big>(half(signatures, 1), i, load<L>(parts.payloads(), i));
    }
  }

 private:
  struct Digests : Column {
    Digests(const Part& digests, size_t records) : Column(records) {
      for (size_t i = 0; i < records; ++i) std::memcpy((*this)[i].data(), digests[i].data(), 32);
    }
  };

  struct HiddenSteps : Hiding {
    // Both R and s get a random sign. Many signers always write the lower of s and −s, which would show in the hidden
    // form. Both values verify.
    static void choose_targets(Context& context, PointsIn signatures, ColumnOut targets, ColumnOut statuses) {
      require_ranges(signatures, statuses);
      const Draws<1, C::batch> signs(context, statuses.count);
      auto points = Codec::read({half(signatures, 0), Encoding::x_only}, statuses);
      for (size_t i = 0; i < points.size(); ++i) points[i].negate_if(Mask<L>::from_low_bit(load_byte<L>(signs, i)));
      Hiding::write_targets(points, targets);
      S::template reduce<big>(half(signatures, 1), targets.field(64, 32));
      S::negate_where(signs, 1, targets.field(64, 32));
    }
  };

  static Scalar read(const ColumnIn& column, size_t group) { return S::template read<big>(column, group); }

  static void require_ranges(const ColumnIn& signatures, const ColumnOut& statuses) {
    for (size_t k = 0; k < 2; ++k)
      S::template require_range<big>(half(signatures, k), 1, statuses, Status::bad_signature);
  }
};

}  // namespace ellig
