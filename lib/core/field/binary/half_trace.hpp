// The half-trace H(a) = Σ a^(4^i), i ≤ 63, of GF(2^127), for which H(a)² + H(a) = a + Tr a. It is linear, so each
// kernel applies it as a constant matrix, in the form that suits its instructions. The build computes the matrices.
#pragma once

#include "core/field/binary/gf127.hpp"
#include "core/lanes/batch.hpp"

namespace ellig {

extern const BitMatrix half_trace_rows;

// For each byte of the output and each nibble of the input: that byte of H, for the nibble's 16 values.
extern const std::array<uint8_t, size_t{16} * 32 * 16> half_trace_nibbles;

// For each byte of the output and each byte of the input: an 8 × 8 block of the matrix, as GF2P8AFFINEQB takes it.
extern const std::array<uint64_t, 256> half_trace_blocks;

// Many elements, transposed so that Word i holds byte i of each of them.
template <Lanes L>
using ByteSlices = std::array<std::array<typename L::Word, 8>, 2>;

template <VectorLanes L>
ByteSlices<L> half_trace_of_slices(const ByteSlices<L>& in) {
  constexpr uint64_t low_nibbles = 0x0f0f0f0f0f0f0f0f;
  ByteSlices<L> out;
  for (size_t half = 0; half < 2; ++half) {
    std::array<typename L::Word, 8> sums{};
    for (size_t i = 0; i < 16; ++i) {
      const auto byte = in[i / 8][i % 8];
      UNROLLED_FOR (size_t j = 0; j < 8; ++j) {
        const size_t block = (8 * half + j) * 16 + i;
        if constexpr (requires { L::multiply_bit_matrix(0, byte); }) {
          sums[j] ^= L::multiply_bit_matrix(half_trace_blocks[block], byte);
        } else {
          const uint8_t* const tables = &half_trace_nibbles[32 * block];
          sums[j] ^=
              L::shuffle_bytes(tables, byte & low_nibbles) ^ L::shuffle_bytes(tables + 16, byte >> 4 & low_nibbles);
        }
      }
    }
    out[half] = sums;
  }
  return out;
}

// Replaces each element with its half-trace.
template <Lanes L>
[[gnu::noinline]] void half_traces(Batch<Gf127<L>, L>& values) {
  if constexpr (VectorLanes<L>) {
    for (size_t first = 0; first < values.size(); first += 8) {
      const size_t count = std::min<size_t>(8, values.size() - first);
      ByteSlices<L> slices;
      UNROLLED_FOR (size_t i = 0; i < 8; ++i) {
        const Gf127<L>& value = values[first + std::min(i, count - 1)];
        slices[0][i] = value.low;
        slices[1][i] = value.high;
      }
      for (auto& half : slices) transpose_bytes(half);
      slices = half_trace_of_slices<L>(slices);
      for (auto& half : slices) transpose_bytes(half);
      for (size_t i = 0; i < count; ++i) values[first + i] = {slices[0][i], slices[1][i]};
    }
  } else {
    for (size_t i = 0; i < values.size(); ++i) values[i] = image_under(half_trace_rows, values[i]);
  }
}

}  // namespace ellig
