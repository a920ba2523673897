// A table in which each lane reads or writes an entry of its own choice. The indices become addresses, so they must be
// public.
#pragma once

#include "core/lanes/rows.hpp"

namespace ellig {

// Each lane's entries are stored apart, so that it touches only the one that it needs.
template <class T, Lanes L, size_t Size>
class LaneTableVartime {
  static constexpr size_t lanes = lane_count<L>;
  static constexpr size_t words = word_count<L, T>;

 public:
  // index(lane) says which entry each lane takes.
  [[gnu::always_inline]] T get(const auto& index) const {
    std::array<const uint8_t*, lanes> rows;
    UNROLLED_FOR (size_t lane = 0; lane < lanes; ++lane) rows[lane] = rows_[index(lane)][lane].data();
    T entry;
    if constexpr (lanes == 1) {
      std::memcpy(&entry, rows[0], sizeof entry);
    } else {
      for (size_t k = 0; k < words; k += 4) {
        std::ranges::copy(load_rows<L>(rows.data(), 8 * k), words_of<L>(entry) + start(k));
      }
    }
    return entry;
  }

  [[gnu::always_inline]] void put(const auto& index, const T& entry) {
    std::array<uint8_t*, lanes> rows;
    UNROLLED_FOR (size_t lane = 0; lane < lanes; ++lane) rows[lane] = rows_[index(lane)][lane].data();
    if constexpr (lanes == 1) {
      std::memcpy(rows[0], &entry, sizeof entry);
    } else {
      for (size_t k = 0; k < words; k += 4) {
        const auto* const four = words_of<L>(entry) + start(k);
        store_rows<L>(rows.data(), {four[0], four[1], four[2], four[3]}, 8 * k);
      }
    }
  }

  // The same entry in every lane.
  [[gnu::noinline]] T at(size_t index) const {
    return get([index](size_t) { return index; });
  }
  [[gnu::noinline]] void set(size_t index, const T& entry) {
    put([index](size_t) { return index; }, entry);
  }

 private:
  // Words are moved four at a time. If their number is not a multiple of four, the last move overlaps the one before.
  static size_t start(size_t k) { return std::min(k, words - 4); }

  using Row = std::array<uint8_t, (sizeof(T) / lanes + 31) / 32 * 32>;
  alignas(32) std::array<std::array<Row, lanes>, Size> rows_;
};

// One lane's value, in every lane. The lane must be public.
template <Lanes L, MadeOfWords<L> T>
T from_lane(const T& values, size_t lane) {
  T value;
  UNROLLED_FOR (size_t k = 0; k < word_count<L, T>; ++k)
    words_of<L>(value)[k] = broadcast<L>(lane_of(words_of<L>(values)[k], lane));
  return value;
}

}  // namespace ellig
