// Special kinds of column (points with their encoding, statuses and audit traits), and the loop that cuts a long column
// into batches.
#pragma once

#include <tuple>

#include "core/lanes/column.hpp"
#include "ellig/traits.hpp"

namespace ellig {

template <class Byte>
struct PointColumn : Column<Byte> {
  Encoding encoding;

  // This is implicit, so that a plain column can be passed as points in the standard encoding.
  template <std::convertible_to<Column<Byte>> Bytes>
  requires(!requires(Bytes bytes) { bytes.encoding; }) PointColumn(const Bytes& bytes, Encoding its_encoding = {})
      : Column<Byte>(bytes), encoding(its_encoding) {}

  [[nodiscard]] PointColumn rows(size_t first, size_t number) const {
    return {Column<Byte>::rows(first, number), encoding};
  }
};

using PointsIn = PointColumn<const uint8_t>;
using PointsOut = PointColumn<uint8_t>;

// A temporary column of statuses, which all start as `ok`.
template <size_t Capacity>
struct Verdicts : Scratch<1, Capacity> {
  explicit Verdicts(size_t records) : Scratch<1, Capacity>(records) { std::memset(this->data, 0, records); }
};

inline bool is_ok(const ColumnIn& statuses, size_t record) { return Status{statuses[record][0]} == Status::ok; }

// Sets this status for each record of a group that meets the condition, in constant time. A record that has already
// failed keeps its first status.
template <Lanes L>
void refuse(const ColumnOut& statuses, size_t group, Mask<L> condition, Status status) {
  static_assert(Status::ok == Status{});
  const auto faults = condition.keep(broadcast<L>(static_cast<uint64_t>(status)));
  update_bytes<L>(statuses, group, faults, [](uint8_t& earlier, uint8_t fault) {
    earlier |= static_cast<uint8_t>(Mask<ScalarLanes>::from_top_bit(uint64_t{earlier} - 1).keep(fault));
  });
}

template <class Predicate>
void refuse_vartime(const ColumnOut& statuses, Status status, const Predicate& condition) {
  for (size_t i = 0; i < statuses.count; ++i) {
    if (is_ok(statuses, i) && condition(i)) statuses[i][0] = static_cast<uint8_t>(status);
  }
}

// Writes the members of a column in which each record is a Traits.
struct TraitColumns {
  ColumnOut all;

  [[nodiscard]] ColumnOut halves(size_t which) const { return all.field(offsetof(Traits, halves) + 32 * which, 32); }

  template <Lanes L>
  void set(Trait trait, size_t group, typename L::Word count) const {
    store_byte<L>(all.field(offsetof(Traits, counts) + static_cast<size_t>(trait), 1), group, count);
  }
  template <Lanes L>
  void set(Trait trait, size_t group, Mask<L> holds) const {
    set<L>(trait, group, holds.bit());
  }
};

// Calls step(arguments…) for at most `Size` records at a time. Each argument that is a column is cut to those records,
// and the others are passed unchanged. The last argument must be a column, since it gives the count.
template <size_t Size, class Step, class... Arguments>
void in_batches(const Step& step, Arguments&&... arguments) {
  const size_t count = std::get<sizeof...(arguments) - 1>(std::tie(arguments...)).count;
  for (size_t first = 0; first < count; first += Size) {
    const auto cut = [&](auto& argument) -> decltype(auto) {
      if constexpr (requires { argument.rows(first, count); }) {
        return argument.rows(first, std::min(Size, count - first));
      } else {
        return argument;
      }
    };
    step(cut(arguments)...);
  }
}

// Wraps in_batches in a function with the same signature as Step, so that its address can go into a kernel's table.
template <size_t Size, auto Step>
struct Batched;

template <size_t Size, class... Parameters, void (*Step)(Parameters...)>
struct Batched<Size, Step> {
  static void run(Parameters... arguments) { in_batches<Size>(Step, arguments...); }
};

}  // namespace ellig
