// A Suite is all that the rest of the program knows of a curve. Each curve's folder describes its own.
#pragma once

#include "ellig/traits.hpp"
#include "ellig/types.hpp"

namespace ellig {

struct Kernel;

// In bytes. An encoding that the curve lacks has none.
struct PointSizes {
  size_t standard;
  std::optional<size_t> uncompressed = {};
  std::optional<size_t> x_only = {};
  std::optional<size_t> coordinates = {};

  constexpr std::optional<size_t> operator[](Encoding encoding) const {
    return std::array{std::optional(standard), uncompressed, x_only, coordinates}[static_cast<size_t>(encoding)];
  }
};

// In bytes.
struct HiddenSizes {
  size_t encoded;                             // what `encode` writes, for any key
  std::optional<size_t> representative = {};  // one input of the map alone, which hides only some keys
  size_t generated = encoded;                 // what `keygen` writes unless it is asked for `encoded`

  [[nodiscard]] constexpr bool allow(size_t size) const { return size == encoded || size == representative; }
};

// The map without the projection: between single representatives, and any points of the curve.
struct BareMap {
  PointSizes points;
  bool hides_uniform_points;  // otherwise its inverse never looks random, whatever it is given
};

struct BareExchange {
  size_t shared_size;
  bool takes_any_point;  // of the bare map, in the place of a public key
};

struct Exchange {
  size_t shared_size = 32;
  std::optional<BareExchange> bare = {};
};

struct HashToCurve {
  std::span<const Hash> hashes = {};  // that a Hashing may choose from, the default first; empty if there is no choice
};

// A KEM whose keys and ciphertexts are those of two suites, back to back.
struct Hybrid {
  std::string_view lattice, curve;
};

// ML-KEM, alone or in a hybrid. Sizes are in bytes.
struct Kem {
  size_t ciphertext_size;
  size_t hidden_ciphertext_size;
  size_t capsule_size = hidden_ciphertext_size;  // in a sealed file
  size_t shared_size = 32;
  size_t expansion_size;  // of FIPS 203's decapsulation key, or 0 if key files never hold one

  size_t k;         // the polynomials in a key. A ciphertext has one more.
  unsigned du, dv;  // the bits that a ciphertext keeps of each coefficient: of its first k polynomials, and of its last

  std::optional<Hybrid> hybrid = {};
};

struct SignatureScheme {
  std::string_view name;
  size_t size;
  size_t hidden_size;
  Prehash default_prehash;
  Hash prehash;
  bool needs_prehash = false;
  bool hashes_to_curve = false;      // so it takes a Hashing
  bool has_der = false;              // the two halves of a signature are the integers of an ECDSA-Sig-Value
  bool accepts_mixed_order = false;  // a good signature under such a key verifies
};

// How other programs' key files name the curve. What is empty does not apply.
struct KeyFileNames {
  std::string_view algorithm = {};    // the contents of the OID in an RFC 8410 key file
  std::string_view named_curve = {};  // or those of the OID in an RFC 5480 and RFC 5915 one
  std::string_view ssh_type = {};     // "ssh-ed25519"
  std::string_view ssh_curve = {};    // "nistp256": the key is laid out as in RFC 5656
  bool is_x25519 = false;             // the curve of age and WireGuard
};

// 2.25.302935663161481899952557201388766180724.Arc, for a curve that has no identifier of its own.
template <char Arc>
inline constexpr std::array own_identifier_bytes{'\x69', '\x83', '\xc7', '\xe7', '\xa4', '\xd5', '\xee',
                                                 '\x9d', '\xc2', '\x88', '\xbb', '\x8e', '\xc6', '\xcf',
                                                 '\xd0', '\xc6', '\xf4', '\x8c', '\xea', '\x74', Arc};
template <char Arc>
inline constexpr std::string_view own_identifier{own_identifier_bytes<Arc>.data(), own_identifier_bytes<Arc>.size()};

struct Sealing {
  bool has_version_1 = false;
  size_t sign_bytes = 0;  // that lead a key, and that the salt leaves out because a sender may not know them
};

struct Suite {
  std::string_view name;
  std::span<const std::string_view> aliases = {};

  size_t secret_size = 32;  // in bytes; 32 in every suite that signs or exchanges keys
  PointSizes keys;
  HiddenSizes hidden;

  // Each part is there if and only if the part of the same name is in the Operations of every kernel.
  std::optional<SignatureScheme> signature = {};
  std::optional<HashToCurve> hashing = {};
  std::optional<Exchange> exchange = {};
  std::optional<BareMap> bare_map = {};
  std::optional<Kem> kem = {};

  // Long records are at full speed in batches of this many, and larger ones would only take more memory.
  size_t largest_batch = SIZE_MAX;

  // The suite of the same group that its keys are converted to, for sealing and for that suite's key formats.
  std::optional<std::string_view> converts_to = {};

  KeyFileNames key_files;
  Sealing sealing = {};
  AuditPlan audit;

  std::span<const Kernel> kernels = {};  // best first; the build fills this in
};

}  // namespace ellig
