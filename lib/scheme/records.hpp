// What the schemes read and write beside plain columns: points in some spelling, and a status for each record.
#pragma once

#include "ellig/traits.hpp"
#include "field/column.hpp"

namespace ellig {

enum class Spelling : uint8_t {
  compressed,  // 32 bytes: y with the low bit of x on top, or on GLS254 the slope w
  xy,          // 64 bytes
  u,           // 32 bytes, on Curve25519; it is read as the point with the even v
  uv,          // 64 bytes, on Curve25519
};

template <class Byte>
struct Points {
  Column<Byte> bytes;
  Spelling spelling;

  [[nodiscard]] Points rows(size_t first, size_t count) const { return {bytes.rows(first, count), spelling}; }

  // Implicit, as from T* to const T*
  operator Points<const uint8_t>() const requires(!std::is_const_v<Byte>) { return {bytes, spelling}; }
};

template <class Byte>
Points(Column<Byte>, Spelling) -> Points<Byte>;

using PointsIn = Points<const uint8_t>;
using PointsOut = Points<uint8_t>;

// Half 0 or 1 of 64-byte records.
template <class Byte>
Column<Byte> half(const Column<Byte>& column, size_t which) {
  return column.field(32 * which, 32);
}

// Gives the records of a group that meet the condition this status, unless they have failed already.
template <Lanes L>
void refuse(const Output& statuses, size_t group, Mask<L> condition, Status status) {
  static_assert(Status::ok == Status{});
  const auto earlier = load_byte<L>(statuses, group);
  const auto first_fault = condition & Mask<L>::is_zero(earlier);
  store_byte<L>(statuses, group, earlier | first_fault.keep(broadcast<L>(static_cast<uint64_t>(status))));
}

// Sets the one-byte member at `offset` in a group of Traits.
template <Lanes L>
void store_trait(const Output& traits, size_t offset, size_t group, typename L::Word value) {
  store_byte<L>(traits.field(offset, 1), group, value);
}

// The random choices that hiding makes for a record, taken from one random byte.
template <Lanes L>
struct Choices {
  typename L::Word low_order;  // which T, modulo the cofactor
  Mask<L> sign;                // whether to negate a point whose spelling has no sign
  Mask<L> slot;                // which preimage to look for, on GLS254

  Choices(const Input& random, size_t group)
      : low_order(load_byte<L>(random, group)),
        sign(Mask<L>::from_low_bit(low_order >> 3)),
        slot(Mask<L>::from_low_bit(low_order >> 4)) {}
};

}  // namespace ellig
