// Hides a scalar s < ℓ, whose top bits would give it away, as s + jℓ. j is uniform among the values that keep this
// below 2^256.
#pragma once

#include "core/context.hpp"
#include "core/scheme/sampling.hpp"
#include "core/scheme/scalars.hpp"

namespace ellig {

template <class C>
void lift_scalars(Context& context, const ColumnIn& scalars, const ColumnOut& lifted, const ColumnOut& statuses) {
  constexpr Uint256 order = C::Order::modulus;

  // j is drawn below the power of two that is nearest to 2^256/ℓ. That covers all but a negligible part of the 256-bit
  // range only if ℓ is very close to a power of two, which the assertion checks.
  constexpr uint64_t bound = std::bit_floor(~uint64_t{0} / order[3] + 1);
  static_assert(bound <= 256 && (order[2] == 0 || order[2] == ~uint64_t{0}) &&
                std::has_single_bit(order[3] + (order[2] & 1)));

  Scalars<C>::require_range(scalars, 0, statuses, Status::bad_signature);
  copy_records(scalars, lifted);
  sample_in_place<ScalarLanes, C::batch, 32>(
      lifted, statuses, [&](ColumnIn targets, ColumnOut results, ColumnOut verdicts) {
        const Draws<1, C::batch> j(context, targets.count);
        for (size_t i = 0; i < targets.count; ++i) {
          const auto [sum, overflow] = add_multiple(load_natural(targets[i].data()), order, j[i][0] % bound);
          store_natural(results[i].data(), sum);
          refuse(verdicts, i, Mask<ScalarLanes>::from_low_bit(overflow), Status::no_bare_encoding);
        }
      });
}

}  // namespace ellig
