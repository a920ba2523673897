// What an observer can count in strings that may hold ML-KEM's polynomials, plain or hidden.
#pragma once

#include <string>

#include "ellig/engine.hpp"

namespace ellig::audit {

inline constexpr unsigned q = 3329;

// The bytes of a polynomial, in a plain key and in any hidden string. Shorter strings get none of these tests.
inline constexpr size_t polynomial_bytes = 384;

// A count that needs only the bytes of a string, and works wherever the polynomials begin. In random strings it is
// binomial, or smaller than that.
struct LatticeCount {
  std::string_view fault;  // its id in the catalogue
  std::string what;
  unsigned trials;  // in each string
  double chance;
  double faulty_chance;
};

// What is counted in strings of this size, and the counts in one string, in the same order.
std::vector<LatticeCount> lattice_counts(size_t size);
std::vector<unsigned> count_in_bytes(ByteView string);

// The two places where a key's ρ may be: at the end, and after the polynomials or else at the start.
std::array<ByteView, 2> possible_seeds(ByteView string);

// Decodes a hidden ciphertext of `kem` in both byte orders, and adds its coefficients to the histograms in `digits`.
// `engine` is that of the ML-KEM in it.
void count_digits(ByteView string, const Kem& kem, Engine& engine, std::vector<uint64_t>& digits);

// How often each number below q was a coefficient of one part of the ciphertexts, u or v, in one byte order.
struct Histogram {
  std::string name;
  unsigned d;           // the bits that compression keeps
  unsigned per_string;  // coefficients
  std::span<const uint64_t> seen;
};

// Those of u come first.
std::vector<Histogram> histograms_of(std::span<const uint64_t> digits, const Kem& kem);

// Where x stands among the preimages of its compressed value. The likelier values have one more than the others, so an
// encoder that draws from too short a range misses an end of theirs.
bool is_decompressed(unsigned x, unsigned d);
bool is_first_of_likelier(unsigned x, unsigned d);
bool is_last_of_likelier(unsigned x, unsigned d);

}  // namespace ellig::audit
