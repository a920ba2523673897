// What the samplers of the Weierstrass curves draw, recovered from their strings. The audit cannot see these.
#include <cmath>
#include <set>

#include "backend/portable/lanes.hpp"
#include "core/curves/bn254/curve.hpp"
#include "core/curves/p256/curve.hpp"
#include "core/curves/secp256k1/curve.hpp"
#include "core/map/svdw.hpp"
#include "core/map/swift.hpp"
#include "core/map/swu.hpp"
#include "core/scheme/weierstrass_hiding.hpp"
#include "support/catch.hpp"
#include "support/kernels.hpp"
#include "support/records.hpp"

namespace ellig::test {
namespace {

using L = portable::PrimeLanes;
constexpr size_t slots = 4;

template <class C, class Map>
using Hiding = WeierstrassHiding<WeierstrassCodec<C, PairForm<C>>, Map>;

ColumnIn column_of(ByteView string) { return {string.data(), 1, string.size(), string.size()}; }

// What each slot held in the attempt that made a string.
enum class Slot : uint8_t { empty, full, taken };
using Attempt = std::array<Slot, slots>;

template <class F>
Attempt attempt_of(const Batch<Root<F>, L>& preimages, const F& taken) {
  Attempt attempt{};
  for (size_t slot = 0; slot < slots; ++slot) {
    if (preimages[slot].exists.bit() == 0) continue;
    attempt[slot] = is_zero(square(preimages[slot].value) - square(taken)).bit() == 1 ? Slot::taken : Slot::full;
  }
  return attempt;
}

template <class C, class Map>
Attempt squared_attempt(ByteView string) {
  using F = typename C::F;
  const typename Hiding<C, Map>::Parts parts(column_of(string));
  const F second = from_coefficients<F>(
      [&](size_t k) { return BaseOf<F>::from_words(load<L>(parts.seconds().field(32 * k, 32), 0)); });
  const auto images = Map::images(slots, [&](size_t) { return second; });
  return attempt_of(Map::preimages(images, [](size_t slot) { return uint64_t{slot}; }), second);
}

// BIP 324's other four slots hold the negatives of these, and the key's y decides between them.
Attempt swift_attempt(ByteView string) {
  using C = secp256k1::Curve<L>;
  const auto half = [&](size_t at) {
    return [=](size_t) { return C::F::from_words(load_natural<4, std::endian::big>(&string[at])); };
  };
  const C::F x = Swift<C>::abscissas(1, half(0), half(32))[0];
  return attempt_of(Swift<C>::preimages(
                        slots, [&](size_t) { return x; }, half(0), [](size_t slot) { return uint64_t{slot}; }),
                    half(32)(0));
}

void check_slots_are_even(const char* curve, Attempt (*recover)(ByteView)) {
  constexpr size_t count = 400;
  for (const TestKernel& kernel : test_kernels(suite_of(curve))) {
    CAPTURE(curve, kernel.name);
    const HiddenKeys hidden = kernel.engine().keygen(count).hidden;
    std::array<double, slots> excess{}, variance{};
    for (size_t i = 0; i < count; ++i) {
      const Attempt attempt = recover(hidden[i]);
      REQUIRE(std::ranges::count(attempt, Slot::taken) == 1);
      const double chance = 1.0 / static_cast<double>(std::ssize(attempt) - std::ranges::count(attempt, Slot::empty));
      for (size_t slot = 0; slot < slots; ++slot) {
        if (attempt[slot] == Slot::empty) continue;
        excess[slot] += (attempt[slot] == Slot::taken ? 1 : 0) - chance;
        variance[slot] += chance * (1 - chance);
      }
    }
    for (size_t slot = 0; slot < slots; ++slot) CHECK(std::abs(excess[slot]) < 5 * std::sqrt(variance[slot]));
  }
}

TEST_CASE("each preimage is as likely to be written as any other") {
  check_slots_are_even("secp256k1", swift_attempt);
  check_slots_are_even("p256", squared_attempt<p256::Curve<L>, Swu<p256::Curve<L>>>);
  check_slots_are_even("bn254-g1", squared_attempt<bn254::G1<L>, Svdw<bn254::G1<L>>>);
  check_slots_are_even("bn254-g2", squared_attempt<bn254::G2<L>, Svdw<bn254::G2<L>>>);
}

TEST_CASE("on G2 each string has a T of its own") {
  using G2 = Hiding<bn254::G2<L>, Svdw<bn254::G2<L>>>;
  constexpr size_t count = 100;
  for (const TestKernel& kernel : test_kernels(suite_of("bn254-g2"))) {
    Engine engine = kernel.engine();
    const HiddenKeys hidden = engine.encode(repeated<Keys>(engine.keygen(1).keys[0], count));
    std::set<Bytes64> abscissas;
    for (size_t i = 0; i < count; ++i) {
      Bytes64 x{};
      G2::Codec::write_x(one_record<64>(x), G2::bare_points(G2::Parts(column_of(hidden[i]))));
      abscissas.insert(x);
    }
    CHECK(abscissas.size() == count);
  }
}

}  // namespace
}  // namespace ellig::test
