// The scalar multiplications behind public keys, signatures and key exchange, on every curve.
// Each function is described in kernel/table.hpp.
#pragma once

#include "curve/base_combs.hpp"
#include "curve/orders.hpp"
#include "scheme/edwards_points.hpp"

namespace ellig {

template <class C, class L = typename C::F::L>
void add_multiples(const uint64_t* comb, const Input& scalars, Batch<typename C::Point, L>& sums) {
  Comb<C>::add_multiples(
      comb, [&](size_t i) { return load<L>(scalars, i); }, sums);
}

template <class C, class L = typename C::F::L>
Batch<typename C::Point, L> base_multiples(const Input& scalars) {
  auto sums = tabulate<L>(group_count<L>(scalars.count), [](size_t) { return C::Point::identity(); });
  add_multiples<C>(base_comb<C>(), scalars, sums);
  return sums;
}

template <class Codec>
class Multiplications {
  using C = typename Codec::C;
  using F = typename C::F;
  using L = typename F::L;
  using Point = typename C::Point;
  static constexpr bool has_endomorphism = requires(Point point) { point.endomorphism(); };

 public:
  static void multiply_base(Input scalars, PointsOut points) { Codec::write(points, base_multiples<C>(scalars)); }

  static void multiply_peers(PointsIn peers, const Uint256* secret, PointsOut shared, Output statuses) {
    if constexpr (HasMontgomeryForm<C>) {
      Codec::write_fractions(shared.bytes,
                             [&](size_t i) { return ladder<C>(*secret, F::from_words(load<L>(peers.bytes, i))); });
      for (size_t i = 0; i < group_count<L>(statuses.count); ++i) {
        refuse(statuses, i, is_zero<L>(load<L>(shared.bytes, i)), Status::low_order);
      }
    } else {
      auto points = Codec::read_keys(peers, statuses);
      for (size_t i = 0; i < points.size(); ++i) points[i] = times_secret(points[i], *secret);
      Codec::write(shared, points);
    }
  }

  static void commitments(Input responses, Input challenges, PointsIn signers, PointsOut out, Output statuses) {
    auto sums = Codec::read_signers(signers, statuses);
    for (size_t i = 0; i < sums.size(); ++i) sums[i] = times_challenge_vartime(-sums[i], challenges, i);
    add_multiples<C>(base_comb<C>(), responses, sums);
    Codec::write(out, sums);
  }

  static void build_comb(PointsIn signer, uint64_t* comb, Output status) {
    Comb<C>::build(-Codec::read_signers(signer, status)[0], comb);
  }

  static void commitments_by_comb(Input responses, Input challenges, const uint64_t* comb, PointsOut out,
                                  Output statuses) {
    auto sums = base_multiples<C>(responses);
    add_multiples<C>(comb, challenges, sums);
    if constexpr (HasMontgomeryForm<C>) {  // like libsodium, Ed25519 refuses an R of low order
      for (size_t i = 0; i < sums.size(); ++i) refuse(statuses, i, has_low_order(sums[i]), Status::bad_signature);
    }
    Codec::write(out, sums);
  }

 private:
  static Point times_secret(const Point& point, const Uint256& secret) {
    if constexpr (has_endomorphism) {
      const auto in_lanes = [](const HalfScalar& k) {
        return SignedScalar<L>{broadcast<L>(k.magnitude), Mask<L>::from_low_bit(broadcast<L>(k.negative))};
      };
      const auto halves = split_gls254(secret);
      return multiply(point, std::array{in_lanes(halves[0]), in_lanes(halves[1])}, 127);
    } else {
      return multiply(point, std::array{SignedScalar<L>{broadcast<L>(secret)}}, C::scalar_bits);
    }
  }

  // A challenge is c₀ + μc₁ with halves of 64 bits on GLS254, and has 128 bits on Curve1174.
  static Point times_challenge_vartime(const Point& point, const Input& challenges, size_t group) {
    if constexpr (has_endomorphism) {
      const Words<L> c = load<L, 2>(challenges, group);
      return multiply_vartime(point, std::array{SignedScalar<L>{{c[0]}}, SignedScalar<L>{{c[1]}}}, 64);
    } else {
      return multiply_vartime(point, std::array{SignedScalar<L>{load<L, 2>(challenges, group)}}, 128);
    }
  }
};

}  // namespace ellig
