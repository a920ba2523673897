// Columns of records in memory, and the functions that load them into lanes and store them back.
#pragma once

#include <algorithm>
#include <span>

#include "core/lanes/rows.hpp"
#include "ellig/types.hpp"

namespace ellig {

// `count` byte strings of `size` bytes, `stride` apart. It may be one field of wider records, or, with a stride of
// zero, one value repeated.
template <class Byte>
struct Column {
  Byte* data;
  size_t count, size, stride;

  std::span<Byte> operator[](size_t i) const { return {data + i * stride, size}; }

  [[nodiscard]] Column rows(size_t first, size_t rows) const { return {data + first * stride, rows, size, stride}; }
  [[nodiscard]] Column field(size_t offset, size_t bytes) const {
    return {count == 0 ? data : data + offset, count, bytes, stride};  // an empty span may be null
  }

  // Implicit, as from T* to const T*
  operator Column<const uint8_t>() const requires(!std::is_const_v<Byte>) { return {data, count, size, stride}; }
};

using ColumnIn = Column<const uint8_t>;
using ColumnOut = Column<uint8_t>;

inline ColumnIn repeated(ByteView value, size_t count) { return {value.data(), count, value.size(), 0}; }

template <size_t Size>
ColumnOut one_record(std::array<uint8_t, Size>& value) {
  return {value.data(), 1, Size, Size};
}

// The first (0) or the second (1) half of each record.
template <class Byte>
Column<Byte> half(const Column<Byte>& column, size_t which) {
  return column.field(column.size / 2 * which, column.size / 2);
}

// Copies as much of each record as `to` has room for.
inline void copy_records(const ColumnIn& from, const ColumnOut& to) {
  for (size_t i = 0; i < to.count; ++i) std::memcpy(to[i].data(), from[i].data(), to.size);
}

// A column on the stack, for at most `Capacity` records.
template <size_t Size, size_t Capacity>
class Scratch : public ColumnOut {
 public:
  explicit Scratch(size_t records) : ColumnOut{nullptr, records, Size, Size} {
    if (records > Capacity) __builtin_trap();
    data = bytes_.data();
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

 private:
  std::array<uint8_t, Size * Capacity> bytes_;
};

// The number of groups that these records fill, with one record in each lane.
template <Lanes L>
size_t group_count(size_t records) {
  return (records + lane_count<L> - 1) / lane_count<L>;
}

// The address of the record for one lane of a group. If the last group is not full, its spare lanes repeat the last
// record.
template <Lanes L>
const uint8_t* record_in(const ColumnIn& column, size_t group, size_t lane) {
  return column[std::min(group * lane_count<L> + lane, column.count - 1)].data();
}

// The address of each record of a group. If the last group is not full, its spare lanes get the address `spare`.
template <Lanes L, class Byte>
[[gnu::always_inline]] inline auto rows_of(const Column<Byte>& column, size_t group, Byte* spare) {
  std::array<Byte*, lane_count<L>> rows;
  const size_t first = group * lane_count<L>;
  if (first + rows.size() <= column.count) [[likely]] {
    rows[0] = column[first].data();
    UNROLLED_FOR (size_t lane = 1; lane < rows.size(); ++lane) rows[lane] = rows[lane - 1] + column.stride;
  } else {
    UNROLLED_FOR (size_t lane = 0; lane < rows.size(); ++lane)
      rows[lane] = first + lane < column.count ? column[first + lane].data() : spare;
  }
  return rows;
}

// The integer in the first 32 bytes of each record of a group.
template <Lanes L, std::endian Order = std::endian::little>
Words<L> load(const ColumnIn& column, size_t group) {
  return load_rows<L, Order>(rows_of<L>(column, group, column[column.count - 1].data()).data());
}

template <Lanes L, std::endian Order = std::endian::little>
void store(const ColumnOut& column, size_t group, const Words<L>& words) {
  Bytes32 spare;
  store_rows<L, Order>(rows_of<L>(column, group, spare.data()).data(), words);
}

static_assert(std::endian::native == std::endian::little, "bytes are packed in words, the first lowest");

template <Lanes L>
typename L::Word load_byte(const ColumnIn& column, size_t group) {
  std::array<uint64_t, (lane_count<L> + 7) / 8> packed{};
  if (column.stride == 1 && (group + 1) * lane_count<L> <= column.count) {
    std::memcpy(packed.data(), column[group * lane_count<L>].data(), lane_count<L>);
  } else {
    UNROLLED_FOR (size_t lane = 0; lane < lane_count<L>; ++lane)
      packed[lane / 8] |= uint64_t{*record_in<L>(column, group, lane)} << lane % 8 * 8;
  }
  using Word = typename L::Word;
  const Word places = from_lanes<Word>([](size_t lane) { return lane % lane_count<L> % 8 * 8; });
  return from_lanes<Word>([&](size_t lane) { return packed[lane / 8]; }) >> places & 0xff;
}

// For each record of a group, calls update(the record's first byte, the low byte of its lane of `word`). The column is
// passed by value: through a reference, the compiler would have to reload its members after every byte that is stored.
template <Lanes L, class Update>
[[gnu::always_inline]] inline void update_bytes(const ColumnOut column, size_t group, const typename L::Word& word,
                                                const Update& update) {
  const auto lanes = std::bit_cast<std::array<uint64_t, element_count<typename L::Word>>>(word);
  const size_t first = group * lane_count<L>;
  UNROLLED_FOR (size_t lane = 0; lane < lane_count<L>; ++lane) {
    if (first + lane >= column.count) return;
    update(column[first + lane][0], static_cast<uint8_t>(lanes[lane]));
  }
}

template <Lanes L>
void store_byte(const ColumnOut& column, size_t group, const typename L::Word& word) {
  update_bytes<L>(column, group, word, [](uint8_t& byte, uint8_t value) { byte = value; });
}

}  // namespace ellig
