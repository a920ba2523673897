// Compiles the hashes for one back end. The build defines the macros that name the back end and the exported symbol.
#include ELLIG_BACKEND_HEADER

#include "core/hash/hashes.hpp"

extern "C" constinit const ellig::HashFunction ELLIG_TABLE = ellig::hash_each<ellig::ELLIG_LANES>;
