// BLAKE2s-256 (RFC 7693) without a key, for hash_in_lanes.
#pragma once

#include "core/hash/lanes.hpp"

namespace ellig {

struct Blake2s {
  using Element = uint32_t;
  static constexpr std::endian order = std::endian::little;
  static constexpr size_t block_size = 64;
  static constexpr size_t state_words = 8;
  static constexpr size_t digest_words = 8;

  static constexpr std::array<uint32_t, 8> iv{0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                                              0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};
  static constexpr uint32_t parameters = 0x01010020;  // depth 1, fanout 1, no key, 32 bytes
  static constexpr Element initial(size_t i) { return iv[i] ^ (i == 0 ? parameters : 0); }

  // The order in which each round reads the message words, with one hex digit for each word.
  static constexpr std::array<uint64_t, 10> sigma{
      0x0123456789abcdef, 0xea489fd61c02b753, 0xb8c052fdae367194, 0x7931dcbe265a40f8, 0x905724afe1bc683d,
      0x2c6a0b834d75fe19, 0xc51fed4a0763928b, 0xdb7ec13950f4862a, 0x6fe9b308c2d714a5, 0xa2847615fb9e3cd0};

  static size_t blocks(size_t size) { return std::max<size_t>(1, (size + 63) / 64); }

  static void pad(std::array<uint8_t, 64>& /*block*/, size_t /*index*/, size_t /*size*/) {}

  template <class Vector, class Sizes>
  [[gnu::noinline]] static void compress(std::array<Vector, 8>& state, const std::array<Vector, 16>& m, size_t index,
                                         const Sizes& sizes) {
    const auto absorbed = [&](size_t lane) { return std::min<uint64_t>(sizes[lane], 64 * (index + 1)); };
    std::array<Vector, 16> v;
    UNROLLED_FOR (size_t i = 0; i < 8; ++i) {
      v[i] = state[i];
      v[8 + i] = Vector{} + iv[i];
    }
    v[12] ^= from_lanes<Vector, Element>(absorbed);
    v[13] ^= from_lanes<Vector, Element>([&](size_t lane) { return absorbed(lane) >> 32; });
    v[14] ^= from_lanes<Vector, Element>([&](size_t lane) { return absorbed(lane) == sizes[lane] ? ~0U : 0U; });

    UNROLLED_FOR (const uint64_t round : sigma) {
      UNROLLED_FOR (size_t i = 0; i < 8; ++i) {
        const size_t slant = i / 4;  // four columns, then four diagonals
        const uint64_t pair = round >> (56 - 8 * i);
        mix(v[i % 4], v[4 + (i + slant) % 4], v[8 + (i + 2 * slant) % 4], v[12 + (i + 3 * slant) % 4],
            m[pair >> 4 & 15], m[pair & 15]);
      }
    }
    UNROLLED_FOR (size_t i = 0; i < 8; ++i) state[i] ^= v[i] ^ v[8 + i];
  }

 private:
  template <class Vector>
  [[gnu::always_inline]] static void mix(Vector& a, Vector& b, Vector& c, Vector& d, Vector x, Vector y) {
    a += b + x;
    d = rotate_right<16, Element>(d ^ a);
    c += d;
    b = rotate_right<12, Element>(b ^ c);
    a += b + y;
    d = rotate_right<8, Element>(d ^ a);
    c += d;
    b = rotate_right<7, Element>(b ^ c);
  }
};

}  // namespace ellig
