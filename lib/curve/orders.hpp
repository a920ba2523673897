// The prime orders ℓ of the three groups, and the scalars that go with GLS254's endomorphism.
#pragma once

#include "field/scalar.hpp"

namespace ellig {

inline constexpr Order order_25519{hex("1000000000000000000000000000000014def9dea2f79cd65812631a5cf5d3ed")};
inline constexpr Order order_1174{hex("01fffffffffffffffffffffffffffffff77965c4dfd307348944d45fd166c971")};
inline constexpr Order order_gls254{hex("200000000000000000000000000000003f1a47dedc1a1dad3cbde37cf43a8cf5")};

// The endomorphism multiplies by μ = e/f, a square root of −1, where e² + f² = ℓ.
inline constexpr Uint256 gls254_mu = hex("17e6d0d00f54bc939f58bdda363fe4991eefadf1fae163fc1b8487fc89a1f614");

struct HalfScalar {
  Uint256 magnitude;  // below 2^127
  uint64_t negative;  // 0 or 1
};

// k = k₀ + μ·k₁ mod ℓ, for a reduced k: section 2.4 of Pornin's GLS254 paper, with a cheaper rounding.
inline std::array<HalfScalar, 2> split_gls254(const Uint256& k) {
  const auto wide = [](const Uint256& a) { return Uint128{a[1]} << 64 | a[0]; };
  constexpr Uint256 e = hex("3fffffffffffffff639973cf3fa56696");
  constexpr Uint256 f = hex("40000000000000009c668c30c05a9969");

  // (k·g + 2^251)/2^253 for k·g/ℓ. Dividing by 2^253 overshoots by less than ½, so with the quarter that is added
  // the error is below ¾, and each half below ¾(e + f) < 2^127.
  const auto quotient = [&k](const Uint256& g) {
    const auto [low, fifth] = add_multiple({0, 0, 0, uint64_t{1} << 59}, k, g[0]);
    const auto [high, sixth] = add_multiple({low[1], low[2], low[3], fifth}, k, g[1]);
    return (Uint128{sixth} << 64 | high[3]) << 3 | high[2] >> 61;
  };
  const auto half = [](Uint128 value) {
    const uint64_t negative = ScalarLanes::opaque(static_cast<uint64_t>(value >> 127));
    const uint64_t flip = 0 - negative;
    const Uint256 flipped{static_cast<uint64_t>(value) ^ flip, static_cast<uint64_t>(value >> 64) ^ flip};
    return HalfScalar{add_multiple(flipped, {1}, negative).value, negative};
  };
  const Uint128 c = quotient(f);
  const Uint128 d = quotient(e);
  return {half(wide(k) - d * wide(e) - c * wide(f)), half(d * wide(f) - c * wide(e))};
}

}  // namespace ellig
