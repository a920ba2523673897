// Reads and writes the points of an Edwards curve in the coordinates of its Montgomery form.
#pragma once

#include "core/group/edwards_codec.hpp"
#include "core/group/montgomery.hpp"

namespace ellig {

// The standard encoding is u alone, as in RFC 7748, and is read as the point whose v is even. The other is the
// coordinates u and v. The identity is written as zeros.
template <class C>
class MontgomeryForm {
  using F = typename C::F;
  using L = typename F::L;

 public:
  static constexpr bool has_sign = false;

  [[gnu::noinline]] static ParsedPoint<C> read_group(const PointsIn& in, size_t group, const ColumnOut& statuses) {
    const F u = read_canonical<F>(load<L>(in, group), group, statuses);
    if (in.encoding == Encoding::standard) {
      const auto [on_curve, v] = sqrt_ratio(montgomery_equation<C>(u), F::one());
      return {from_montgomery<C>({u, F::one()}, negate_if(is_odd(v), v)), on_curve};
    }
    const F v = read_canonical<F>(load<L>(half(in, 1), group), group, statuses);
    return {from_montgomery<C>({u, F::one()}, v), is_zero(square(v) - montgomery_equation<C>(u))};
  }

  static void write(const PointsOut& out, const Batch<typename C::Point, L>& points) {
    write_fractions<F>(out, [&](size_t i) { return montgomery_u(points[i]); });
    if (out.encoding == Encoding::standard) return;
    write_fractions<F>(half(out, 1), [&](size_t i) { return montgomery_v(points[i]); });
  }
};

template <class C>
using MontgomeryCodec = CofactorCodec<C, MontgomeryForm<C>>;

}  // namespace ellig
