// GLS254 in the affine coordinates (x, w), where w = y/x is the slope and w² + w = x + a + b/x. With inversions
// shared across a batch, they are the cheapest for the single additions of hiding and hashing.
#pragma once

#include "core/curves/gls254/curve.hpp"

namespace ellig::gls254 {

// A group element other than the identity: Tr x = 0, and w is its encoding. Its negative has slope w + 1.
template <BinaryLanes L>
struct SlopePoint {
  Gf254<L> x, w;

  [[nodiscard]] ExtendedPoint<L> extended() const {
    const Gf254<L> t = times_sqrt_b(x);
    return {x, t * square(w), ExtendedPoint<L>::sqrt_b, t};
  }
};

// x + b/x, for a point with this slope.
template <class L>
[[gnu::always_inline]] inline Gf254<L> x_plus_its_partner(const Gf254<L>& w) {
  return square(w) + w + Gf254<L>::u();
}

// Recovers the elements from their slopes (appendix A.5). Let d = x + b/x. Then x/d is a root of f² + f = b/d².
// ratio(i) must return b/d², which must have trace 0. One root gives x and the other b/x, and x is the one with trace
// 0.
template <BinaryLanes L, class Ratio>
Batch<SlopePoint<L>, L> from_slopes(const Batch<Gf254<L>, L>& slopes, const Ratio& ratio) {
  const auto roots = quadratic_roots<L>(slopes.size(), ratio, [](size_t) { return Mask<L>::none(); });
  return tabulate<L>(slopes.size(), [&](size_t i) {
    const Gf254<L> d = x_plus_its_partner(slopes[i]);
    const Gf254<L> x = d * roots[i];
    return SlopePoint<L>{select(trace(x), x + d, x), slopes[i]};
  });
}

// The complete addition law in affine coordinates. Its one division is left to the caller, who batches it. With
// σ = w₁ + w₂ + 1 and k = b + x₁x₂, which is never 0:
//   w₃ = w₁ + 1 + (x₁ + b/x₁)/σ + b/k   and   x₃ = b·x₁x₂·(σ/k)².
// σ is 0 exactly when the sum is the identity, for which both coordinates are returned as 0.
template <BinaryLanes L>
class SlopeSum {
  using F = Gf254<L>;

 public:
  SlopeSum() = default;
  [[gnu::always_inline]] SlopeSum(const SlopePoint<L>& p, const SlopePoint<L>& q)
      : xx_(p.x * q.x), sigma_(p.w + q.w + F::one()), first_w_(p.w) {}

  [[nodiscard, gnu::always_inline]] F denominator() const { return sigma_ * k(); }
  [[nodiscard, gnu::always_inline]] F w(const F& denominator_inverse) const {
    const F numerator = x_plus_its_partner(first_w_) * k() + times_b(sigma_);
    return keep(~is_zero(sigma_), first_w_ + F::one() + numerator * denominator_inverse);
  }
  [[nodiscard]] F x(const F& denominator_inverse) const {
    return times_b(xx_) * square(square(sigma_) * denominator_inverse);
  }

 private:
  [[nodiscard]] F k() const { return xx_ + ExtendedPoint<L>::b; }

  F xx_, sigma_, first_w_;
};

// Presents the 32-byte halves of records as one sequence of groups, so that both halves of a 64-byte record go through
// the map in one batch and share its inversion.
template <BinaryLanes L>
struct Halves {
  ColumnIn records;

  [[nodiscard]] size_t count() const { return group_count<L>(records.count) * (records.size / 32); }
  Words<L> operator()(size_t i) const {
    return records.size == 32 ? load<L>(records, i) : load<L>(half(records, i % 2), i / 2);
  }
};

// Adds the elements in pairs: element(0) + element(1), element(2) + element(3), and so on. For the i-th sum, it calls
// use(i, the sum, the inverse of its denominator).
template <BinaryLanes L, class Element, class Use>
void add_halves(size_t size, const Element& element, const Use& use) {
  const auto sums = tabulate<L>(size, [&](size_t i) { return SlopeSum<L>(element(2 * i), element(2 * i + 1)); });
  const auto reciprocals = inverses<Gf254<L>>(size, [&](size_t i) { return sums[i].denominator(); });
  for (size_t i = 0; i < size; ++i) use(i, sums[i], reciprocals[i]);
}

template <BinaryLanes L, class Element>
void write_sums(const ColumnOut& out, const Element& element) {
  add_halves<L>(group_count<L>(out.count), element, [&](size_t i, const SlopeSum<L>& sum, const Gf254<L>& reciprocal) {
    store<L>(out, i, to_words(sum.w(reciprocal)));
  });
}

}  // namespace ellig::gls254
