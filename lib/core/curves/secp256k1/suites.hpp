// The suite of secp256k1, the curve of Bitcoin.
#pragma once

#include "core/scheme/audit_plans.hpp"
#include "ellig/suite.hpp"

namespace ellig::secp256k1 {

// Each of the two families of preimages (see map/swift.hpp) is full one time in four.
inline constexpr std::array audit_tests{trait_tests::any_preimage("(u, x) with four t", 0, 3.0 / 4, 6.0 / 7),
                                        trait_tests::coin("fixed-parity", {Trait::odd_second, "odd t"})};

inline constexpr std::array suites{Suite{
    .name = "secp256k1",
    .keys = {.standard = 33, .uncompressed = 65, .x_only = 32, .coordinates = 64},
    .hidden = {.encoded = 64},
    .signature =
        SignatureScheme{
            .name = "BIP 340", .size = 64, .hidden_size = 96, .default_prehash = Prehash::no, .prehash = Hash::sha256},
    .hashing = HashToCurve{},
    .exchange = Exchange{},
    .key_files = {.named_curve = {"\x2b\x81\x04\x00\x0a", 5}},  // 1.3.132.0.10
    .sealing = {.sign_bytes = 1},
    .audit = {.plain_chance = 0.5, .tests = audit_tests},
}};

}  // namespace ellig::secp256k1
