// A 128-bit integer, for the full product of two words. Compilers for 32-bit CPUs have no such type, so there it is a
// class.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>

namespace ellig {

#if defined(__SIZEOF_INT128__)

__extension__ using Uint128 = unsigned __int128;

#else

// Sums and products take constant time. Shifts branch on their count, which must be public. Comparisons are not
// constant-time, and are used only on compile-time bounds.
class Uint128 {
 public:
  // Implicit, as between the built-in integers
  constexpr Uint128(uint64_t low) : high_(0), low_(low) {}
  constexpr explicit operator uint64_t() const { return low_; }

  friend constexpr auto operator<=>(const Uint128& a, const Uint128& b) = default;

  friend constexpr Uint128 operator+(const Uint128& a, const Uint128& b) {
    const uint64_t low = a.low_ + b.low_;
    const uint64_t carry = ((a.low_ & b.low_) | ((a.low_ | b.low_) & ~low)) >> 63;
    return {a.high_ + b.high_ + carry, low};
  }
  constexpr void operator+=(const Uint128& other) { *this = *this + other; }

  friend constexpr Uint128 operator*(const Uint128& a, const Uint128& b) {
    const uint64_t lowest = half(a.low_, 0) * half(b.low_, 0);
    const uint64_t cross = half(a.low_, 1) * half(b.low_, 0) + half(lowest, 1);
    const uint64_t middle = half(a.low_, 0) * half(b.low_, 1) + half(cross, 0);
    const uint64_t highest = half(a.low_, 1) * half(b.low_, 1) + half(cross, 1) + half(middle, 1);
    return {highest + a.high_ * b.low_ + a.low_ * b.high_, middle << 32 | half(lowest, 0)};
  }

  friend constexpr Uint128 operator<<(const Uint128& a, size_t bits) {
    if (bits >= 64) return {a.low_ << (bits - 64), 0};
    return {a.high_ << bits | a.low_ >> 1 >> (63 - bits), a.low_ << bits};
  }
  friend constexpr Uint128 operator>>(const Uint128& a, size_t bits) {
    if (bits >= 64) return {0, a.high_ >> (bits - 64)};
    return {a.high_ >> bits, a.low_ >> bits | a.high_ << 1 << (63 - bits)};
  }

 private:
  constexpr Uint128(uint64_t high, uint64_t low) : high_(high), low_(low) {}

  static constexpr uint64_t half(uint64_t word, size_t which) { return static_cast<uint32_t>(word >> 32 * which); }

  uint64_t high_, low_;  // high_ comes first, so that the defaulted <=> is right
};

#endif

}  // namespace ellig
