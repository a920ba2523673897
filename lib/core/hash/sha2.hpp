// SHA-256 and SHA-512 (FIPS 180-4), for hash_in_lanes.
#pragma once

#include "core/hash/lanes.hpp"

namespace ellig {

struct Sha2Constants {
  // The fractional parts of the square roots of the first 8 primes, and of the cube roots of the first 80. SHA-256
  // takes their upper halves.
  static constexpr std::array<uint64_t, 8> square_roots{0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b,
                                                        0xa54ff53a5f1d36f1, 0x510e527fade682d1, 0x9b05688c2b3e6c1f,
                                                        0x1f83d9abfb41bd6b, 0x5be0cd19137e2179};
  static constexpr std::array<uint64_t, 80> cube_roots{
      0x428a2f98d728ae22, 0x7137449123ef65cd, 0xb5c0fbcfec4d3b2f, 0xe9b5dba58189dbbc, 0x3956c25bf348b538,
      0x59f111f1b605d019, 0x923f82a4af194f9b, 0xab1c5ed5da6d8118, 0xd807aa98a3030242, 0x12835b0145706fbe,
      0x243185be4ee4b28c, 0x550c7dc3d5ffb4e2, 0x72be5d74f27b896f, 0x80deb1fe3b1696b1, 0x9bdc06a725c71235,
      0xc19bf174cf692694, 0xe49b69c19ef14ad2, 0xefbe4786384f25e3, 0x0fc19dc68b8cd5b5, 0x240ca1cc77ac9c65,
      0x2de92c6f592b0275, 0x4a7484aa6ea6e483, 0x5cb0a9dcbd41fbd4, 0x76f988da831153b5, 0x983e5152ee66dfab,
      0xa831c66d2db43210, 0xb00327c898fb213f, 0xbf597fc7beef0ee4, 0xc6e00bf33da88fc2, 0xd5a79147930aa725,
      0x06ca6351e003826f, 0x142929670a0e6e70, 0x27b70a8546d22ffc, 0x2e1b21385c26c926, 0x4d2c6dfc5ac42aed,
      0x53380d139d95b3df, 0x650a73548baf63de, 0x766a0abb3c77b2a8, 0x81c2c92e47edaee6, 0x92722c851482353b,
      0xa2bfe8a14cf10364, 0xa81a664bbc423001, 0xc24b8b70d0f89791, 0xc76c51a30654be30, 0xd192e819d6ef5218,
      0xd69906245565a910, 0xf40e35855771202a, 0x106aa07032bbd1b8, 0x19a4c116b8d2d0c8, 0x1e376c085141ab53,
      0x2748774cdf8eeb99, 0x34b0bcb5e19b48a8, 0x391c0cb3c5c95a63, 0x4ed8aa4ae3418acb, 0x5b9cca4f7763e373,
      0x682e6ff3d6b2b8a3, 0x748f82ee5defb2fc, 0x78a5636f43172f60, 0x84c87814a1f0ab72, 0x8cc702081a6439ec,
      0x90befffa23631e28, 0xa4506cebde82bde9, 0xbef9a3f7b2c67915, 0xc67178f2e372532b, 0xca273eceea26619c,
      0xd186b8c721c0c207, 0xeada7dd6cde0eb1e, 0xf57d4f7fee6ed178, 0x06f067aa72176fba, 0x0a637dc5a2c898a6,
      0x113f9804bef90dae, 0x1b710b35131c471b, 0x28db77f523047d84, 0x32caab7b40c72493, 0x3c9ebe0a15c9bebc,
      0x431d67c49c100d4c, 0x4cc5d4becb3e42b6, 0x597f299cfc657e2a, 0x5fcb6fab3ad6faec, 0x6c44198c4a475817};
};

// The three distances of one of the functions Σ, which only rotate, and σ, whose last is a shift.
using Distances = std::array<size_t, 3>;

template <class Integer, size_t Rounds, Distances Sum0, Distances Sum1, Distances Sigma0, Distances Sigma1>
struct Sha2 : Sha2Constants {
  using Element = Integer;
  static constexpr std::endian order = std::endian::big;
  static constexpr size_t block_size = 16 * sizeof(Element);
  static constexpr size_t state_words = 8;
  static constexpr size_t digest_words = 8;

  static constexpr Element initial(size_t i) { return upper(square_roots[i]); }
  static size_t blocks(size_t size) { return (size + 2 * sizeof(Element)) / block_size + 1; }

  static void pad(std::array<uint8_t, block_size>& block, size_t index, size_t size) {
    if (index == size / block_size) block[size % block_size] = 0x80;
    if (index + 1 == blocks(size)) store_integer<order>(&block[block_size - 8], uint64_t{8} * size);
  }

  template <class Vector, class Sizes>
  [[gnu::noinline]] static void compress(std::array<Vector, 8>& state, std::array<Vector, 16>& w, size_t /*index*/,
                                         const Sizes& /*sizes*/) {
    auto [a, b, c, d, e, f, g, h] = state;
    for (size_t first = 0; first < Rounds; first += 16) {
      UNROLLED_FOR (size_t i = 0; i < 16; ++i) {
        if (first > 0) w[i] += sigma<Sigma0>(w[(i + 1) % 16]) + w[(i + 9) % 16] + sigma<Sigma1>(w[(i + 14) % 16]);
        const Vector t1 = h + upper(cube_roots[first + i]) + w[i] + (g ^ (e & (f ^ g))) + sum<Sum1>(e);
        const Vector t2 = sum<Sum0>(a) + (b ^ ((a ^ b) & (b ^ c)));
        h = std::exchange(g, std::exchange(f, std::exchange(e, d + t1)));
        d = std::exchange(c, std::exchange(b, std::exchange(a, t1 + t2)));
      }
    }
    state = {state[0] + a, state[1] + b, state[2] + c, state[3] + d,
             state[4] + e, state[5] + f, state[6] + g, state[7] + h};
  }

 private:
  static constexpr Element upper(uint64_t word) { return static_cast<Element>(word >> (64 - 8 * sizeof(Element))); }

  template <Distances D, class Vector>
  static Vector sum(Vector x) {
    return rotate_right<D[0], Element>(x) ^ rotate_right<D[1], Element>(x) ^ rotate_right<D[2], Element>(x);
  }
  template <Distances D, class Vector>
  static Vector sigma(Vector x) {
    return rotate_right<D[0], Element>(x) ^ rotate_right<D[1], Element>(x) ^ x >> D[2];
  }
};

using Sha256 =
    Sha2<uint32_t, 64, Distances{2, 13, 22}, Distances{6, 11, 25}, Distances{7, 18, 3}, Distances{17, 19, 10}>;
using Sha512 =
    Sha2<uint64_t, 80, Distances{28, 34, 39}, Distances{14, 18, 41}, Distances{1, 8, 7}, Distances{19, 61, 6}>;

}  // namespace ellig
