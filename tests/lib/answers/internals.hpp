// Steps within the library that have published vectors, but no place in its interface. They run on portable lanes.
#pragma once

#include "ellig/types.hpp"

namespace ellig::test {

// The t in each of BIP 324's slots.
std::array<std::optional<Bytes32>, 8> swift_preimages(ByteView u, ByteView x);

// The check of EIP-197, on its input.
bool pairing_product_is_one(ByteView pairs);

}  // namespace ellig::test
