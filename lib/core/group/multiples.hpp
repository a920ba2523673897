// Tables of 0 to 2^(Window − 1) times a point.
#pragma once

#include "core/lanes/lane_table.hpp"

namespace ellig {

// For one record: returns rows[index], or zeros if the index is out of range. It reads every row, so the index may be
// secret, and it does so with the widest vectors available.
template <class Row, size_t Count>
[[gnu::noinline]] Row scan(const void* rows, uint64_t index) {
#if defined(__AVX2__)
  using Piece [[gnu::vector_size(32), gnu::aligned(8), gnu::may_alias]] = uint64_t;
  const auto is_wanted = [&](uint64_t i) { return Piece(Piece{} + index == i); };
#else  // without AVX2, the compiler might turn a comparison into a branch
  using Piece [[gnu::vector_size(16), gnu::aligned(8), gnu::may_alias]] = uint64_t;
  const auto is_wanted = [&](uint64_t i) { return Mask<ScalarLanes>::is_zero(index ^ i).keep(~uint64_t{0}); };
#endif
  constexpr size_t pieces = sizeof(Row) / sizeof(Piece);
  static_assert(sizeof(Row) % sizeof(Piece) == 0);
  Piece found[pieces];  // NOLINT(modernize-avoid-c-arrays): a template would drop the attributes
  UNROLLED_FOR (size_t k = 0; k < pieces; ++k) found[k] = Piece{};
  for (size_t i = 0; i < Count; ++i) {
    const auto chosen = is_wanted(i);
    UNROLLED_FOR (size_t k = 0; k < pieces; ++k) found[k] |= static_cast<const Piece*>(rows)[i * pieces + k] & chosen;
  }
  Row row;
  UNROLLED_FOR (size_t k = 0; k < pieces; ++k) reinterpret_cast<Piece*>(&row)[k] = found[k];
  return row;
}

// Calls keep(i, the addend for i times the point) for each i below `size`.
template <class Point, class Function>
void for_each_multiple(const Point& point, size_t size, const Function& keep) {
  const typename Point::Addend& step = point.addend();
  keep(0, Point::identity().addend());
  keep(1, step);
  Point multiple = point;
  for (size_t i = 2; i < size; ++i) {
    multiple += step;
    keep(i, multiple.addend());
  }
}

template <class Point, size_t Window>
class Multiples {
  using L = typename Point::L;
  using Word = typename L::Word;
  using Addend = typename Point::Addend;
  static constexpr size_t size = (1 << (Window - 1)) + 1;

 public:
  explicit Multiples(const Point& point) {
    for_each_multiple(point, size, [&](size_t i, const Addend& addend) { addends_[i] = addend; });
  }

  // Reads every entry, whatever the index.
  [[gnu::noinline]] Addend operator[](const Word& index) const {
    if constexpr (lane_count<L> == 1 && sizeof(Addend) % 32 == 0)
      return scan<Addend, size>(addends_.data(), lane_of(index, 0));
    std::array<Mask<L>, size> chosen;
    UNROLLED_FOR (size_t i = 1; i < size; ++i) chosen[i] = Mask<L>::is_zero(index ^ i);
    Addend entry;
    for (size_t k = 0; k < word_count<L, Addend>; ++k) {
      Word word = words_of<L>(addends_[0])[k];
      UNROLLED_FOR (size_t i = 1; i < size; ++i) word = chosen[i].pick(words_of<L>(addends_[i])[k], word);
      words_of<L>(entry)[k] = word;
    }
    return entry;
  }

 private:
  std::array<Addend, size> addends_;
};

// For public indices. A lookup reads only the entry that each lane needs.
template <class Point, size_t Window>
class MultiplesVartime {
  using L = typename Point::L;
  using Addend = typename Point::Addend;
  static constexpr size_t size = (1 << (Window - 1)) + 1;

 public:
  explicit MultiplesVartime(const Point& point) {
    for_each_multiple(point, size, [&](size_t i, const Addend& addend) { addends_.set(i, addend); });
  }

  [[gnu::noinline]] Addend operator[](const typename L::Word& index) const {
    return addends_.get([&](size_t lane) { return static_cast<size_t>(lane_of(index, lane)); });
  }

 private:
  LaneTableVartime<Addend, L, size> addends_;
};

}  // namespace ellig
