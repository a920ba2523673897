// The suite of GLS254, the curve of the paper "Binary Elligator Squared".
#pragma once

#include "core/scheme/audit_plans.hpp"
#include "core/scheme/short_schnorr_sizes.hpp"

namespace ellig::gls254 {

inline constexpr std::array audit_tests{trait_tests::any_preimage("f(t2) with one preimage", 64, 3.0 / 8, 6.0 / 11)};

inline constexpr Bytes32 padding_bits = [] {
  Bytes32 bits = last_byte(0x80);
  bits[15] = 0x80;
  return bits;
}();

inline constexpr std::array suites{Suite{
    .name = "gls254",
    .keys = {.standard = 32, .uncompressed = 64},
    .hidden = {.encoded = 64, .representative = 32},
    .signature = short_schnorr,
    .hashing = HashToCurve{},
    .exchange = Exchange{.bare = BareExchange{.shared_size = 64, .takes_any_point = false}},
    .bare_map = BareMap{.points = {.standard = 64}, .hides_uniform_points = false},
    .key_files = {.algorithm = own_identifier<2>},
    .sealing = {.has_version_1 = true},
    .audit = {.cosets = 2, .padding_bits = padding_bits, .plain_chance = 1.0 / 8, .tests = audit_tests},
}};

}  // namespace ellig::gls254
