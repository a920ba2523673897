// One point of a Weierstrass curve, with X, Y and Z in separate lanes (see field/four_way.hpp). The formulas are
// complete, like those of WeierstrassPoint.
#pragma once

#include "core/field/linear.hpp"

namespace ellig {

template <class C>
class FourWayWeierstrass {
  using Four = typename FourWay<C>::F;
  static constexpr Form x = lane(0), y = lane(1), z = lane(2);

 public:
  using L = typename C::F::L;
  using Addend = FourWayWeierstrass;

  FourWayWeierstrass() = default;
  explicit FourWayWeierstrass(const typename C::Point& p)
      : lanes_(side_by_side<Four>(std::array{p.x, p.y, p.z, p.z})) {}
  static FourWayWeierstrass identity() { return FourWayWeierstrass(linear<0, y, 0>(Four::one())); }

  [[nodiscard]] typename C::Point whole() const {
    const auto coordinates = apart<typename C::F>(lanes_);
    return {coordinates[0], coordinates[1], coordinates[2]};
  }

  [[nodiscard]] const Addend& addend() const { return *this; }
  void negate_if(Mask<L> condition) { lanes_ = select_all<L, Four>(condition, linear<x, -y, z>(lanes_), lanes_); }

  [[nodiscard]] FourWayWeierstrass endomorphism() const {
    return FourWayWeierstrass(lanes_ * linear<lane(4), y, z, lane(3)>(Four::one(), FourWay<C>::beta));
  }

  // The formula of WeierstrassPoint::from_products, with the same names for its terms.
  [[gnu::noinline]] void operator+=(const FourWayWeierstrass& other) {
    const Four& p = lanes_;
    const Four& q = other.lanes_;
    const Four crossed =  // xy, yz, xz
        sum_of_products(linear<x, y, x>(p), linear<y, z, z>(q), linear<y, z, z>(p), linear<x, y, x>(q));
    const Four products = linear<lane(0), lane(1), lane(2), lane(6)>(p * q, crossed);

    constexpr Form xx = lane(0), yy = lane(1), zz = lane(2), xz = lane(3);
    constexpr Form u = C::a * xz + 3 * times_b(zz);
    constexpr Form v = C::a * xx + 3 * times_b(xz) - C::a * C::a * zz;
    constexpr Form w = 3 * xx + C::a * zz;
    const Four& scaled = C::a == 0 ? products : products * FourWay<C>::b;
    const Four factors = linear<yy + u, yy - u, w>(products, scaled);
    const Four more_factors = linear<-v, v, w>(products, scaled);

    constexpr Form sum = lane(0), gap = lane(1), its_w = lane(2), xy = lane(4), yz = lane(5);
    rebuild(lanes_, [&] {
      return sum_of_products(linear<xy, sum, yz>(factors, crossed), linear<gap, gap, sum>(factors),
                             linear<yz, its_w, xy>(factors, crossed), more_factors);
    });
  }

  void add_then_double(const FourWayWeierstrass& other, size_t count) {
    *this += other;
    if (count > 0) double_repeatedly(count);
  }

  // Renes, Costello and Batina, algorithm 9. The new Y is a sum of two products, which are computed in lanes 1 and 3.
  [[gnu::noinline]] void double_repeatedly(size_t count) requires(C::a == 0) {
    constexpr Form xy = lane(0), yy = lane(1), zz = lane(2), yz = lane(3);
    constexpr Form u = 3 * times_b(zz);
    for (; count > 0; --count) {
      const Four products = linear<x, y, z, y>(lanes_) * linear<y, y, z, z>(lanes_);
      const Four parts =
          linear<2 * xy, yy + u, 8 * yy, 8 * yy>(products) * linear<yy - 3 * u, yy - 3 * u, yz, u>(products);
      lanes_ = linear<x, y + lane(3), z>(parts);
    }
  }

  // Bernstein and Lange's formula dbl-2007-bl, which takes the identity to (0 : 0 : 0).
  [[gnu::noinline]] void double_repeatedly(size_t count) requires(C::a == -3) {
    constexpr Form whole_y = y - lane(3);
    Four parts = linear<x, y, z, 0>(lanes_);
    for (; count > 0; --count) {
      const Four right = linear<x + z, whole_y, z>(parts);
      const Four first = linear<3 * (x - z), 2 * x, 2 * whole_y>(parts) * right;
      constexpr Form w = lane(0), two_xy = lane(1), s = lane(2);
      const Four second = linear<w, two_xy, s, lane(5)>(first, right) * linear<w, s, s>(first);
      constexpr Form ww = lane(0), b = lane(1), ss = lane(2), r = lane(3), h = ww - 2 * b;
      rebuild(parts, [&] { return linear<h, b - h, ss, 2 * r>(second) * linear<s, w, s, lane(7)>(first, second); });
    }
    lanes_ = select(is_zero(linear<z, z, z>(parts)), identity().lanes_, Four(linear<x, whole_y, z>(parts)));
  }

 private:
  explicit FourWayWeierstrass(const Four& lanes) : lanes_(lanes) {}

  // The form for b times a form. If a = 0, b is a small integer. Otherwise the caller passes `linear` a second vector
  // that is b times the first, and this refers to the same lanes of that vector.
  static constexpr Form times_b(Form form) {
    if constexpr (C::a == 0) {
      return C::small_b * form;
    } else {
      return form * lane(4);
    }
  }

  Four lanes_;
};

}  // namespace ellig
