// Arithmetic modulo a group's order ℓ. Between steps, scalars lie in columns as 32 little-endian bytes.
#pragma once

#include "core/field/montgomery/element.hpp"
#include "core/lanes/records.hpp"

namespace ellig {

template <class C>
struct Scalars {
  using L = typename C::F::L::IntegerLanes;
  using Scalar = Residue<typename C::Order, L>;
  using Column = Scratch<32, C::batch>;
  static constexpr Uint256 order = C::Order::modulus;

  static size_t groups(const ColumnIn& column) { return group_count<L>(column.count); }

  // Reads integers of 32 or 64 bytes, and reduces them modulo ℓ.
  template <std::endian Order = std::endian::little>
  static Scalar read(const ColumnIn& column, size_t group) {
    if (column.size == 32) return Scalar::from_words(load<L, Order>(column, group));
    constexpr size_t low = Order == std::endian::little ? 0 : 1;
    return Scalar::from_words(load<L, Order>(half(column, low), group), load<L, Order>(half(column, 1 - low), group));
  }

  static Scalar in_every_lane(const Bytes32& scalar) { return read(repeated(scalar, 1), 0); }

  template <std::endian Order = std::endian::little>
  static void write(const ColumnOut& column, size_t group, const Scalar& scalar) {
    store<L, Order>(column, group, to_words(scalar));
  }

  template <std::endian Order = std::endian::little>
  static void reduce(const ColumnIn& integers, const ColumnOut& scalars) {
    for (size_t i = 0; i < groups(scalars); ++i) write(scalars, i, read<Order>(integers, i));
  }

  // Refuses the integers outside [least, ℓ).
  template <std::endian Order = std::endian::little>
  static void require_range(const ColumnIn& integers, uint64_t least, const ColumnOut& statuses, Status status) {
    for (size_t i = 0; i < groups(statuses); ++i) {
      const Words<L> words = load<L, Order>(integers, i);
      refuse(statuses, i, ~is_below<L>(words, order) | is_below<L>(words, {least}), status);
    }
  }

  // Schnorr's response s = k + c·a.
  template <std::endian Order = std::endian::little>
  static void respond(const ColumnIn& nonces, const ColumnIn& challenges, const Bytes32& secret,
                      const ColumnOut& responses) {
    const Scalar a = in_every_lane(secret);
    for (size_t i = 0; i < groups(responses); ++i) {
      write<Order>(responses, i, read(nonces, i) + read<Order>(challenges, i) * a);
    }
  }

  // Negates each scalar whose flag has this bit set.
  static void negate_where(const ColumnIn& flags, size_t bit, const ColumnOut& scalars) {
    for (size_t i = 0; i < groups(scalars); ++i) {
      write(scalars, i, negate_if(Mask<L>::from_low_bit(load_byte<L>(flags, i) >> bit), read(scalars, i)));
    }
  }
};

}  // namespace ellig
