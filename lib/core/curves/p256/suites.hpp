// The suite of P-256, the usual curve of TLS certificates and of ECDSA keys in SSH.
#pragma once

#include "core/scheme/audit_plans.hpp"
#include "ellig/suite.hpp"

namespace ellig::p256 {

inline constexpr std::array<std::string_view, 3> aliases{"p-256", "prime256v1", "secp256r1"};

// One point in four has two preimages, and one in eight has four.
inline constexpr std::array audit_tests{trait_tests::any_preimage("f(t2) with two preimages", 0, 1.0 / 2, 2.0 / 3),
                                        trait_tests::fixed_parity};

inline constexpr std::array suites{Suite{
    .name = "p256",
    .aliases = aliases,
    .keys = {.standard = 33, .uncompressed = 65, .coordinates = 64},
    .hidden = {.encoded = 64},
    .signature = SignatureScheme{.name = "ECDSA",
                                 .size = 64,
                                 .hidden_size = 96,
                                 .default_prehash = Prehash::yes,
                                 .prehash = Hash::sha256,
                                 .needs_prehash = true,
                                 .has_der = true},
    .hashing = HashToCurve{},
    .exchange = Exchange{},
    .key_files = {.named_curve = "\x2a\x86\x48\xce\x3d\x03\x01\x07",  // 1.2.840.10045.3.1.7
                  .ssh_type = "ecdsa-sha2-nistp256",
                  .ssh_curve = "nistp256"},
    .sealing = {.sign_bytes = 1},
    .audit = {.plain_chance = 0.5 - 0x1p-33, .tests = audit_tests},
}};

}  // namespace ellig::p256
