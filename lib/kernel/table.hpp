// What a kernel exports: tables of pure functions on columns of records. Randomness comes in as an argument, so every
// kernel gives the same bytes for the same call.
#pragma once

#include <string_view>

#include "hash/parts.hpp"
#include "scheme/records.hpp"

namespace ellig {

// One group's operations. All columns of a call have the same count, from 1 to `batch`. Statuses start as `ok`, and
// keep the first fault found. `random` is one byte for each record. What a group lacks is null.
struct GroupKernel {
  size_t batch;
  size_t stack_bytes;  // at least as much as a call on secrets uses

  // Reads public keys, to find their faults; and rewrites any points in another spelling.
  void (*check_keys)(PointsIn keys, Output statuses);
  void (*respell)(PointsIn points, PointsOut out, Output statuses);

  // One attempt at a new key: P = scalar·G, and the preimage of ±P + T, or `no_bare_encoding`.
  void (*try_keys)(Input scalars, Input random, PointsOut keys, Output hidden, Output statuses);

  // Elligator Squared. First each key P is given a target ±P + T, in 64 bytes. Then each attempt looks for a second
  // half with f(first) + f(second) = target, and fails with `no_bare_encoding`.
  void (*choose_targets)(PointsIn keys, Input random, Output targets, Output statuses);
  void (*try_halves)(Input targets, Input firsts, Input random, Output seconds, Output statuses);

  // Representatives are written with zero padding. Hidden keys have 32 or 64 bytes.
  void (*encode_bare)(PointsIn points, Input random, Output hidden, Output statuses);
  void (*decode)(Input hidden, PointsOut keys);
  void (*decode_bare)(Input hidden, PointsOut points);
  void (*inspect)(Input hidden, PointsOut keys, Output traits);

  // From the output of the hash: 96 bytes, or 64 on GLS254.
  void (*hash_to_curve)(Input uniform, PointsOut points);

  // Scalars are reduced, or on Curve25519 below 2^255.
  void (*multiply_base)(Input scalars, PointsOut points);

  // secret·peer, for peers that are public keys. On Curve25519 it is X25519, which takes any u.
  void (*multiply_peers)(PointsIn peers, const Uint256* secret, PointsOut shared, Output statuses);

  // On Curve25519: whether commitment = response·G − challenge·signer, and else `bad_signature`.
  void (*check_commitments)(Input commitments, Input responses, Input challenges, PointsIn signers, Output statuses);

  // On the other curves: response·G − challenge·signer, where a challenge is a short signature's 16 bytes.
  void (*commitments)(Input responses, Input challenges, PointsIn signers, PointsOut out, Output statuses);

  // That point on any curve, for one signer, from a table of `comb_words` words. Here a challenge is a whole scalar.
  size_t comb_words;
  void (*build_comb)(PointsIn signer, uint64_t* comb, Output status);
  void (*commitments_by_comb)(Input responses, Input challenges, const uint64_t* comb, PointsOut out, Output statuses);
};

// Any number of messages.
using HashFunction = void (*)(Parts parts, Output digests);

struct PrimeKernel {
  std::string_view name;
  GroupKernel curve25519, curve1174;
  HashFunction sha512, blake2s;
};

struct BinaryKernel {
  std::string_view name;
  GroupKernel gls254;
};

// The tables that run together on one CPU. A lone record would leave most lanes idle, so it has tables of its own.
struct Kernel {
  const PrimeKernel *prime, *lone_prime;
  const BinaryKernel *binary, *lone_binary;
};

}  // namespace ellig
