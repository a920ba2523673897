// The suite of Curve1174, the curve of the Elligator paper.
#pragma once

#include "core/scheme/audit_plans.hpp"
#include "core/scheme/short_schnorr_sizes.hpp"

namespace ellig::curve1174 {

inline constexpr std::array audit_tests{
    trait_tests::retried_low_order_point(4), trait_tests::stepped_secret,   trait_tests::stepped_secret_redrawn(4),
    trait_tests::root_as_computed,           trait_tests::favoured_keys(4),
};

inline constexpr PointSizes points{.standard = 32, .coordinates = 64};

inline constexpr std::array suites{Suite{
    .name = "curve1174",
    .keys = points,
    .hidden = {.encoded = 64, .representative = 32, .generated = 32},
    .signature = short_schnorr,
    .hashing = HashToCurve{},
    .exchange = Exchange{},
    .bare_map = BareMap{.points = points, .hides_uniform_points = true},
    .key_files = {.algorithm = own_identifier<1>},
    .sealing = {.has_version_1 = true},
    .audit = {.cosets = 4, .padding_bits = last_byte(0xfc), .plain_chance = 1.0 / 128, .tests = audit_tests},
}};

}  // namespace ellig::curve1174
