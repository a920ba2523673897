// Turning points into representatives: the rejection sampling, and the padding.
#pragma once

#include "engine/workshop.hpp"

namespace ellig {

// Fills each representative's padding bits with fresh random ones.
void pad(Workshop& shop, const Output& representatives);

// Elligator Squared: 64 bytes for each public key.
void encode_squared(Workshop& shop, const PointsIn& keys, const Output& hidden, std::span<Status> statuses);

}  // namespace ellig
