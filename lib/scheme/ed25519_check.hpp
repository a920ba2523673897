// Ed25519's equation sG − hA = R for half the doublings, after Antipa, Brown, Gallant, Lambert, Struik and Vanstone,
// "Accelerated Verification of ECDSA Signatures". Everything here is public.
//
// With h ≡ u/v for short u and v, it becomes (vs)G − uA − vR = 0. The congruence is modulo 8ℓ, the order of the whole
// curve, and v is odd; so the two equations are equivalent even if A or R has mixed order.
#pragma once

#include "field/short_ratio.hpp"
#include "scheme/multiples.hpp"

namespace ellig {

template <Lanes L>
class Ed25519Check {
  using C = Curve25519<L>;
  using Codec = EdwardsPoints<C>;

 public:
  static void check(Input commitments, Input responses, Input challenges, PointsIn signers, Output statuses) {
    auto sums = Codec::read_signers(signers, statuses);

    // The same rule suits R: it must be the one encoding of a point, and like libsodium we refuse a low order.
    std::array<uint8_t, L::batch * lane_count<L>> faults{};
    const Output r_statuses{faults.data(), statuses.count, 1, 1};
    const auto r = Codec::read_signers({commitments, Spelling::compressed}, r_statuses);

    const auto vs = tabulate<L>(sums.size(), [&](size_t i) {
      const Scalars scalars = shorten(responses, challenges, i);
      sums[i] = multiply_pair_vartime(-sums[i], -r[i], scalars.u_and_v, scalars.bits);
      return scalars.vs;
    });
    Comb<C>::add_multiples(
        base_comb<C>(), [&](size_t i) { return vs[i]; }, sums);

    for (size_t i = 0; i < sums.size(); ++i) {
      const auto holds = is_identity(sums[i]) & Mask<L>::is_zero(load_byte<L>(r_statuses, i));
      refuse(statuses, i, ~holds, Status::bad_signature);
    }
  }

 private:
  struct Scalars {
    std::array<SignedScalar<L>, 2> u_and_v;
    Words<L> vs;
    size_t bits;  // of the longest u or v in any lane
  };

  static Scalars shorten(const Input& responses, const Input& challenges, size_t group) {
    constexpr Uint256 curve_order = add_multiple({}, order_25519.value(), C::cofactor).value;
    std::array<ShortRatio, lane_count<L>> ratios;
    std::array<Uint256, lane_count<L>> vs;
    size_t bits = 0;
    for (size_t lane = 0; lane < ratios.size(); ++lane) {
      const auto read = [&](const Input& column) { return load_uint256({record_in<L>(column, group, lane), 32}); };
      const ShortRatio& ratio = ratios[lane] = short_ratio_vartime(read(challenges), curve_order);
      vs[lane] =
          order_25519.multiply(ratio.negative ? order_25519.negate(ratio.bottom) : ratio.bottom, read(responses));
      bits = std::max({bits, bit_length_vartime(ratio.top), bit_length_vartime(ratio.bottom)});
    }

    const auto in_lanes = [](const auto& number) {
      Words<L> words;
      for (size_t k = 0; k < words.size(); ++k)
        words[k] = from_lanes<typename L::Word>([&](size_t lane) { return number(lane)[k]; });
      return words;
    };
    const auto negative = from_lanes<typename L::Word>([&](size_t lane) { return ratios[lane].negative; });
    const SignedScalar<L> u{in_lanes([&](size_t lane) { return ratios[lane].top; })};
    const SignedScalar<L> v{in_lanes([&](size_t lane) { return ratios[lane].bottom; }),
                            Mask<L>::from_low_bit(negative)};
    return {{u, v}, in_lanes([&](size_t lane) { return vs[lane]; }), bits};
  }
};

}  // namespace ellig
