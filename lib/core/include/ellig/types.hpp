// The basic types of the library: bytes, the status of a record, and the options of operations.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace ellig {

using Bytes32 = std::array<uint8_t, 32>;
using Bytes64 = std::array<uint8_t, 64>;
using ByteView = std::span<const uint8_t>;

inline ByteView bytes_of(std::string_view text) { return {reinterpret_cast<const uint8_t*>(text.data()), text.size()}; }

// The outcome for one record. Unless it is `ok`, the bytes of that record's result are meaningless.
enum class Status : uint8_t {
  ok,
  not_canonical,     // a coordinate is not reduced, or a spare bit is set
  not_on_curve,      //
  identity,          //
  low_order,         // also a key exchange whose result is all zeros
  mixed_order,       // on the curve, outside the prime-order subgroup
  no_bare_encoding,  // the point is not in the image of the map
  bad_secret,        // a scalar outside [1, ℓ)
  bad_signature,     // it does not verify, or it would not come back from its hidden form
  bad_prefix,        // the first byte of a SEC 1 point is wrong
  not_hidden,        // a plain public key was given as a hidden key
  bad_modulus,       // an ML-KEM key has a coefficient of q or more, as any random string has
  not_ciphertext,    // a public key was given as a ciphertext
  too_many_zeros,    // an ML-KEM key that no honest generator makes, and that anyone may be able to open
};

// The ways to write a point as bytes. Every suite has the first.
enum class Encoding : uint8_t {
  standard,
  uncompressed,  // the curve's own long form
  x_only,        // BIP 340's, which is read as the point with the even y
  coordinates,   // two little-endian integers of 32 bytes
};

enum class Hash : uint8_t { sha256, sha512, blake2s, keccak256 };

constexpr size_t digest_size(Hash hash) { return hash == Hash::sha512 ? 64 : 32; }

// A batch of messages. If `digested`, each item is the result of the matching MessageDigest, not the message.
struct Messages {
  std::span<const ByteView> items;
  bool digested = false;
};

// How a message is hashed to a curve. An empty member means the suite's default.
struct Hashing {
  std::optional<std::string_view> tag = {};  // the domain separation tag, never empty
  std::optional<Hash> hash = {};
};

enum class Prehash : bool { no, yes };

struct Signing {
  Prehash prehash;
  Hashing hashing = {};  // for a scheme that hashes to a curve
};

}  // namespace ellig
