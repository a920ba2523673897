// GLS254's hash-to-curve: section 3.1 of Pornin, "Faster Complete Formulas for the GLS254 Binary Curve".
#pragma once

#include "core/context.hpp"
#include "core/curves/gls254/codec.hpp"

namespace ellig::gls254 {

// The group element for each of `size` 256-bit digests.
template <BinaryLanes L, class Function>
Batch<SlopePoint<L>, L> hash_map(size_t size, const Function& digest_of) {
  using F = Gf254<L>;
  constexpr F z_squared = F::constant({4});
  constexpr auto z_squared_inverse = Gf127<L>::constant(hex("20000000000000002000000000000000"));

  const auto digests = tabulate<L>(size, digest_of);
  const auto c = tabulate<L>(size, [&](size_t i) {
    Words<L> bits = digests[i];
    bits[2] = (bits[2] & ~uint64_t{3}) | 1;  // Tr c = 1 and Tr(c/z) = 0
    return F::from_words(bits);
  });

  // The candidates are m₁ = c, m₂ = c + z² and m₃ = m₁m₂/z². The three values b/m sum to 0, so at least one of them has
  // trace 0. The first such candidate is taken.
  struct Candidate {
    F m, b_over_m;
  };
  const auto products = tabulate<L>(size, [&](size_t i) { return square(c[i]) + times_z<2>(c[i]); });
  const auto product_inverses = inverses<F>(size, [&](size_t i) { return products[i]; });
  const auto chosen = tabulate<L>(size, [&](size_t i) {
    const F b_over_product = times_b(product_inverses[i]);
    const Candidate third{z_squared_inverse * products[i], times_z<2>(b_over_product)};
    const Candidate second{c[i] + z_squared, c[i] * b_over_product};
    const Candidate first{c[i], second.b_over_m + third.b_over_m};
    return select(trace(first.b_over_m), select(trace(second.b_over_m), third, second), first);
  });

  // √m is the point's x + b/x, so the slope w solves w² + w = √m + u.
  const auto slopes = quadratic_roots<L>(
      size, [&](size_t i) { return sqrt(chosen[i].m); },
      [&](size_t i) { return Mask<L>::from_low_bit(digests[i][2]); });
  return from_slopes(slopes, [&](size_t i) { return chosen[i].b_over_m; });
}

// The sum of the elements for H(1 ‖ M) and H(2 ‖ M), where M is 0x52 ‖ message, or 0x48 ‖ tag ‖ 0 ‖ message.
template <BinaryLanes L>
struct Blake2sHashToCurve {
  static Framing framing(Context& /*context*/, const Hashing& hashing) {
    const auto prefix = [&](std::string_view raw, std::string_view tagged) -> Framing::Prefix {
      if (!hashing.tag) return {bytes_of(raw)};
      return {bytes_of(tagged), bytes_of(*hashing.tag), bytes_of({"", 1})};
    };
    return {.hash = Hash::blake2s,
            .prefixes = {prefix("\x01\x52", "\x01\x48"), prefix("\x02\x52", "\x02\x48")},
            .prefix_count = 2};
  }

  static void hash_to_curve(Context& /*context*/, const Framing& /*framing*/, ColumnIn digests, PointsOut points) {
    const Halves<L> halves{digests};
    const auto elements = hash_map<L>(halves.count(), halves);
    write_sums<L>(
        points, [&](size_t i) -> const auto& { return elements[i]; });
    if (points.encoding != Encoding::standard)
      Codec<L>::write(points, Codec<L>::read(points.field(0, 32), Verdicts<Curve<L>::batch>(points.count)));
  }
};

}  // namespace ellig::gls254
