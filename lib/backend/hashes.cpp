// The hashes over one back end's lanes. The build names those, and the table.
#include ELLIG_BACKEND_HEADER

#include "core/hash/hashes.hpp"

extern "C" constinit const ellig::HashFunction ELLIG_TABLE = ellig::hash_each<ellig::ELLIG_LANES>;
