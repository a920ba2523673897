// What an observer can count in strings that may hold ML-KEM's polynomials, plain or hidden.
#pragma once

#include <string>

#include "ellig/audit.hpp"

namespace ellig::audit {

// The bytes of a polynomial, in a plain key and in any hidden string. Shorter strings get none of these tests.
inline constexpr size_t polynomial_bytes = 384;

// In random strings, a count is binomial, or smaller than that if only too many are a fault.
struct LatticeCount {
  std::string_view fault;  // its id in the catalogue
  std::string what;
  unsigned trials;  // in each string
  double chance;
  double faulty_chance;
};

// What is counted in strings of this size. The first is of plain keys.
std::vector<LatticeCount> lattice_counts(const Suite& suite, size_t size);

// Appends those that need no digits. They do not depend on where in the string the polynomials begin.
void count_in_bytes(ByteView string, std::vector<unsigned>& counts);

// Appends the others, for a hidden ciphertext of `kem`. `lattice` is an engine of its ML-KEM.
void count_in_digits(ByteView string, const Kem& kem, Engine& lattice, std::vector<unsigned>& counts);

// The two places where a key's ρ may be: at its end, and after its polynomials or else at its start.
std::array<ByteView, 2> possible_seeds(ByteView string);

}  // namespace ellig::audit
