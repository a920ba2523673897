// A Suite is all that the rest of the program knows of a curve. Each curve's folder describes its own.
#pragma once

#include "ellig/traits.hpp"
#include "ellig/types.hpp"

namespace ellig {

struct Kernel;

// A secret key has 32 bytes on every curve.
inline constexpr size_t secret_key_size = 32;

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
  size_t encoded;                     // what `encode` writes, for any key
  std::optional<size_t> single = {};  // one representative alone, which `decode` reads too
  size_t fresh = encoded;             // what `keygen` writes unless it is asked for `encoded`

  [[nodiscard]] constexpr bool allow(size_t size) const { return size == encoded || size == single; }
};

// The map without the projection: between representatives of `hidden.single` bytes, and any points of the curve.
struct BareMap {
  PointSizes points;
  bool hides_uniform_points;  // otherwise its inverse never looks random, whatever it is given
};

struct BareExchange {
  size_t shared_size;
  bool takes_any_point;  // of the bare map, in the place of a public key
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

  PointSizes keys;
  HiddenSizes hidden;
  size_t shared_size = 32;
  SignatureScheme signature;
  std::span<const Hash> hashes = {};  // that a Hashing may choose from, the default first

  std::optional<BareMap> bare_map = {};
  std::optional<BareExchange> bare_exchange = {};

  // The suite of the same group that its keys are converted to, for sealing and for that suite's key formats.
  std::optional<std::string_view> converts_to = {};

  KeyFileNames key_files;
  Sealing sealing = {};
  AuditPlan audit;

  // Under --keep-going, whether an SSH or PEM key sets the run's curve. Scripts rely on the others being passed over.
  bool leads_mixed_lists = false;

  std::span<const Kernel> kernels = {};  // best first; the build fills this in
};

}  // namespace ellig
