#include "lib/answers/internals.hpp"

#include "backend/portable/lanes.hpp"
#include "core/curves/bn254/pairing.hpp"
#include "core/curves/secp256k1/curve.hpp"
#include "core/map/swift.hpp"

namespace ellig::test {
namespace {

using L = portable::PrimeLanes;

template <class F>
F element(ByteView bytes, size_t index = 0) {
  return F::from_words(load_natural<4, std::endian::big>(&bytes[32 * index]));
}

}  // namespace

std::array<std::optional<Bytes32>, 8> swift_preimages(ByteView u, ByteView x) {
  using C = secp256k1::Curve<L>;
  const auto found = Swift<C>::preimages(
      8, [&](size_t) { return element<C::F>(x); }, [&](size_t) { return element<C::F>(u); },
      [](size_t slot) { return uint64_t{slot}; });
  std::array<std::optional<Bytes32>, 8> slots;
  for (size_t slot = 0; slot < slots.size(); ++slot) {
    if (found[slot].exists.bit() == 0) continue;
    store_natural(slots[slot].emplace().data(), to_words(found[slot].value));
    std::ranges::reverse(*slots[slot]);
  }
  return slots;
}

// No published case has the identity in it.
bool pairing_product_is_one(ByteView pairs) {
  using Pairing = bn254::Pairing<L>;
  auto product = Pairing::Value::one();
  for (; !pairs.empty(); pairs = pairs.subspan(6 * 32)) {
    const auto number = [&](size_t index) { return element<bn254::G1<L>::F>(pairs, index); };
    const Pairing::Pair pair{{number(0), number(1)}, {{number(3), number(2)}, {number(5), number(4)}}};
    product = product * Pairing::miller_loop(std::array{pair});
  }
  return equals_one(Pairing::final_exponentiation(product)).bit() == 1;
}

}  // namespace ellig::test
