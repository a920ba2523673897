// The weighted sum of EdDSA's equations, with the same verdict as each has alone, even if A or R has mixed order.
//
// Weights cannot expose an error of low order: one of order 2 vanishes under every even weight. So the equation is
// rewritten as Q + ⌊h/8⌋·8A − sG = 0, with Q = R + (h mod 8)A. Its part of low order is then that of Q alone. On its
// way, the bucket method finds for each bit of the weights the sum of the points that have it, and we require all 128
// of those sums to have prime order. If one Q does not, flipping any bit of its weight changes that sum's part of low
// order, so each passes with a chance of at most ½. That takes 128 coset tests in all, and not one for each signature.
#pragma once

#include "core/group/edwards_codec.hpp"
#include "core/scheme/schnorr_sum.hpp"

namespace ellig {

template <class Codec>
class EddsaSum : public SchnorrSum<typename Codec::C> {
  using C = typename Codec::C;
  using F = typename C::F;
  using L = typename F::L;
  using S = Scalars<C>;
  using Point = typename C::Point;
  static_assert(C::cofactor == 8);

 public:
  using SchnorrSum<C>::SchnorrSum;

  // The challenges are reduced.
  void add_checked(const ColumnIn& commitments, const ColumnIn& responses, const ColumnIn& challenges,
                   const ColumnIn& keys, const ColumnOut& statuses) {
    const ColumnIn signers = signers_of(keys);
    auto a = Codec::read_unless_low_order(signers, statuses.rows(0, signers.count));
    auto q = Codec::read_unless_low_order(commitments, statuses);
    S::require_range(responses, 0, statuses, Status::bad_signature);

    for (size_t bit = 0; bit < 3; ++bit) {
      for (size_t i = 0; i < q.size(); ++i) {
        const auto is_set = Mask<L>::from_low_bit(load_byte<L>(challenges, i) >> bit);
        assign_if(is_set, q[i], q[i] + a[std::min(i, a.size() - 1)]);
      }
      for (size_t i = 0; i < a.size(); ++i) a[i].double_repeatedly(1);
    }
    const auto eighth = [&](size_t i) {
      const Words<L> h = load<L>(challenges, i);
      return S::Scalar::from_words({h[0] >> 3 | h[1] << 61, h[1] >> 3 | h[2] << 61, h[2] >> 3 | h[3] << 61, h[3] >> 3});
    };
    this->add_equations(affine_addends(q), affine_addends(a), eighth, [&](size_t i) { return S::read(responses, i); });
  }

  bool holds() {
    auto prime_order = Mask<L>::all();
    const bool is_zero = this->is_zero([&](const Batch<Point, L>& sums) {
      const auto cosets = C::cosets(sums);  // which says nothing of a point of low order
      for (size_t i = 0; i < sums.size(); ++i)
        prime_order = prime_order & (is_identity(sums[i]) | (~has_low_order(sums[i]) & Mask<L>::is_zero(cosets[i])));
    });
    return is_zero && holds_everywhere_vartime(prime_order);
  }
};

}  // namespace ellig
