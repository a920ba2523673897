// Keccak-256, for hash_in_lanes: the sponge of FIPS 202 with the padding from before that standard, as in Ethereum.
#pragma once

#include "core/hash/lanes.hpp"

namespace ellig {

struct KeccakConstants {
  // Algorithm 2.
  static constexpr std::array<size_t, 25> rotations() {
    std::array<size_t, 25> distances{};
    for (size_t t = 0, x = 1, y = 0; t < 24; ++t, x = std::exchange(y, (2 * x + 3 * y) % 5)) {
      distances[x + 5 * y] = (t + 1) * (t + 2) / 2 % 64;
    }
    return distances;
  }

  // Algorithms 5 and 6: the powers of x modulo x⁸ + x⁶ + x⁵ + x⁴ + 1.
  static constexpr std::array<uint64_t, 24> round_constants() {
    std::array<uint64_t, 24> constants{};
    uint64_t power = 1;
    for (size_t t = 0; t < 7 * constants.size(); ++t, power = power << 1 ^ (power >> 7) * 0x171) {
      constants[t / 7] |= (power & 1) << ((1U << t % 7) - 1);
    }
    return constants;
  }
};

struct Keccak256 : KeccakConstants {
  using Element = uint64_t;
  static constexpr std::endian order = std::endian::little;
  static constexpr size_t block_size = 136;
  static constexpr size_t state_words = 25;
  static constexpr size_t digest_words = 4;

  static constexpr Element initial(size_t /*i*/) { return 0; }
  static size_t blocks(size_t size) { return size / block_size + 1; }

  static void pad(std::array<uint8_t, block_size>& block, size_t index, size_t size) {
    if (index + 1 != blocks(size)) return;
    block[size % block_size] = 0x01;
    block.back() |= 0x80;
  }

  // The word at (x, y) is a[x + 5y].
  template <class Vector, class Sizes>
  [[gnu::noinline]] static void compress(std::array<Vector, 25>& a, const std::array<Vector, 17>& block,
                                         size_t /*index*/, const Sizes& /*sizes*/) {
    static constexpr auto constants = round_constants();
    static constexpr auto distances = rotations();
    for (size_t i = 0; i < block.size(); ++i) a[i] ^= block[i];
    for (const uint64_t constant : constants) {
      std::array<Vector, 5> parities{};
      UNROLLED_FOR (size_t i = 0; i < 25; ++i) parities[i % 5] ^= a[i];

      std::array<Vector, 25> b;  // θ, ρ and π
      UNROLLED_FOR (size_t i = 0; i < 25; ++i) {
        const size_t x = i % 5;
        const size_t y = i / 5;
        const Vector mixed = a[i] ^ parities[(x + 4) % 5] ^ rotate_left(parities[(x + 1) % 5], 1);
        b[y + 5 * ((2 * x + 3 * y) % 5)] = rotate_left(mixed, distances[i]);
      }
      UNROLLED_FOR (size_t i = 0; i < 25; ++i)
        a[i] = b[i] ^ (~b[i / 5 * 5 + (i + 1) % 5] & b[i / 5 * 5 + (i + 2) % 5]);  // χ
      a[0] ^= constant;                                                            // ι
    }
  }

 private:
  template <class Vector>
  static Vector rotate_left(Vector value, size_t bits) {
    return bits == 0 ? value : value << bits | value >> (64 - bits);
  }
};

}  // namespace ellig
