// From secret keys to the scalars and public keys that they stand for. Call these within Workshop::with_secrets.
#pragma once

#include "engine/workshop.hpp"

namespace ellig {

// The scalar that multiplies points: on curve25519 and ed25519 clamped, and so not reduced.
Secret<Uint256> secret_scalar(const Workshop& shop, const Bytes32& secret);

// Remembered from one call to the next, so that a stream of small batches pays for one base multiplication.
const KeyPair& key_pair(Workshop& shop, const Bytes32& secret);

}  // namespace ellig
