// The constants of FIPS 203, and the sizes that follow from them.
#pragma once

#include <cstddef>
#include <cstdint>

namespace ellig::mlkem {

inline constexpr size_t n = 256;
inline constexpr int16_t q = 3329;

// The bytes of one polynomial, both in a key and in Kemeleon's hidden form.
inline constexpr size_t polynomial_size = 384;

// A parameter set from table 2. η₁ and η₂ are 2 in both of the sets that are supported.
template <size_t K, unsigned Du, unsigned Dv>
struct Parameters {
  static constexpr size_t k = K;
  static constexpr unsigned du = Du;
  static constexpr unsigned dv = Dv;

  static constexpr size_t secret_size = 64;  // d ‖ z
  static constexpr size_t vector_size = polynomial_size * k;
  static constexpr size_t key_size = vector_size + 32;            // t̂ ‖ ρ
  static constexpr size_t dk_size = vector_size + key_size + 64;  // ŝ ‖ ek ‖ H(ek) ‖ z
  static constexpr size_t ciphertext_size = 32 * (du * k + dv);
  static constexpr size_t hidden_ciphertext_size = polynomial_size * (k + 1);
};

using MlKem768 = Parameters<3, 10, 4>;
using MlKem1024 = Parameters<4, 11, 5>;

}  // namespace ellig::mlkem
