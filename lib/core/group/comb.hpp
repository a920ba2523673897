// Multiplication of a fixed point by a scalar, in constant time and with no doublings: a table, the comb, holds
// j·2^(window·i) times the point for every window i and every digit j > 0.
#pragma once

#include <algorithm>

#include "core/field/inverses.hpp"
#include "core/group/comb_entries.hpp"
#include "core/group/comb_layouts.hpp"
#include "core/lanes/column.hpp"

namespace ellig {

// The comb of a curve's base point, in each layout. They are computed during the build, to keep start-up fast.
struct BaseCombs {
  const uint64_t *rows, *sliced;
};

template <class C, class Layout = typename C::F::L::CombLayout>
class Comb {
  using F = typename C::F;
  using L = typename F::L;
  using Point = typename C::Point;
  using Entry = typename CombEntries<C>::Entry;

  static constexpr size_t entry_words = CombEntries<C>::words;
  static constexpr size_t window_words = Layout::entries * entry_words;
  static constexpr size_t windows = window_count(C::scalar_bits, Layout::window);
  static constexpr size_t spacing = Layout::spacing;
  static constexpr size_t held = (windows + spacing - 1) / spacing;
  static constexpr size_t together = Layout::together;

 public:
  static constexpr size_t words = held * window_words;

  static const uint64_t* of_base() { return std::is_same_v<Layout, SlicedComb> ? C::combs.sliced : C::combs.rows; }

  // Fills a table for this point, which must be the same in every lane. Each lane then computes a different window.
  static void build(Point point, uint64_t* table) {
    for (size_t first = 0; first < held; first += lane_count<L>) {
      Point steps = point;
      for (size_t lane = 0; lane < lane_count<L>; ++lane) {
        steps = select(only_lane<L>(lane), point, steps);
        point.double_repeatedly(Layout::window * spacing);
      }
      build_windows(steps, std::min(lane_count<L>, held - first), table + first * window_words);
    }
  }

  // Adds scalars[i] times the table's point to sums[i]. Each scalar must be below 2^C::scalar_bits.
  static void add_multiples(const uint64_t* table, const ColumnIn& scalars, Batch<Point, L>& sums) {
    if constexpr (spacing > 1) {
      auto upper = tabulate<L>(sums.size(), [](size_t) { return Point::identity(); });
      for (size_t offset = spacing - 1; offset > 0; --offset) {
        add_windows(table, scalars, offset, upper);
        for (size_t i = 0; i < upper.size(); ++i) upper[i].double_repeatedly(Layout::window);
      }
      for (size_t i = 0; i < sums.size(); ++i) sums[i] += upper[i].addend();
    }
    if constexpr (HasFourLanes<L>) {
      for (size_t i = 0; i < sums.size(); ++i) add_in_four_lanes(table, load<L>(scalars, i), sums[i]);
    } else {
      add_windows(table, scalars, 0, sums);
    }
  }

  // The same, for public scalars. One record then reads only the entries that it needs.
  static void add_multiples_vartime(const uint64_t* table, const ColumnIn& scalars, Batch<Point, L>& sums) {
    if constexpr (HasFourLanes<L>) {
      for (size_t i = 0; i < sums.size(); ++i) add_in_four_lanes<true>(table, load<L>(scalars, i), sums[i]);
    } else {
      add_multiples(table, scalars, sums);
    }
  }

 private:
  // A sparse table holds only every `spacing`-th window. For each window w that it holds, this adds the entry for the
  // scalar's digit w + offset. The caller makes up for the offset by doubling.
  [[gnu::noinline]] static void add_windows(const uint64_t* table, const ColumnIn& scalars, size_t offset,
                                            Batch<Point, L>& sums) {
    const CombEntries<C> entries;
    for (size_t first = 0; first < sums.size(); first += together) {
      const size_t count = std::min(together, sums.size() - first);
      std::array<SignedDigits<L, Layout::window>, together> readers;
      for (size_t i = 0; i < count; ++i) readers[i] = SignedDigits<L, Layout::window>(load<L>(scalars, first + i));

      std::array<Digit<L>, together> digits{};
      for (size_t window = 0; window < windows; ++window) {
        for (size_t i = 0; i < count; ++i) digits[i] = readers[i].next();
        if (spacing > 1 && window % spacing != offset) continue;
        const auto found = Layout::template lookup<Entry>(table + window / spacing * window_words, digits);
        for (size_t i = 0; i < count; ++i) entries.add(sums[first + i], found[i], digits[i]);
      }
    }
  }

