// Every hash, by its name.
#pragma once

#include "core/hash/blake2s.hpp"
#include "core/hash/keccak.hpp"
#include "core/hash/sha2.hpp"

namespace ellig {

template <Lanes L>
requires(!TwinLanes<L>) void hash_each(Hash hash, Parts parts, ColumnOut digests) {
  switch (hash) {
    case Hash::sha256: return hash_in_lanes<Sha256, typename L::HalfWords, L>(parts, digests);
    case Hash::sha512: return hash_in_lanes<Sha512, typename L::Word, L>(parts, digests);
    case Hash::blake2s: return hash_in_lanes<Blake2s, typename L::HalfWords, L>(parts, digests);
    case Hash::keccak256: return hash_in_lanes<Keccak256, typename L::Word, L>(parts, digests);
  }
}

// A hash has work enough in single vectors, and no registers for twins.
template <Lanes L>
requires TwinLanes<L>
void hash_each(Hash hash, Parts parts, ColumnOut digests) { hash_each<typename L::OneVector>(hash, parts, digests); }

}  // namespace ellig
