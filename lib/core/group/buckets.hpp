// The sum of many multiples of different points, by Pippenger's bucket method. Everything here is public.
//
// Each byte of a scalar is a digit. For one place of those digits, every point is added to the bucket for its digit,
// and the place's total is then the sum of each digit times its bucket. So a term costs one addition for each of its
// bytes, and no doubling. Each lane works on a different place, so two lanes never want the same bucket.
#pragma once

#include <span>

#include "core/lanes/batch.hpp"
#include "core/lanes/lane_table.hpp"

namespace ellig {

// A scalar times a point, in each lane.
template <class Point>
struct Terms {
  typename Point::AffineAddend points;
  Words<typename Point::L> scalars;
};

template <class Point>
class Buckets {
  using L = typename Point::L;
  static constexpr size_t lanes = lane_count<L>;
  static constexpr size_t digits = 256;

 public:
  using List = std::span<const Terms<Point>>;

  // The scalars of short terms have this many bytes, and those of long terms twice as many.
  static constexpr size_t short_bytes = 16;
  static_assert(short_bytes % lanes == 0);

  // For each bit of a digit, the sum of the points whose scalars have that bit set, at each lane's place.
  using BitSums = Batch<Point, L>;

  // Returns the sum of all the terms, in every lane. It shows observe(bit_sums) the places that short scalars have.
  Point sum(List short_terms, List long_terms, const auto& observe) {
    Point total = Point::identity();
    for (size_t place = long_terms.empty() ? short_bytes : 2 * short_bytes; place > 0;) {
      place -= lanes;
      for (size_t digit = 0; digit < digits; ++digit) buckets_.set(digit, Point::identity());
      if (place < short_bytes) fill(short_terms, place);
      fill(long_terms, place);
      const BitSums sums = bit_sums();
      if (place < short_bytes) observe(sums);

      Point of_place = Point::identity();
      for (size_t bit = sums.size(); bit-- > 0;) shift_and_add(of_place, 1, sums[bit]);
      for (size_t lane = lanes; lane-- > 0;) shift_and_add(total, 8, from_lane<L>(of_place, lane));
    }
    return total;
  }

 private:
  static void shift_and_add(Point& total, size_t bits, const Point& point) {
    total.double_repeatedly(bits);
    total += point.addend();
  }

  [[gnu::noinline]] void fill(List list, size_t first_place) {
    for (const Terms<Point>& terms : list) {
      for (size_t term = 0; term < lanes; ++term) {
        const auto digit = [&](size_t lane) {
          const size_t place = first_place + lane;
          return static_cast<uint8_t>(lane_of(terms.scalars[place / 8], term) >> place % 8 * 8);
        };
        Point bucket = buckets_.get(digit);
        bucket += from_lane<L>(terms.points, term);
        buckets_.put(digit, bucket);
      }
    }
  }

  // The upper half of the buckets have the top bit set. Adding each to the one that differs only in that bit leaves
  // the same problem with one bit fewer.
  [[gnu::noinline]] BitSums bit_sums() {
    BitSums sums(8, [](size_t) { return Point::identity(); });
    for (size_t digit = digits - 1; digit > 0; --digit) {
      const Point bucket = buckets_.at(digit);
      const typename Point::Addend& upper = bucket.addend();
      const auto bit = static_cast<size_t>(std::bit_width(digit)) - 1;
      sums[bit] += upper;
      Point lower = buckets_.at(digit - (size_t{1} << bit));
      lower += upper;
      buckets_.set(digit - (size_t{1} << bit), lower);
    }
    return sums;
  }

  LaneTableVartime<Point, L, digits> buckets_;
};

}  // namespace ellig
