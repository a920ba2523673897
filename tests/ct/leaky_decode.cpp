// Curve25519's decoding once more, for the build to compile with a leak planted in it.
#include ELLIG_BACKEND_HEADER

#include "core/curves/curve25519/operations.hpp"

extern "C" constinit const auto ELLIG_TABLE = ellig::curve25519::operations<ellig::ELLIG_LANES>()[0].decode;
