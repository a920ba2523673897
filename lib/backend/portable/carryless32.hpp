// Carryless products of 64 bits, from integer products of 32.
#pragma once

#include "core/field/binary/carryless.hpp"

namespace ellig::portable {

class Carryless32 {
 public:
  struct Product {
    uint64_t low, high;

    friend Product operator^(const Product& a, const Product& b) { return {a.low ^ b.low, a.high ^ b.high}; }
  };

  // By Karatsuba's method.
  static Product carryless(uint64_t a, uint64_t b) {
    const uint64_t lows = product(low_half(a), low_half(b));
    const uint64_t highs = product(high_half(a), high_half(b));
    const uint64_t middle = product(low_half(a) ^ high_half(a), low_half(b) ^ high_half(b)) ^ lows ^ highs;
    return {lows ^ middle << 32, highs ^ middle >> 32};
  }

  [[gnu::always_inline]] static Product carryless_square(uint64_t a) {
    return {square(low_half(a)), square(high_half(a))};
  }

  static std::array<uint64_t, 2> halves(const Product& product) { return {product.low, product.high}; }

 private:
  static constexpr uint32_t fourths = 0x11111111;

  static uint32_t low_half(uint64_t word) { return static_cast<uint32_t>(word); }
  static uint32_t high_half(uint64_t word) { return static_cast<uint32_t>(word >> 32); }

  // A carryless product from integer products. Each operand is split into four parts that have only every fourth bit.
  // In the integer product of two parts, each column's sum then has four bits to itself, and its lowest bit is the XOR
  // that is wanted.
  //
  // Only the middle column of such a product can reach 8. Two products whose middle columns differ can therefore be
  // added as integers without overflow, which costs nothing with ARM's multiply-accumulate: section 7.2 of Pornin,
  // "Faster Complete Formulas for the GLS254 Binary Curve".
  [[gnu::noinline]] static uint64_t product(uint32_t a, uint32_t b) {
    const auto term = [&](size_t i, size_t j) { return uint64_t{a & fourths << i} * (b & fourths << j); };
    const auto keep = [](size_t k, uint64_t sums) { return sums & (uint64_t{fourths} << 32 | fourths) << k; };
    return keep(0, (term(0, 0) + term(1, 3)) ^ term(2, 2) ^ term(3, 1)) |
           keep(1, (term(0, 1) + term(2, 3)) ^ (term(1, 0) + term(3, 2))) |
           keep(2, (term(0, 2) + term(3, 3)) ^ term(1, 1) ^ term(2, 0)) |
           keep(3, term(0, 3) ^ term(1, 2) ^ term(2, 1) ^ term(3, 0));
  }

  static uint64_t square(uint32_t a) { return uint64_t{spread_bits(a >> 16)} << 32 | spread_bits(a & 0xffff); }
};

}  // namespace ellig::portable