  // For one record: each of four lanes sums every fourth window, and the four sums are added at the end.
  template <bool IsPublic = false>
  [[gnu::noinline]] static void add_in_four_lanes(const uint64_t* table, const Words<L>& scalar, Point& sum) {
    using Wide = FourWay<C>;
    using Four = typename L::FourLanes;
    static_assert(std::same_as<Layout, RowComb>);
    const CombEntries<Wide> entries;
    SignedDigits<L, Layout::window> reader(scalar);
    auto sums = Wide::Point::identity();
    for (size_t first = 0; first < windows; first += 4) {
      const std::array digits{reader.next(), reader.next(), reader.next(), reader.next()};
      std::array<Natural<entry_words>, 4> found;
      std::array<const uint8_t*, 4> rows;
      for (size_t i = 0; i < 4; ++i) {
        const uint64_t* const window = table + std::min(first + i, windows - 1) * window_words;  // extra digits are 0
        if constexpr (IsPublic) {
          rows[i] = reinterpret_cast<const uint8_t*>(RowComb::find_vartime<entry_words>(window, digits[i]));
        } else {
          rebuild(found[i], [&] { return RowComb::find<entry_words>(window, digits[i]); });
          rows[i] = reinterpret_cast<const uint8_t*>(&found[i]);
        }
      }
      typename CombEntries<Wide>::Entry entry;
      for (size_t k = 0; k < entry.size(); ++k) entry[k] = load_rows<Four>(rows.data(), 32 * k);
      const auto magnitudes =
          from_lanes<typename Four::Word>([&](size_t i) { return lane_of(digits[i].magnitude, 0); });
      const auto signs =
          from_lanes<typename Four::Word>([&](size_t i) { return lane_of(digits[i].negative.bit(), 0); });
      entries.add(sums, entry, {magnitudes, Mask<Four>::from_low_bit(signs)});
    }
    for (const Point& part : points_apart<C>(sums)) sum += part.addend();
  }

  // For each of the first `count` lanes, writes the multiples of that lane's point in `steps` as one window of the
  // table.
  static void build_windows(const Point& steps, size_t count, uint64_t* table) {
    const CombEntries<C> entries;
    const typename Point::Addend step = steps.addend();
    Point multiple = Point::identity();
    for (size_t first = 0; first < Layout::entries; first += L::batch) {
      const size_t size = std::min(L::batch, Layout::entries - first);
      const auto points = tabulate<L>(size, [&](size_t) {
        multiple += step;
        return multiple;
      });
      const auto z_inverses = inverses<F>(size, [&](size_t i) { return points[i].z; });
      for (size_t i = 0; i < size; ++i) {
        const Entry entry = entries.of(points[i].affine_addend(z_inverses[i]));
        for (size_t lane = 0; lane < count; ++lane) {
          for (size_t k = 0; k < entry_words; ++k) {
            Layout::put(table + lane * window_words, entry_words, first + i, k, lane_of(entry[k / 4][k % 4], lane));
          }
        }
      }
    }
  }
};

template <class C, class L = typename C::F::L>
Batch<typename C::Point, L> comb_multiples(const uint64_t* comb, const ColumnIn& scalars) {
  auto sums = tabulate<L>(group_count<L>(scalars.count), [](size_t) { return C::Point::identity(); });
  Comb<C>::add_multiples(comb, scalars, sums);
  return sums;
}

template <class C>
auto base_multiples(const ColumnIn& scalars) {
  return comb_multiples<C>(Comb<C>::of_base(), scalars);
}

}  // namespace ellig
