// The Keccak permutation of FIPS 202, and Keccak-256 for hash_in_lanes. Keccak-256 is Ethereum's hash, and differs from
// SHA3-256 only in its older padding.
#pragma once

#include "core/hash/lanes.hpp"

namespace ellig {

class KeccakConstants {
 protected:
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

// Keccak-f[1600] in each lane. The word at (x, y) is a[x + 5y].
class Keccak : KeccakConstants {
 public:
  template <class Vector>
  [[gnu::noinline]] static void permute(std::array<Vector, 25>& state) {
    static constexpr auto constants = round_constants();
    std::array<Vector, 25> between;
    for (size_t i = 0; i < constants.size(); i += 2) {
      round(state, between, constants[i]);
      round(between, state, constants[i + 1]);
    }
  }

 private:
  // Computes one row of the result at a time. That keeps few words live, which matters on a CPU with few registers.
  template <class Vector>
  [[gnu::always_inline]] static void round(const std::array<Vector, 25>& a, std::array<Vector, 25>& result,
                                           uint64_t constant) {
    static constexpr auto distances = rotations();
    std::array<Vector, 5> parities;
    UNROLLED_FOR (size_t x = 0; x < 5; ++x) parities[x] = a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20];
    std::array<Vector, 5> mixers;
    UNROLLED_FOR (size_t x = 0; x < 5; ++x) mixers[x] = parities[(x + 4) % 5] ^ rotate_left(parities[(x + 1) % 5], 1);

    UNROLLED_FOR (size_t y = 0; y < 5; ++y) {
      std::array<Vector, 5> b;
      UNROLLED_FOR (size_t x = 0; x < 5; ++x) {
        const size_t from = (x + 3 * y) % 5 + 5 * x;                      // π
        b[x] = rotate_left(a[from] ^ mixers[from % 5], distances[from]);  // θ and ρ
      }
      UNROLLED_FOR (size_t x = 0; x < 5; ++x) result[x + 5 * y] = b[x] ^ (~b[(x + 1) % 5] & b[(x + 2) % 5]);  // χ
    }
    result[0] ^= constant;  // ι
  }

  template <class Vector>
  static Vector rotate_left(Vector value, size_t bits) {
    return bits == 0 ? value : value << bits | value >> (64 - bits);
  }
};

struct Keccak256 {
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

  template <class Vector, class Sizes>
  static void compress(std::array<Vector, 25>& state, const std::array<Vector, 17>& block, size_t /*index*/,
                       const Sizes& /*sizes*/) {
    for (size_t i = 0; i < block.size(); ++i) state[i] ^= block[i];
    Keccak::permute(state);
  }
};

}  // namespace ellig
