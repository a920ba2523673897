// Curve25519 on a microcontroller. The table is a constant, so only the operations named here are compiled.
#include "backend/portable/lanes.hpp"
#include "core/curves/curve25519/operations.hpp"
#include "device.hpp"

namespace ellig::example {
namespace {

constexpr Operations curve = curve25519::operations<portable::SmallPrimeLanes>()[0];

void keygen(const Arguments& a) {
  curve.keygen(a.device, a.out.field(0, 32), a.out.field(32, 32), a.out.field(64, 32), a.status);
}

void pubkey(const Arguments& a) { curve.pubkey(a.device, repeated(a.secret, 1), a.out); }

void decode(const Arguments& a) { curve.decode(a.device, a.key, a.out); }

// X25519
void derive_bare(const Arguments& a) {
  constexpr auto derive = curve.exchange->derive_bare;
  derive(a.device, repeated(a.secret, 1), a.key, a.out, a.status);
}

constexpr std::array<Call, 4> all{Call{"keygen", keygen}, Call{"pubkey", pubkey}, Call{"decode", decode},
                                  Call{"derive_bare", derive_bare}};

}  // namespace

constinit const std::span<const Call> calls = all;

// None of those hashes anything.
void Device::hash(Hash /*hash*/, std::initializer_list<Part> /*parts*/, const ColumnOut& /*digests*/) {
  __builtin_trap();
}

}  // namespace ellig::example
