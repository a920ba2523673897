// The two suites of BN254. Each has its keys in one of the pairing's groups, and its signatures in the other.
#pragma once

#include "core/scheme/audit_plans.hpp"
#include "ellig/suite.hpp"

namespace ellig::bn254 {

inline constexpr std::array hashes{Hash::sha256, Hash::keccak256};

inline constexpr double p_share = 0.18903055481604847;  // p/2^256
inline constexpr double excess = 1 / p_share - 5;       // (2^256 mod p)/p

// On average, of 128 points, 14 have one preimage, 44 have two, 2 have three and 5 have four.
inline constexpr TraitTest any_preimage =
    trait_tests::any_preimage("f(t2) with few preimages", 0, 51.0 / 64, 58.0 / 65);

// Detects a generator that writes each field element in its own 32 bytes, as t + jp. In random bytes, a residue below
// 2^256 mod p occurs in six ways and any other in five, so low residues are more common. In that generator's output,
// the residues are uniform, however j is chosen.
constexpr TraitTest separate_elements(unsigned parts) {
  return {
      "separate-elements", {{{Trait::low_residues, "low residues modulo p"}}}, 0, parts, 6 * excess * p_share, excess,
      Side::too_few};
}

inline constexpr std::array g1_tests{any_preimage, trait_tests::fixed_parity, separate_elements(2)};
inline constexpr std::array g2_tests{
    TraitTest{"no-low-order-point", {{{Trait::in_subgroup, "Q in the subgroup"}}}, 0, 1, 0x1p-253, 1, Side::too_many},
    any_preimage, trait_tests::fixed_parity, separate_elements(4)};

constexpr SignatureScheme bls(size_t size) {
  return {.name = "BLS",
          .size = size,
          .hidden_size = size,
          .default_prehash = Prehash::no,
          .prehash = Hash::sha256,
          .hashes_to_curve = true};
}

inline constexpr std::array suites{
    Suite{.name = "bn254-g1",
          .keys = {.standard = 64, .coordinates = 64},
          .hidden = {.encoded = 64},
          .signature = bls(128),
          .hashing = HashToCurve{hashes},
          .exchange = Exchange{.shared_size = 32},
          .key_files = {.algorithm = own_identifier<3>},
          .audit = {.plain_chance = p_share / 2, .tests = g1_tests}},
    Suite{.name = "bn254-g2",
          .keys = {.standard = 128},
          .hidden = {.encoded = 128},
          .signature = bls(64),
          .hashing = HashToCurve{hashes},
          .exchange = Exchange{.shared_size = 64},
          .key_files = {.algorithm = own_identifier<4>},
          .audit = {.plain_size = 64, .plain_chance = p_share * p_share / 2, .tests = g2_tests}},
};

}  // namespace ellig::bn254
