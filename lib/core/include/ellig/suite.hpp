// A Suite is all that the rest of the program knows of a curve. Each curve's folder describes its own.
#pragma once

#include "ellig/traits.hpp"
#include "ellig/types.hpp"

namespace ellig {

struct Kernel;

// The size in bytes of a point in each Encoding. A member is empty if the curve lacks that encoding.
struct PointSizes {
  size_t standard;
  std::optional<size_t> uncompressed = {};
  std::optional<size_t> x_only = {};
  std::optional<size_t> coordinates = {};

  constexpr std::optional<size_t> operator[](Encoding encoding) const {
    return std::array{std::optional(standard), uncompressed, x_only, coordinates}[static_cast<size_t>(encoding)];
  }
};

// The sizes in bytes of a hidden key.
struct HiddenSizes {
  size_t encoded;                             // what `encode` writes, for any key
  std::optional<size_t> representative = {};  // a single input of the map, which only some keys have
  size_t generated = encoded;                 // what `keygen` writes unless it is asked for `encoded`

  [[nodiscard]] constexpr bool allow(size_t size) const { return size == encoded || size == representative; }
};

// The Elligator map on its own, without the projection onto the prime-order subgroup. It goes between single
// representatives and arbitrary points of the curve.
struct BareMap {
  PointSizes points;
  bool hides_uniform_points;  // whether uniform points give uniform strings; if not, no input does
};

struct BareExchange {
  size_t shared_size;
  bool takes_any_point;  // whether the peer may be any point of the bare map, not only a valid public key
};

struct Exchange {
  size_t shared_size = 32;
  std::optional<BareExchange> bare = {};
};

struct HashToCurve {
  std::span<const Hash> hashes = {};  // the choices for a Hashing, the default first; empty if there are none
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
  bool hashes_to_curve = false;      // if so, signing takes a Hashing
  bool has_der = false;              // the two halves of a signature are the integers of an ECDSA-Sig-Value
  bool accepts_mixed_order = false;  // whether a signature can verify under a key of mixed order
};

// How other programs' key files name the curve. A member is empty if the curve has no such name.
struct KeyFileNames {
  std::string_view algorithm = {};    // the contents of the OID in an RFC 8410 key file
  std::string_view named_curve = {};  // or those of the OID in an RFC 5480 and RFC 5915 one
  std::string_view ssh_type = {};     // "ssh-ed25519"
  std::string_view ssh_curve = {};    // "nistp256": the key is laid out as in RFC 5656
  bool is_x25519 = false;             // the curve of age and WireGuard
};

// The OID 2.25.302935663161481899952557201388766180724.Arc, for a curve that has no standard one.
template <char Arc>
inline constexpr std::array own_identifier_bytes{'\x69', '\x83', '\xc7', '\xe7', '\xa4', '\xd5', '\xee',
                                                 '\x9d', '\xc2', '\x88', '\xbb', '\x8e', '\xc6', '\xcf',
                                                 '\xd0', '\xc6', '\xf4', '\x8c', '\xea', '\x74', Arc};
template <char Arc>
inline constexpr std::string_view own_identifier{own_identifier_bytes<Arc>.data(), own_identifier_bytes<Arc>.size()};

struct Sealing {
  bool has_version_1 = false;
  // The leading bytes of a key that hold only its sign. The salt leaves them out, since a sender may not know the sign.
  size_t sign_bytes = 0;
};

struct Suite {
  std::string_view name;
  std::span<const std::string_view> aliases = {};

  size_t secret_size = 32;  // in bytes; 32 in every suite that signs or exchanges keys
  PointSizes keys;
  HiddenSizes hidden;

  // Each of these is present exactly when the member of the same name is present in every kernel's Operations.
  std::optional<SignatureScheme> signature = {};
  std::optional<HashToCurve> hashing = {};
  std::optional<Exchange> exchange = {};
  std::optional<BareMap> bare_map = {};
  std::optional<Kem> kem = {};

  // A limit for suites with long records: batches of this size reach full speed, and larger ones only take more memory.
  size_t largest_batch = SIZE_MAX;

  // The suite of the same group that its keys are converted to, for sealing and for that suite's key formats.
  std::optional<std::string_view> converts_to = {};

  KeyFileNames key_files;
  Sealing sealing = {};
  AuditPlan audit;

  std::span<const Kernel> kernels = {};  // best first; the build fills this in
};

}  // namespace ellig
