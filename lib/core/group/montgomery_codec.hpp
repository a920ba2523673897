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

  [[gnu::noinline]] static Batch<typename C::Point, L> read(const PointsIn& in, const ColumnOut& statuses) {
    const auto coordinate = [&](const ColumnIn& column, size_t i) {
      return read_canonical<F>(load<L>(column, i), i, statuses);
    };
    const auto u = tabulate<L>(group_count<L>(statuses.count), [&](size_t i) { return coordinate(in, i); });
    const auto point = [&](size_t i, const F& v) {
      refuse(statuses, i, ~is_zero(square(v) - montgomery_equation<C>(u[i])), Status::not_on_curve);
      return from_montgomery<C>({u[i], F::one()}, v);
    };
    if (in.encoding != Encoding::standard)
      return tabulate<L>(u.size(), [&](size_t i) { return point(i, coordinate(half(in, 1), i)); });
    const auto v = sqrt_ratios(tabulate<L>(u.size(), [&](size_t i) {
      return Fraction<F>{montgomery_equation<C>(u[i]), F::one()};
    }));
    return tabulate<L>(u.size(), [&](size_t i) { return point(i, negate_if(is_odd(v[i].value), v[i].value)); });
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
