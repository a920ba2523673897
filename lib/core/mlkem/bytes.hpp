// Polynomials to bytes and back: ByteEncode and ByteDecode, algorithms 5 and 6 of FIPS 203.
#pragma once

#include "core/mlkem/compression.hpp"
#include "core/mlkem/polynomial.hpp"

namespace ellig::mlkem {

// The packed size of one vector of coefficients, with D bits for each.
template <RingLanes L, unsigned D>
inline constexpr size_t packed_size = L::width* D / 8;

// A mask of the low `Bits` bits in each 32-bit half of a word.
template <unsigned Bits>
inline constexpr uint64_t in_each_pair = ((uint64_t{1} << Bits) - 1) * 0x100000001;

template <RingLanes L, unsigned D>
[[gnu::always_inline]] inline typename L::Coefficients unpack(const uint8_t* bytes) {
  typename L::Coefficients values;
  if constexpr (D == 16) {
    std::memcpy(&values, bytes, sizeof values);
  } else if constexpr (requires { L::template spread<D>(typename L::Quads{}); }) {
    values = L::template spread<D>(L::template load_fields<4 * D>(bytes)) & L::repeat((1 << D) - 1);
  } else {
    const auto fours = L::template load_fields<4 * D>(bytes);
    const auto twos = (fours & 0xffffffff) | (fours >> 2 * D << 32);
    values = typename L::Coefficients((twos & in_each_pair<D>) | (twos << (16 - D) & in_each_pair<D> << 16));
  }
  return values;
}

// The inverse of unpack. The values must be below 2^D.
template <RingLanes L, unsigned D>
[[gnu::always_inline]] inline void pack(uint8_t* bytes, const typename L::Coefficients& values) {
  using Quads = typename L::Quads;
  const auto places = typename L::Coefficients(Quads{} + (1 | 1 << D << 16) * in_each_pair<1>);
  const auto twos = Quads(L::multiply_pairs(values, places));
  L::template store_fields<4 * D>(bytes, (twos & 0xffffffff) | (twos >> 32 << 2 * D));
}

// ByteDecode₁₂ without its reduction modulo q, so the results are only below 2^12.
template <RingLanes L>
[[gnu::noinline]] Transformed<L> decode(const uint8_t* bytes) {
  Transformed<L> f;
  for (size_t i = 0; i < f.size(); ++i) f[i] = unpack<L, 12>(bytes + i * packed_size<L, 12>);
  return f;
}

// ByteEncode₁₂. The coefficients need not be reduced.
template <RingLanes L>
[[gnu::noinline]] void encode(uint8_t* bytes, const Elements<L>& f) {
  for (size_t i = 0; i < f.size(); ++i) pack<L, 12>(bytes + i * packed_size<L, 12>, canonical<L>(f[i]));
}

// Decompress(ByteDecode(bytes)), in [0, q).
template <RingLanes L, unsigned D>
[[gnu::noinline]] Polynomial<L> decode_compressed(const uint8_t* bytes) {
  Polynomial<L> f;
  for (size_t i = 0; i < f.size(); ++i) f[i] = decompress<L, D>(unpack<L, D>(bytes + i * packed_size<L, D>));
  return f;
}

// ByteEncode(Compress(f)). The coefficients need not be reduced.
template <RingLanes L, unsigned D>
[[gnu::noinline]] void encode_compressed(uint8_t* bytes, const Elements<L>& f) {
  for (size_t i = 0; i < f.size(); ++i) pack<L, D>(bytes + i * packed_size<L, D>, compress<L, D>(canonical<L>(f[i])));
}

// The modulus check of section 7.2: whether every 12 bits of these bytes are below q.
template <RingLanes L>
[[gnu::noinline]] Mask<ScalarLanes> is_reduced(const uint8_t* bytes, size_t size) {
  typename L::Coefficients signs{};
  for (size_t at = 0; at < size; at += packed_size<L, 12>) signs |= L::repeat(q - 1) - unpack<L, 12>(bytes + at);
  return Mask<ScalarLanes>::is_zero(L::below(signs, 0x8000) ^ ((uint64_t{1} << L::width) - 1));
}

// Counts the zeros among the 12-bit coefficients of an encoded polynomial.
template <RingLanes L>
uint64_t count_zeros(const uint8_t* bytes) {
  typename L::Coefficients counts{};
  for (const auto& coefficients : decode<L>(bytes)) counts -= negative<L>(coefficients - L::repeat(1));
  uint64_t total = 0;
  for (size_t lane = 0; lane < L::width; ++lane) total += static_cast<uint64_t>(counts[lane]);
  return total;
}

}  // namespace ellig::mlkem
