// Multiplication of a fixed point by a scalar, in constant time and with no doublings: a table, the comb, holds
// j·2^(window·i) times the point for every window i and every digit j > 0.
//
// An entry is an affine addend in 64-bit words, XORed with the identity's, so that finding no entry, for the digit 0,
// gives the identity.
#pragma once

#include <algorithm>
#include <tuple>

#include "curve/multiply.hpp"
#include "field/batch.hpp"

namespace ellig {

// For scalar kernels, which scan every entry: small windows, and one entry after another.
struct RowComb {
  static constexpr size_t window = 5;
  static constexpr size_t entries = 1 << (window - 1);

  static void put(uint64_t* table, size_t entry_words, size_t entry, size_t index, uint64_t word) {
    table[entry * entry_words + index] = word;
  }
};

// For vector kernels. The same byte of all entries lies together, so that one byte shuffle searches 16 entries for
// 16 or more records at once. That makes room for windows of 8 bits.
struct SlicedComb {
  static constexpr size_t window = 8;
  static constexpr size_t entries = 1 << (window - 1);

  static void put(uint64_t* table, size_t /*entry_words*/, size_t entry, size_t index, uint64_t word) {
    auto* const slices = reinterpret_cast<uint8_t*>(table + index * entries);
    for (size_t byte = 0; byte < 8; ++byte) slices[byte * entries + entry] = static_cast<uint8_t>(word >> 8 * byte);
  }
};

template <class C, class Layout = std::conditional_t<VectorLanes<typename C::F::L>, SlicedComb, RowComb>>
class Comb {
  using F = typename C::F;
  using L = typename F::L;
  using Word = typename L::Word;
  using Point = typename C::Point;
  using Addend = typename Point::AffineAddend;

  static constexpr size_t coordinates = sizeof(Addend) / sizeof(F);
  static constexpr size_t entry_words = 4 * coordinates;
  static constexpr size_t window_words = Layout::entries * entry_words;
  static constexpr size_t windows = window_count(C::scalar_bits, Layout::window);
  using Entry = std::array<Words<L>, coordinates>;

 public:
  static constexpr size_t words = windows * window_words;

  // Every lane holds the same point; each builds a different window.
  static void build(Point point, uint64_t* table) {
    for (size_t first = 0; first < windows; first += lane_count<L>) {
      Point steps = point;
      for (size_t lane = 0; lane < lane_count<L>; ++lane) {
        steps = select(only_lane<L>(lane), point, steps);
        point.double_repeatedly(Layout::window);
      }
      build_windows(steps, std::min(lane_count<L>, windows - first), table + first * window_words);
    }
  }

  // Adds scalar(i) times the table's point to sums[i], for each i. A scalar is below 2^C::scalar_bits.
  template <class Function>
  static void add_multiples(const uint64_t* table, const Function& scalar, Batch<Point, L>& sums) {
    const Entry identity = pack(Point::identity().affine_addend(F::one()));
    for (size_t first = 0; first < sums.size(); first += together) {
      const size_t count = std::min(together, sums.size() - first);
      std::array<SignedDigits<L, Layout::window>, together> readers;
      for (size_t i = 0; i < count; ++i) readers[i] = SignedDigits<L, Layout::window>(scalar(first + i));

      std::array<Digit<L>, together> digits{};
      for (size_t window = 0; window < windows; ++window) {
        for (size_t i = 0; i < count; ++i) digits[i] = readers[i].next();
        const auto entries = lookup(table + window * window_words, digits);
        for (size_t i = 0; i < count; ++i) {
          Addend addend = unpack(toggle(entries[i], identity));
          addend.negate_if(digits[i].negative);
          sums[first + i] += addend;
        }
      }
    }
  }

 private:
  static constexpr size_t together = VectorLanes<L> ? 8 : 1;  // Words that share a lookup

