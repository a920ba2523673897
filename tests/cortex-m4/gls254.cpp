// GLS254 on a microcontroller. The table is a constant, so only the operations named here are compiled.
#include "backend/portable/lanes.hpp"
#include "core/curves/gls254/operations.hpp"
#include "core/hash/blake2s.hpp"
#include "device.hpp"

namespace ellig::example {
namespace {

constexpr Operations curve = gls254::operations<portable::SmallBinaryLanes>()[0];

void keygen(const Arguments& a) {
  curve.keygen(a.device, a.out.field(0, 32), a.out.field(32, 32), a.out.field(64, 64), a.status);
}

void pubkey(const Arguments& a) {
  curve.check_secrets(repeated(a.secret, 1), a.status);
  curve.pubkey(a.device, repeated(a.secret, 1), a.out);
}

void decode(const Arguments& a) { curve.decode(a.device, a.key, a.out); }

void check(const Arguments& a) { curve.check_keys(a.device, a.key, a.status); }

void derive_bare(const Arguments& a) {
  constexpr auto derive = curve.exchange->derive_bare;
  derive(a.device, repeated(a.secret, 1), {a.key, Encoding::uncompressed}, a.out, a.status);
}

void hash(const Arguments& a) {
  Bytes64 digests;
  constexpr Operations::HashToCurve hashing = *curve.hashing;
  const Framing framing = hashing.framing(a.device, {});
  framing.digest(a.device, a.message, one_record(digests));
  hashing.hash_to_curve(a.device, framing, one_record(digests), a.out);
}

constexpr Operations::Signatures signature = *curve.signature;

void sign(const Arguments& a) { signature.sign(a.device, a.secret, {Prehash::no}, a.message, a.out); }

void verify(const Arguments& a) { signature.verify(a.device, a.key, {Prehash::no}, a.message, a.signature, a.status); }

constexpr std::array<Call, 8> all{
    Call{"keygen", keygen}, Call{"pubkey", pubkey}, Call{"decode", decode},           Call{"check", check},
    Call{"hash", hash},     Call{"sign", sign},     Call{"derive_bare", derive_bare}, Call{"verify", verify}};

}  // namespace

constinit const std::span<const Call> calls = all;

void Device::hash(Hash hash, std::initializer_list<Part> parts, const ColumnOut& digests) {
  if (hash != Hash::blake2s) __builtin_trap();
  hash_in_lanes<Blake2s, uint32_t>(parts, digests);
}

}  // namespace ellig::example
