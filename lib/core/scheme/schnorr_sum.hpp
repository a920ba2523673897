// The weighted sum of Schnorr equations R + hA − sG = 0: see weighted_sum.hpp.
#pragma once

#include "core/scheme/scalars.hpp"
#include "core/scheme/weighted_sum.hpp"

namespace ellig {

template <class C>
class SchnorrSum {
  using L = typename C::F::L;
  using Point = typename C::Point;
  using Scalar = typename Scalars<C>::Scalar;
  static_assert(std::same_as<L, typename Scalars<C>::L>);

 public:
  using Points = Batch<typename Point::AffineAddend, L>;

  // With fewer signatures, adding up the buckets costs too much of what the sum saves.
  static constexpr size_t least_count = 512;

  SchnorrSum(Context& context, size_t count)
      : context_(context), terms_(context, group_count<L>(count), group_count<L>(count) + 1) {}

  // `keys` must have prime order, and may be one group that serves for all. h(i) and s(i) are the scalars of group i.
  void add_equations(const Points& commitments, const Points& keys, const auto& h, const auto& s) {
    Scalar of_key{};
    for (size_t i = 0; i < commitments.size(); ++i) {
      const Words<L> weights = draw_weights<L>(context_);
      terms_.add_short({commitments[i], weights});
      const Scalar weight = Scalar::from_words(weights);
      of_base_ = of_base_ - weight * s(i);
      of_key = of_key + weight * h(i);
      if (keys.size() > 1) terms_.add_long({keys[i], to_words(std::exchange(of_key, Scalar{}))});
    }
    if (keys.size() == 1) terms_.add_long({keys[0], to_words(of_key)});
  }

  // `observe` is that of Buckets::sum.
  bool is_zero(const auto& observe) {
    terms_.add_long({Point::base().affine_addend(C::F::one()), to_words(of_base_)});
    return holds_everywhere_vartime(is_identity(terms_.sum(observe)));
  }

 protected:
  Context& context_;

 private:
  TermList<Point> terms_;
  Scalar of_base_{};
};

}  // namespace ellig
