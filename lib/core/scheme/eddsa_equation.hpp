// Checks EdDSA's equation sG − hA = R with half the usual doublings, after Antipa, Brown, Gallant, Lambert, Struik and
// Vanstone, "Accelerated Verification of ECDSA Signatures". Everything here is public.
//
// Write h ≡ u/v, where u and v have half the length of h. Multiplying by v gives (vs)G − uA − vR = 0. The congruence is
// modulo the order of the whole curve, and v is odd, so the two equations are equivalent even if A or R has mixed
// order.
#pragma once

#include "core/group/comb.hpp"
#include "core/group/edwards_codec.hpp"
#include "core/integer/short_ratio.hpp"
#include "core/scheme/scalars.hpp"

namespace ellig {

template <class Codec>
class EddsaEquation {
  using C = typename Codec::C;
  using L = typename C::F::L;
  using S = Scalars<C>;
  static_assert(std::same_as<L, typename S::L>);

 public:
  static void check(const ColumnIn& commitments, const ColumnIn& responses, const ColumnIn& challenges,
                    const ColumnIn& keys, const ColumnOut& statuses) {
    const Verdicts<C::batch> r_statuses(statuses.count);
    auto [sums, r] = read_points(keys, commitments, statuses, r_statuses);

    const typename S::Column vs(statuses.count);
    for (size_t i = 0; i < sums.size(); ++i) {
      const auto [u, v, bits] = shorten(challenges, i);
      sums[i] = multiply_pair_vartime(-sums[i], -r[i], {u, v}, bits);
      S::write(vs, i, negate_if(v.negative, S::Scalar::from_words(v.magnitude) * S::read(responses, i)));
    }
    Comb<C>::add_multiples(Comb<C>::of_base(), vs, sums);

    for (size_t i = 0; i < sums.size(); ++i) {
      const auto holds = is_identity(sums[i]) & Mask<L>::is_zero(load_byte<L>(r_statuses, i));
      refuse(statuses, i, ~holds, Status::bad_signature);
    }
  }

 private:
  struct Points {
    Batch<typename C::Point, L> keys, commitments;
  };

  // A and R must meet the same conditions: a canonical encoding, and a point that does not have low order. For one
  // record, the two are decoded in separate lanes, so that their square roots run together.
  static Points read_points(const ColumnIn& keys, const ColumnIn& commitments, const ColumnOut& statuses,
                            const ColumnOut& r_statuses) {
    if constexpr (HasFourLanes<L>) {
      static_assert(C::batch == 1 && std::same_as<Codec, EdwardsCodec<C>>);
      const Scratch<32, 2> both(2);
      copy_records(keys, both.rows(0, 1));
      copy_records(commitments, both.rows(1, 1));
      std::array verdicts{statuses[0][0], r_statuses[0][0]};
      const auto points =
          points_apart<C>(EdwardsCodec<FourWay<C>>::read_unless_low_order(both, {verdicts.data(), 2, 1, 1})[0]);
      statuses[0][0] = verdicts[0];
      r_statuses[0][0] = verdicts[1];
      return {tabulate<L>(1, [&](size_t) { return points[0]; }), tabulate<L>(1, [&](size_t) { return points[1]; })};
    } else {
      return {Codec::read_unless_low_order(keys, statuses), Codec::read_unless_low_order(commitments, r_statuses)};
    }
  }

  struct Ratio {
    SignedScalar<L> u, v;
    size_t bits;  // of the longest u or v in any lane
  };

  static Ratio shorten(const ColumnIn& challenges, size_t group) {
    constexpr Uint256 curve_order = add_multiple({}, S::order, C::cofactor).value;
    std::array<ShortRatio, lane_count<L>> ratios;
    size_t bits = 0;
    for (size_t lane = 0; lane < ratios.size(); ++lane) {
      ratios[lane] = short_ratio_vartime(load_natural(record_in<L>(challenges, group, lane)), curve_order);
      bits = std::max({bits, bit_length_vartime(ratios[lane].numerator), bit_length_vartime(ratios[lane].denominator)});
    }
    const auto negative = from_lanes<typename L::Word>([&](size_t lane) { return ratios[lane].negative; });
    return {{in_lanes<L>([&](size_t lane) { return ratios[lane].numerator; })},
            {in_lanes<L>([&](size_t lane) { return ratios[lane].denominator; }), Mask<L>::from_low_bit(negative)},
            bits};
  }
};

}  // namespace ellig