  static Entry pack(const Addend& addend) {
    const auto elements = std::bit_cast<std::array<F, coordinates>>(addend);
    Entry entry;
    for (size_t i = 0; i < coordinates; ++i) entry[i] = to_words(elements[i]);
    return entry;
  }

  static Addend unpack(const Entry& entry) {
    return std::apply([](const auto&... coordinate) { return Addend{F::from_words(coordinate)...}; }, entry);
  }

  static Entry toggle(Entry entry, const Entry& identity) {
    ELLIG_UNROLL for (size_t i = 0; i < entry_words; ++i) entry[i / 4][i % 4] ^= identity[i / 4][i % 4];
    return entry;
  }

  // The multiples of lane i's step become window i, for the first `count` lanes.
  static void build_windows(const Point& steps, size_t count, uint64_t* table) {
    const Entry identity = pack(Point::identity().affine_addend(F::one()));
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
        const Entry entry = toggle(pack(points[i].affine_addend(z_inverses[i])), identity);
        for (size_t lane = 0; lane < count; ++lane) {
          for (size_t k = 0; k < entry_words; ++k) {
            Layout::put(table + lane * window_words, entry_words, first + i, k, lane_of(entry[k / 4][k % 4], lane));
          }
        }
      }
    }
  }

  static std::array<Entry, 1> lookup(const uint64_t* rows, const std::array<Digit<L>, 1>& digits) {
    using Pair [[gnu::vector_size(16)]] = uint64_t;  // every 64-bit CPU that has vectors has these
    std::array<Pair, entry_words / 2> found{};
    for (size_t i = 0; i < Layout::entries; ++i, rows += entry_words) {
      const uint64_t chosen = Mask<ScalarLanes>::is_zero(lane_of(digits[0].magnitude, 0) ^ (i + 1)).keep(~uint64_t{0});
      ELLIG_UNROLL for (size_t k = 0; k < found.size(); ++k) found[k] |= Pair{rows[2 * k], rows[2 * k + 1]} & chosen;
    }
    Entry entry;
    ELLIG_UNROLL for (size_t k = 0; k < entry_words; ++k) entry[k / 4][k % 4] = broadcast<L>(found[k / 2][k % 2]);
    return {entry};
  }

  [[gnu::noinline]] static std::array<Entry, 8> lookup(const uint64_t* table, const std::array<Digit<L>, 8>& digits) {
    constexpr uint64_t each_byte = 0x0101010101010101;
    constexpr size_t runs = Layout::entries / 16;

    // Byte i of a lane is the entry wanted by that lane of digit i: 0 to 127, or 255 for none.
    Word wanted{};
    ELLIG_UNROLL for (size_t i = 0; i < 8; ++i) wanted |= ((digits[i].magnitude - 1) & 0xff) << 8 * i;

    // For each run of 16 entries, the place in it. Adding 0x70 sets the top bit if the entry is in another run.
    std::array<Word, runs> places;
    ELLIG_UNROLL for (size_t run = 0; run < runs; ++run) {
      places[run] =
          (((wanted & 0x7f * each_byte) ^ 16 * run * each_byte) + 0x70 * each_byte) | (wanted & 0x80 * each_byte);
    }

    std::array<Entry, 8> entries;
    const auto* slice = reinterpret_cast<const uint8_t*>(table);
    for (size_t k = 0; k < entry_words; ++k) {
      std::array<Word, 8> bytes{};
      ELLIG_UNROLL for (size_t byte = 0; byte < 8; ++byte, slice += Layout::entries) {
        ELLIG_UNROLL for (size_t run = 0; run < runs; ++run) {
          bytes[byte] = L::opaque(bytes[byte] | L::shuffle_bytes(slice + 16 * run, places[run]));
        }
      }
      transpose_bytes(bytes);
      ELLIG_UNROLL for (size_t i = 0; i < 8; ++i) entries[i][k / 4][k % 4] = bytes[i];
    }
    return entries;
  }
};

}  // namespace ellig
