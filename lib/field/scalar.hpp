// Arithmetic modulo a group's order ℓ, one value at a time and in constant time.
#pragma once

#include "field/lanes.hpp"

namespace ellig {

// The integers modulo an odd ℓ below 2^254, by Montgomery's multiplication with R = 2^256.
class Order {
 public:
  using Condition = Mask<ScalarLanes>;

  consteval explicit Order(const Uint256& order) : order_(order), negated_inverse_(order[0]) {
    for (int i = 0; i < 5; ++i) negated_inverse_ *= 2 - order[0] * negated_inverse_;  // Newton's iteration
    negated_inverse_ = 0 - negated_inverse_;
    for (int bit = 1; bit <= 512; ++bit) {
      r_squared_ = add_multiple({}, r_squared_, 2).value;
      if (subtract(r_squared_, order).overflow == 0) r_squared_ = subtract(r_squared_, order).value;
      if (bit == 256) r_ = r_squared_;
    }
  }

  [[nodiscard]] constexpr const Uint256& value() const { return order_; }
  [[nodiscard]] constexpr size_t bits() const { return 192 + static_cast<size_t>(std::bit_width(order_[3])); }

  [[nodiscard]] Condition is_reduced(const Uint256& a) const {
    return Condition::from_low_bit(subtract(a, order_).overflow);
  }

  [[nodiscard]] Uint256 reduce(const Uint256& a) const { return montgomery(r_, a); }

  // A little-endian integer of 32 or 64 bytes.
  [[nodiscard]] Uint256 reduce_bytes(std::span<const uint8_t> bytes) const {
    const Uint256 low = reduce(load_uint256(bytes.first(32)));
    return bytes.size() == 32 ? low : add(low, montgomery(r_squared_, load_uint256(bytes.subspan(32))));
  }

  // The operands of the rest are reduced, except b in `multiply`.

  [[nodiscard]] Uint256 add(const Uint256& a, const Uint256& b) const { return once(add_multiple(a, b, 1).value); }
  [[nodiscard]] Uint256 negate(const Uint256& a) const { return once(subtract(order_, a).value); }
  [[nodiscard]] Uint256 multiply(const Uint256& a, const Uint256& b) const {
    return montgomery(montgomery(a, r_squared_), b);
  }

 private:
  // Reduces a value below 2ℓ.
  [[nodiscard]] Uint256 once(const Uint256& a) const { return select(is_reduced(a), a, subtract(a, order_).value); }

  // a·b/R, for a reduced a and any b. The running sum stays below 2ℓ.
  [[nodiscard]] Uint256 montgomery(const Uint256& a, const Uint256& b) const {
    Uint256 sum{};
    UNROLLED_FOR (const uint64_t word : b) {
      const Overflowing grown = add_multiple(sum, a, word);
      const auto [cleared, overflow] = add_multiple(grown.value, order_, grown.value[0] * negated_inverse_);
      sum = {cleared[1], cleared[2], cleared[3], grown.overflow + overflow};
    }
    return once(sum);
  }

  Uint256 order_;
  uint64_t negated_inverse_;  // −1/ℓ mod 2^64
  Uint256 r_{};
  Uint256 r_squared_{1};
};

}  // namespace ellig
