// Transposes the blocks and digests of a hash between bytes and lanes.
#pragma once

#include "core/lanes/rows.hpp"

namespace ellig {

// Holds `Size` bytes for each lane of a Vector, and converts them to and from Vectors of the hash's words (Elements). L
// is the back end whose 64-bit lanes use the same registers as Vector, and supplies the fast transposition.
template <class H, class Vector, Lanes L, size_t Size>
class HashRows {
  using Element = typename H::Element;
  static constexpr size_t lanes = element_count<Vector, Element>;
  static constexpr size_t words = Size / sizeof(Element);

 public:
  using Row = std::array<uint8_t, Size>;
  using Vectors = std::array<Vector, words>;

  Row& operator[](size_t lane) { return rows_[lane]; }
  void clear() { rows_ = {}; }

  Vectors load() {
    Vectors vectors;
    if constexpr (!moves_rows) {
      for (size_t i = 0; i < words; ++i) {
        vectors[i] = from_lanes<Vector, Element>(
            [&](size_t lane) { return load_integer<Element, H::order>(&rows_[lane][i * sizeof(Element)]); });
      }
    } else {
      UNROLLED_FOR (size_t at = 0; at < Size; at += 32) {
        std::array<Words<L>, ways> fours;
        UNROLLED_FOR (size_t way = 0; way < ways; ++way) fours[way] = load_rows<L, H::order>(rows_of(way).data(), at);
        regroup(fours);
        UNROLLED_FOR (size_t i = 0; i < 4 * ways; ++i) vectors[at / sizeof(Element) + i] = Vector(element(fours, i));
      }
    }
    return vectors;
  }

  void store(const Vector* vectors) {
    if constexpr (!moves_rows) {
      for (size_t i = 0; i < words * lanes; ++i) {
        store_integer<H::order>(&rows_[i % lanes][i / lanes * sizeof(Element)],
                                static_cast<Element>(lane_of(vectors[i / lanes], i % lanes)));
      }
    } else {
      UNROLLED_FOR (size_t at = 0; at < Size; at += 32) {
        std::array<Words<L>, ways> fours;
        UNROLLED_FOR (size_t i = 0; i < 4 * ways; ++i)
          element(fours, i) = typename L::Word(vectors[at / sizeof(Element) + i]);
        regroup(fours);
        UNROLLED_FOR (size_t way = 0; way < ways; ++way) store_rows<L, H::order>(rows_of(way).data(), fours[way], at);
      }
    }
  }

 private:
  static constexpr bool moves_rows = MovesPairs<L> && Size % 32 == 0;
  static constexpr size_t ways = 8 / sizeof(Element);  // 2 for 32-bit Elements: even and odd rows move separately

  std::array<uint8_t*, lanes / ways> rows_of(size_t way) {
    std::array<uint8_t*, lanes / ways> some;
    UNROLLED_FOR (size_t i = 0; i < some.size(); ++i) some[i] = rows_[ways * i + way].data();
    return some;
  }

  // For 32-bit Elements: takes 64-bit words from the even rows and from the odd rows, and returns the low halves of all
  // rows and the high halves of all rows. It is its own inverse.
  static void regroup(std::array<Words<L>, ways>& fours) {
    UNROLLED_FOR (size_t k = 0; ways == 2 && k < 4; ++k) {
      const auto difference = (fours.front()[k] >> 32 ^ fours.back()[k]) & 0xffffffff;
      fours.front()[k] ^= difference << 32;
      fours.back()[k] ^= difference;
    }
  }

  // The i-th Element of the rows. A big-endian row is loaded as one integer, so there the Elements are in reverse
  // order.
  static typename L::Word& element(std::array<Words<L>, ways>& fours, size_t i) {
    const size_t place = H::order == std::endian::big ? 4 * ways - 1 - i : i;
    return fours[place % ways][place / ways];
  }

  alignas(Vector) std::array<Row, lanes> rows_;
};

}  // namespace ellig
