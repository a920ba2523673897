// The description of short_schnorr.hpp's signatures, for the suites that use them.
#pragma once

#include "ellig/suite.hpp"

namespace ellig {

inline constexpr SignatureScheme short_schnorr{
    .name = "short Schnorr", .size = 48, .hidden_size = 48, .default_prehash = Prehash::yes, .prehash = Hash::blake2s};

}  // namespace ellig
