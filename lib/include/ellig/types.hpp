// The vocabulary of the library: bytes, curves, the verdict on a record, and errors.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <stdexcept>
#include <string_view>

namespace ellig {

using Bytes32 = std::array<uint8_t, 32>;
using Bytes64 = std::array<uint8_t, 64>;
using ByteView = std::span<const uint8_t>;

inline ByteView bytes_of(std::string_view text) { return {reinterpret_cast<const uint8_t*>(text.data()), text.size()}; }

// Views bytes as records of N bytes back to back, and the reverse.
template <size_t N>
std::span<const std::array<uint8_t, N>> as_records(ByteView bytes) {
  return {reinterpret_cast<const std::array<uint8_t, N>*>(bytes.data()), bytes.size() / N};
}
template <size_t N>
std::span<std::array<uint8_t, N>> as_writable_records(std::span<uint8_t> bytes) {
  return {reinterpret_cast<std::array<uint8_t, N>*>(bytes.data()), bytes.size() / N};
}
template <class Records>
ByteView flatten(const Records& records) {
  return {reinterpret_cast<const uint8_t*>(records.data()), records.size() * sizeof(*records.data())};
}
template <class Records>
std::span<uint8_t> flatten_writable(Records&& records) {
  return {reinterpret_cast<uint8_t*>(records.data()), records.size() * sizeof(*records.data())};
}

enum class Curve : uint8_t { curve25519, ed25519, curve1174, gls254 };

inline constexpr std::array all_curves{Curve::curve25519, Curve::ed25519, Curve::curve1174, Curve::gls254};

constexpr std::string_view name(Curve curve) {
  constexpr std::array<std::string_view, all_curves.size()> names{"curve25519", "ed25519", "curve1174", "gls254"};
  return names.at(static_cast<size_t>(curve));
}

// Whether the curve is one of the two spellings of the group of RFC 7748.
constexpr bool is_25519(Curve curve) { return curve == Curve::curve25519 || curve == Curve::ed25519; }

constexpr unsigned cofactor(Curve curve) {
  if (is_25519(curve)) return 8;
  return curve == Curve::curve1174 ? 4 : 2;
}

// The bits of a 32-byte representative that carry no information: random when written, ignored when read.
constexpr Bytes32 padding_bits(Curve curve) {
  Bytes32 mask{};
  if (curve == Curve::gls254) {
    mask[15] = mask[31] = 0x80;
  } else {
    mask[31] = curve == Curve::curve1174 ? 0xfc : 0xc0;
  }
  return mask;
}

// The size of the hidden key that keygen makes.
constexpr size_t fresh_hidden_key_size(Curve curve) { return curve == Curve::gls254 ? 64 : 32; }

constexpr size_t signature_size(Curve curve) { return is_25519(curve) ? 64 : 48; }
constexpr size_t hidden_signature_size(Curve curve) { return is_25519(curve) ? 96 : 48; }

// An affine point of a prime curve, as two little-endian integers: (u, v) on curve25519, otherwise (x, y).
struct Coordinates {
  Bytes32 x, y;
};

// The verdict on one record. Unless it is `ok`, the record's output is meaningless.
enum class Status : uint8_t {
  ok,
  not_canonical,     // a coordinate is not reduced, or a spare bit is set
  not_on_curve,      //
  identity,          //
  low_order,         // also a key exchange whose result is all zeros
  mixed_order,       // on the curve, outside the prime-order subgroup
  no_bare_encoding,  // the point is not in the image of the map
  bad_secret,        // a scalar outside [1, ℓ)
  bad_signature,
};

// The caller's input cannot be used. The text is fit to show to a user, and never quotes a secret.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The system, or a library beneath this one, failed.
class SystemError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace ellig
