// The suites curve25519 and ed25519, which are the Montgomery and the Edwards form of one group.
#pragma once

#include "core/scheme/audit_plans.hpp"
#include "ellig/suite.hpp"

namespace ellig::curve25519 {

inline constexpr std::array<std::string_view, 1> aliases{"x25519"};

inline constexpr std::array audit_tests{
    trait_tests::retried_low_order_point(8),
    trait_tests::stepped_secret,
    trait_tests::stepped_secret_redrawn(8),
    trait_tests::root_as_computed,
    trait_tests::coin("fixed-sign-after", {Trait::odd_point, "Q with odd v"}, 32),
    trait_tests::coin("fixed-sign-before", {Trait::odd_key, "keys with odd v"}),
    trait_tests::favoured_keys(8),
};

constexpr Suite form(std::string_view name, std::string_view scheme, double plain_chance,
                     const KeyFileNames& key_files) {
  constexpr PointSizes points{.standard = 32, .coordinates = 64};
  return {.name = name,
          .keys = points,
          .hidden = {.encoded = 64, .representative = 32, .generated = 32},
          .signature = SignatureScheme{.name = scheme,
                                       .size = 64,
                                       .hidden_size = 96,
                                       .default_prehash = Prehash::no,
                                       .prehash = Hash::sha512,
                                       .accepts_mixed_order = true},
          .hashing = HashToCurve{},
          .exchange = Exchange{},
          .bare_map = BareMap{.points = points, .hides_uniform_points = true},
          .key_files = key_files,
          .sealing = {.has_version_1 = true},
          .audit = {.cosets = 8, .padding_bits = last_byte(0xc0), .plain_chance = plain_chance, .tests = audit_tests}};
}

inline constexpr std::array suites = [] {
  Suite montgomery =
      form("curve25519", "XEdDSA", 1.0 / 32, {.algorithm = "\x2b\x65\x6e", .is_x25519 = true});  // 1.3.101.110
  montgomery.aliases = aliases;
  montgomery.exchange->bare = std::optional(BareExchange{.shared_size = 32, .takes_any_point = true});

  Suite edwards =
      form("ed25519", "Ed25519", 1.0 / 16, {.algorithm = "\x2b\x65\x70", .ssh_type = "ssh-ed25519"});  // 1.3.101.112
  edwards.converts_to = std::optional(montgomery.name);
  return std::array{montgomery, edwards};
}();

}  // namespace ellig::curve25519
