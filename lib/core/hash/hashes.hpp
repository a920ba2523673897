// Runs the hash that a Hash value names on a batch of messages.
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

// A Twin would not help here: a hash already has enough independent instructions, and two states would not fit in the
// registers.
template <Lanes L>
requires TwinLanes<L>
void hash_each(Hash hash, Parts parts, ColumnOut digests) { hash_each<typename L::OneVector>(hash, parts, digests); }

}  // namespace ellig
