// ML-KEM's two larger parameter sets, and X-Wing.
#pragma once

#include "core/mlkem/parameters.hpp"
#include "ellig/suite.hpp"

namespace ellig::mlkem {

inline constexpr std::array<std::string_view, 1> aliases_768{"ml-kem-768"};
inline constexpr std::array<std::string_view, 1> aliases_1024{"ml-kem-1024"};
inline constexpr std::array<std::string_view, 2> xwing_aliases{"x-wing", "mlkem768x25519"};

template <class P>
constexpr Suite lattice(std::string_view name, std::span<const std::string_view> aliases, std::string_view algorithm) {
  return {.name = name,
          .aliases = aliases,
          .secret_size = P::secret_size,
          .keys = {.standard = P::key_size},
          .hidden = {.encoded = P::key_size},
          .kem = Kem{.ciphertext_size = P::ciphertext_size,
                     .hidden_ciphertext_size = P::hidden_ciphertext_size,
                     .expansion_size = P::dk_size,
                     .k = P::k,
                     .du = P::du,
                     .dv = P::dv},
          .largest_batch = 64,
          .key_files = {.algorithm = algorithm},
          .audit = {.plain_size = polynomial_size, .plain_chance = 8.9e-24}};  // (q / 2^12)^256
}

constexpr Suite xwing() {
  constexpr size_t point = 32;
  constexpr size_t hidden_point = 64;
  // 1.3.6.1.4.1.62253.25722
  Suite suite = lattice<MlKem768>("xwing", xwing_aliases, "\x2b\x06\x01\x04\x01\x83\xe6\x2d\x81\xc8\x7a");
  suite.secret_size = 32;
  suite.keys.standard += point;
  suite.hidden = {.encoded = suite.hidden.encoded + hidden_point};
  suite.kem->ciphertext_size += point;
  suite.kem->hidden_ciphertext_size += hidden_point;
  suite.kem->capsule_size += point;
  suite.kem->expansion_size = 0;
  suite.kem->hybrid = std::optional(Hybrid{.lattice = "mlkem768", .curve = "curve25519"});
  suite.largest_batch = 96;  // the curve is faster in batches above 64, but its stack takes memory too
  return suite;
}

inline constexpr std::array suites{
    lattice<MlKem768>("mlkem768", aliases_768, "\x60\x86\x48\x01\x65\x03\x04\x04\x02"),     // 2.16.840.1.101.3.4.4.2
    lattice<MlKem1024>("mlkem1024", aliases_1024, "\x60\x86\x48\x01\x65\x03\x04\x04\x03"),  // and .3
    xwing()};

}  // namespace ellig::mlkem
