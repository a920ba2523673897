// One point of an Edwards curve with a = −1, with X, Y, Z and T in four lanes: section 4 of Hisil, Wong, Carter and
// Dawson. An addition or a doubling takes two vector multiplications.
#pragma once

#include "core/field/linear.hpp"

namespace ellig {

template <class C>
class FourWayEdwards {
  using Four = typename FourWay<C>::F;
  using Lazy = decltype(lazy_square(Four{}));
  static_assert(C::a == -1);
  static constexpr Form x = lane(0), y = lane(1), z = lane(2), t = lane(3);

 public:
  using L = typename C::F::L;

  struct Addend {
    Four lanes;  // Y − X, Y + X, 2Z, 2dT

    void negate_if(Mask<L> condition) {
      lanes = select_all<L, Four>(condition, linear<lane(1), lane(0), lane(2), -lane(3)>(lanes), lanes);
    }
  };

  explicit FourWayEdwards(const typename C::Point& p) : lanes_(side_by_side<Four>(std::array{p.x, p.y, p.z, p.t})) {}
  static FourWayEdwards identity() { return FourWayEdwards(linear<0, y, z, 0>(Four::one())); }

  [[nodiscard]] typename C::Point whole() const {
    return std::bit_cast<typename C::Point>(apart<typename C::F, Four>(lanes_));
  }

  [[nodiscard]] Addend addend() const {
    return {linear<y - x, y + x, 2 * z, 2 * t>(lanes_) * linear<x, y, z, lane(7)>(Four::one(), FourWay<C>::d)};
  }

  [[gnu::noinline]] void operator+=(const Addend& other) {
    constexpr Form gaps = lane(0), sums = lane(1), zz = lane(2), tt = lane(3);
    const auto products = lazy_product(linear<y - x, y + x, z, t>(lanes_), other.lanes);
    complete(linear<sums - gaps, zz - tt, zz + tt, sums + gaps>(products));
  }

  void add_then_double(const Addend& other, size_t count) {
    *this += other;
    double_repeatedly(count);
  }

  [[gnu::noinline]] void double_repeatedly(size_t count) {
    constexpr Form xx = lane(0), yy = lane(1), zz = lane(2), xy = lane(3);
    for (; count > 0; --count) {
      const Four point = lanes_;
      const auto products = lazy_product(linear<x, y, z, x>(point), linear<x, y, z, y>(point));
      complete(linear<2 * xy, 2 * zz - yy + xx, yy - xx, yy + xx>(products));
    }
  }

 private:
  explicit FourWayEdwards(const Four& lanes) : lanes_(lanes) {}

  // The last step of both addition and doubling, whose result is x = e/g and y = h/f.
  [[gnu::always_inline]] void complete(const Four& efgh) {
    constexpr Form e = lane(0), f = lane(1), g = lane(2), h = lane(3);
    rebuild(lanes_, [&] { return lazy_product(linear<e, g, g, e>(efgh), linear<f, h, f, h>(efgh)); });
  }

  Lazy lanes_;
};

}  // namespace ellig
